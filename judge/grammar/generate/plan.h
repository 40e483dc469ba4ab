#pragma once

#include "base/os/process.h"
#include "grammar/generate/generator.h"

namespace judge {

// One entry of the `tests:` section of judge.yaml.
struct PlannedTest {
  enum class Kind { drawn, enumerated, small_cases, program };

  std::string name;
  Place place;
  Kind kind = Kind::drawn;
  std::int64_t count = 1;
  std::optional<Grammar> grammar;  // Narrowed by the entry's `where` or `enumerate`.
  Style style;
  Command run;
  bool is_the_judges = false;  // The setter did not list it.
  // Data that was generated before the judge planned such tests is whole without them. One that the rules or the
  // validators leave no room for is left out.
  bool is_extra = false;

  // Each file has a seed of its own, from its name and number alone, so that adding a test changes no other.
  [[nodiscard]] std::uint64_t seed(std::int64_t number) const;
  [[nodiscard]] std::string file_name(std::size_t number, std::size_t of) const;
  // The inputs of any kind but `program`. Each attempt draws other ones.
  [[nodiscard]] Strings inputs(std::int64_t attempt = 0, Shortfall* shortfall = nullptr) const;
  // For `judge generate --plan`.
  [[nodiscard]] std::string description() const;
};

bool is_test_name(const std::string& name);
std::vector<PlannedTest> read_plan(const Yaml& tests, const std::optional<Grammar>& grammar);
std::vector<PlannedTest> default_plan(const Grammar& grammar, const Place& place);

// The part of that plan which aims at classic slips; in hard_plan.cpp.
std::vector<PlannedTest> hard_plan(const Grammar& grammar, const Place& place);
inline Style largest_style(Fill values, Shape shape = Shape::random) {
  return {.cases = Fill::high,
          .sizes = Fill::high,
          .values = values,
          .shape = shape,
          .share_sums = false,
          .enough = mebibytes(2)};
}
// Every case that is as small as it has to be for them all to fit in `most_files`.
Strings small_case_inputs(const Grammar& grammar, std::size_t most_files);

// The style of a hunt's round, from 0: tiny inputs first, then ever larger ones.
Style hunting_style(std::int64_t round);

// For a group of tests with these bounds. Their names start with `prefix`.
std::vector<PlannedTest> group_plan(const Grammar& bounds, const std::string& prefix, const Place& place);

}  // namespace judge
