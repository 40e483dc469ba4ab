#pragma once

#include "grammar/generate/structures.h"
#include "grammar/generate/style.h"

namespace judge {

// How far an input is from what its style asked for.
struct Shortfall {
  bool lacks_motif = false;  // Nothing in it could take the motif.
  bool of_sizes = false;     // The rules forced other ones on most of it,
  bool of_values = false;
  std::string rule;  // and this is the last that was broken.
};

// A valid input. Throws InputError, without a place, that names the rule if there seems to be none.
std::string generate_input(const Grammar& grammar, const Style& style, std::uint64_t seed,
                           Shortfall* shortfall = nullptr);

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
