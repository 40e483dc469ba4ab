#include "problem/point_groups.h"

#include <algorithm>

namespace judge {
namespace {

PointGroup read_point_group(const Yaml& entry, const std::optional<Grammar>& grammar) {
  entry.allow_only({"name", "label", "points", "where", "also", "tests", "scoring", "needs"});
  PointGroup group{.name = entry.required("name", "small").text(),
                   .label = entry["label"].text_or(""),
                   .points = entry.required("points", "30").number(0, most_stated_points),
                   .globs = entry["tests"].texts(),
                   .written = entry,
                   .needs = entry["needs"].texts()};
  if (trim(group.name).empty()) entry["name"].fail("the name is empty", R"(give one, as in "small")");
  if (entry["scoring"]) group.scoring = read_scoring(entry["scoring"]);
  if (!entry["where"] && !entry["also"]) return group;
  if (!grammar) {
    entry.fail("bounds need a grammar, to tell which tests are within them",
               R"(add an "input:" section, or name the tests under "tests")");
  }
  group.bounds = grammar->narrowed(entry["where"], entry["also"]);
  return group;
}

}  // namespace

Scoring read_scoring(const Yaml& value) {
  return static_cast<Scoring>(value.choice({"tests", "cases", "all_or_nothing"}));
}

std::vector<PointGroup> read_point_groups(const Yaml& groups, const std::optional<Grammar>& grammar) {
  std::vector<PointGroup> all;
  for (const Yaml& entry : groups.items()) {
    PointGroup group = read_point_group(entry, grammar);
    if (std::ranges::count(all, group.name, &PointGroup::name) > 0)
      entry.fail({R"(two groups are named "{}")", group.name}, "rename one");
    all.push_back(std::move(group));
  }
  Strings names;
  for (const PointGroup& group : all) names.push_back(group.name);
  for (const PointGroup& group : all) {
    for (const std::string& needed : group.needs) {
      if (!has(names, needed))
        group.written["needs"].fail({R"(there is no group "{}")", needed}, suggestion(needed, names));
    }
  }
  if (!all.empty() && std::ranges::count(all, 0.0, &PointGroup::points) == std::ssize(all))
    groups.fail("no group is worth anything", R"(give one some "points")");
  return all;
}

std::set<std::size_t> groups_needed_by(std::size_t group, const std::vector<PointGroup>& groups) {
  std::set<std::size_t> needed;
  for (Strings names = groups[group].needs; !names.empty();) {
    const auto found = std::ranges::find(groups, names.back(), &PointGroup::name);
    names.pop_back();
    if (needed.insert(static_cast<std::size_t>(found - groups.begin())).second) append(names, found->needs);
  }
  needed.erase(group);
  return needed;
}

}  // namespace judge
