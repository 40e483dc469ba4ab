#pragma once

#include <bitset>
#include <set>

#include "grammar/infer/form.h"

namespace judge::infer {

// The least and the most of some numbers.
struct Spread {
  Wide least = Wide{INT64_MAX} * 4;
  Wide most = Wide{INT64_MIN} * 4;

  void add(Wide number) {
    least = std::min(least, number);
    most = std::max(most, number);
  }
};

// How a value stands to an earlier one.
struct Relation {
  Spread difference;  // Of its number from the earlier one,
  Spread of_length;   // and of its length.
  std::int64_t times = 0;
  bool is_ever_equal = false;
};

// All that the tests show of one value.
struct Observed {
  void add(std::string_view word, const Numbers& earlier);

  std::int64_t times = 0;
  bool is_small_number = true;  // Each is a whole number of 64 bits,
  bool is_number = true;        // or a number at all, as the grammar reads one.
  std::size_t decimals = 0;
  Spread numbers;  // Of the whole parts.
  Spread lengths;
  bool is_ever_negative = false;
  std::bitset<256> letters;
  std::set<std::string_view> few_words;  // Up to a dozen.
  std::vector<Relation> relations;       // By the earlier value.
  Wide file_sum = 0;
  Wide largest_file_sum = 0;
};

// A value, and in an `either` the kind of line and the place on it.
using ValueKey = std::tuple<int, std::string_view, int>;

struct Observations {
  std::map<ValueKey, Observed> values;
  std::map<int, std::map<std::string_view, std::int64_t>> kinds;
  std::int64_t most_cases = 0;
};

Observations observe(const Layout& layout, const std::vector<Lines>& files);

}  // namespace judge::infer
