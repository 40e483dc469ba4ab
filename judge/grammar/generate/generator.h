#pragma once

#include "grammar/generate/structures.h"

namespace judge {

// What kind of input to draw.
struct Style {
  Fill cases = Fill::random;
  Fill sizes = Fill::random;
  Fill values = Fill::random;
  Shape shape = Shape::random;
  std::int64_t size_reach = INT64_MAX;   // How far from its simplest value a size may be,
  std::int64_t value_reach = INT64_MAX;  // and any other number.
  bool share_sums = true;                // Else each case takes all that it can of a sum, and the file ends with it.
  Bytes enough = mebibytes(8);           // No further case is begun past this size, unless the grammar demands it.
};

// A valid input. Throws InputError, without a place, that names the rule if there seems to be none.
std::string generate_input(const Grammar& grammar, const Style& style, std::uint64_t seed);

// Every valid case whose numbers are within `reach` of their simplest, packed into as few inputs as the grammar allows.
// Nothing if there are more than `most_cases`, or if finding them takes too many tries.
std::optional<Strings> enumerate_inputs(const Grammar& grammar, std::size_t most_cases, std::int64_t reach = INT64_MAX);

// The most cases that are put in one file where the grammar sets no limit.
constexpr std::int64_t usual_most_cases = 100;
inline Range usual_case_counts(const Grammar& grammar) {
  const Range counts = grammar.case_counts();
  const bool unlimited = grammar.cases != Grammar::Cases::counted && counts.high == longest_list;
  return {counts.clamp(1), unlimited ? usual_most_cases : counts.high};
}

}  // namespace judge
