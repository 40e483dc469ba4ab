#pragma once

#include "grammar/generate/random.h"

namespace judge {

// A known worst case, as the form of a whole list or text. The order is that of `motif_names`.
enum class Motif {
  none,
  rising,
  falling,
  middle_pivot,
  median_pivot,
  hash_cpp,
  hash_python,
  primes,
  squares,
  divisors,
  nearly_equal,
  periodic,
  thue_morse,
  scattered,
  maze,
  convex,
  in_line
};
inline const Strings motif_names{
    "",       "rising",  "falling",  "middle_pivot", "median_pivot", "hash_cpp",   "hash_python",
    "primes", "squares", "divisors", "nearly_equal", "periodic",     "thue_morse", "scattered",
    "maze",   "convex",  "in_line"};

constexpr bool is_an_order(Motif motif) { return motif >= Motif::rising && motif <= Motif::median_pivot; }
constexpr bool is_arithmetic(Motif motif) { return motif >= Motif::primes && motif <= Motif::divisors; }

// For a motif that is an order.
void put_in_order(Motif motif, std::vector<std::int64_t>& values);
// For any other. Empty if it is not about numbers, or the range has no room for it.
std::vector<std::int64_t> motif_numbers(Motif motif, Range range, std::int64_t count, bool are_distinct,
                                        Random& random);
// `row` counts from 0 in a list of texts. Empty if the motif is not about texts.
std::string motif_text(Motif motif, const std::string& alphabet, std::int64_t length, std::int64_t row, Random& random);

bool is_prime(std::int64_t number);

}  // namespace judge
