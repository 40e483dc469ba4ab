#pragma once

#include <optional>
#include <string>
#include <vector>

#include <set>
#include "base/formats/yaml.h"
#include "grammar/grammar.h"

namespace judge {

constexpr double most_stated_points = 1e6;

// What a score is the share of.
enum class Scoring { tests, cases, all_or_nothing };

Scoring read_scoring(const Yaml& value);

// One entry of `groups`: some tests, and what they are worth together. A test may be in several.
struct PointGroup {
  std::string name;
  std::string label;
  double points = 0;
  Scoring scoring = Scoring::all_or_nothing;
  Strings globs;                  // Empty: any test that is not a sample,
  std::optional<Grammar> bounds;  // if it is within these.
  Yaml written;
  Strings needs;  // It earns nothing unless these groups are passed in full.
};

std::vector<PointGroup> read_point_groups(const Yaml& groups, const std::optional<Grammar>& grammar);

// Those that it needs, and those that they need.
std::set<std::size_t> groups_needed_by(std::size_t group, const std::vector<PointGroup>& groups);

}  // namespace judge
