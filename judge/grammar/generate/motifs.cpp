#include "grammar/generate/motifs.h"

#include <bit>

#include "grammar/generate/structures.h"

namespace judge {
namespace {

using Numbers = std::vector<std::int64_t>;

constexpr std::array<std::int64_t, 15> small_primes{2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47};
constexpr std::int64_t most_different_primes = 200;

// Over and over, until there are `count`.
Numbers repeated(Numbers values, std::size_t from, std::int64_t count) {
  for (std::size_t at = from; at < values.size() && std::ssize(values) < count; ++at) values.push_back(values[at]);
  values.resize(std::min(values.size(), static_cast<std::size_t>(count)));
  return values;
}

// libstdc++ hashes a number to itself, modulo a prime that grows with the table. Other keys first make it grow to the
// prime whose multiples in the range cost most.
Numbers colliding_in_libstdcxx(Range range, std::int64_t count, bool are_distinct, Random& random) {
  constexpr std::array<std::int64_t, 12> buckets{541,   1109,  2357,   5087,   10273,  20753,
                                                 42043, 85229, 172933, 351061, 712697, 1447153};
  struct Plan {
    std::int64_t prime = 0;
    std::int64_t keys = 0;
    std::int64_t others = 0;
    std::int64_t cost = 0;
  } best;
  range.low = std::max<std::int64_t>(range.low, 0);
  for (std::size_t i = 1; i < buckets.size() && !range.empty(); ++i) {
    const std::int64_t keys = std::min({(range.high - range.low) / buckets.at(i), buckets.at(i), count});
    const std::int64_t others = std::max<std::int64_t>(buckets.at(i - 1) + 1 - keys, 0);
    const std::int64_t cost = keys * (are_distinct ? keys : count - others);
    if (keys + others <= count && cost > best.cost) best = {buckets.at(i), keys, others, cost};
  }
  if (best.cost == 0 || range.size() < Wide{count} * 2) return {};
  Numbers others = distinct_values(random, range, count + best.keys);
  std::erase_if(others, [&](std::int64_t value) { return (value - range.low) % best.prime == 0; });
  Numbers values(others.begin(), others.begin() + best.others);
  for (std::int64_t key = 1; key <= best.keys; ++key) values.push_back(range.low + key * best.prime);
  if (are_distinct) values.insert(values.end(), others.begin() + best.others, others.end());
  return repeated(values, static_cast<std::size_t>(best.others), count);
}

// After slot i, CPython's dict tries slot 5i + 1. This fills the slots that the key 1 tries, and then repeats that key.
Numbers colliding_in_cpython(Range range, std::int64_t count) {
  std::int64_t slots = 64;
  while (slots * 2 / 3 < count / 2 && slots * 2 < range.high) slots *= 2;
  if (range.low > 1 || slots >= range.high || count < slots / 2) return {};
  Numbers values{slots + 1};
  for (std::int64_t slot = 6; std::ssize(values) < slots / 3 + 2; slot = (5 * slot + 1) % slots) values.push_back(slot);
  values.resize(static_cast<std::size_t>(count), 1);
  return values;
}

Numbers largest_primes(Range range, std::int64_t count) {
  Numbers primes;
  for (std::int64_t value = range.high; value >= std::max<std::int64_t>(range.low, 2) && std::ssize(primes) < count;
       --value) {
    if (is_prime(value)) primes.push_back(value);
  }
  return primes;
}

Numbers largest_prime_squares(Range range, std::int64_t count) {
  std::int64_t root = 0;
  for (std::int64_t step = std::int64_t{1} << 31; step > 0; step /= 2)
    root += Wide{root + step} * (root + step) <= range.high ? step : 0;
  Numbers squares = largest_primes({2, root}, count);
  for (std::int64_t& prime : squares) prime *= prime;
  std::erase_if(squares, [&](std::int64_t square) { return square < range.low; });
  return squares;
}

// Each has powers of the first primes that do not rise, as the numbers with the most divisors do.
void add_composites(Range range, std::size_t prime, int most_power,
                    std::pair<std::int64_t, std::int64_t> divisors_and_value,
                    std::vector<std::pair<std::int64_t, std::int64_t>>& found) {
  auto [divisors, value] = divisors_and_value;
  if (range.holds(value)) found.push_back(divisors_and_value);
  for (int power = 1;
       prime < small_primes.size() && power <= most_power && value <= range.high / small_primes.at(prime); ++power)
    add_composites(range, prime + 1, power, {divisors * (power + 1), value *= small_primes.at(prime)}, found);
}

Numbers with_most_divisors(Range range, std::int64_t count) {
  std::vector<std::pair<std::int64_t, std::int64_t>> found;
  add_composites(range, 0, INT_MAX, {1, 1}, found);
  std::ranges::sort(found, std::greater());
  Numbers values;
  for (const auto& [divisors, value] : found) values.push_back(value);
  values.resize(std::min(values.size(), static_cast<std::size_t>(count)));
  return values;
}

}  // namespace

// Miller and Rabin's test, which these bases make exact for 64 bits.
bool is_prime(std::int64_t number) {
  for (const std::int64_t prime : small_primes) {
    if (number % prime == 0 || number < 2) return number == prime;
  }
  const auto times = [&](std::int64_t a, std::int64_t b) { return static_cast<std::int64_t>(Wide{a} * b % number); };
  const int twos = std::countr_zero(static_cast<std::uint64_t>(number - 1));
  return std::ranges::all_of(small_primes, [&](std::int64_t base) {
    std::int64_t power = 1;
    for (std::int64_t left = (number - 1) >> twos; left > 0; left /= 2, base = times(base, base))
      power = left % 2 == 1 ? times(power, base) : power;
    if (power == 1) return true;
    for (int i = 1; i < twos && power != number - 1; ++i) power = times(power, power);
    return power == number - 1;
  });
}

void put_in_order(Motif motif, Numbers& values) {
  std::ranges::sort(values);
  if (motif == Motif::falling) std::ranges::reverse(values);
  for (std::size_t i = 2; motif == Motif::middle_pivot && i < values.size(); ++i) std::swap(values[i], values[i / 2]);
  if (motif != Motif::median_pivot) return;
  // Musser's sequence (1997), whose length is a multiple of four.
  const Numbers sorted = values;
  const std::size_t half = values.size() / 4 * 2;
  for (std::size_t i = 0; i < half; ++i) {
    values[i] = sorted[i % 2 == 0 ? i : half + i - 1];
    values[half + i] = sorted[2 * i + 1];
  }
}

Numbers motif_numbers(Motif motif, Range range, std::int64_t count, bool are_distinct, Random& random) {
  if (motif == Motif::hash_cpp) return colliding_in_libstdcxx(range, count, are_distinct, random);
  if (motif == Motif::primes)
    return repeated(largest_primes(range, are_distinct ? count : std::min(count, most_different_primes)), 0, count);
  if (are_distinct) return {};
  if (motif == Motif::hash_python) return colliding_in_cpython(range, count);
  if (motif == Motif::squares) return repeated(largest_prime_squares(range, most_different_primes), 0, count);
  if (motif == Motif::divisors) return repeated(with_most_divisors(range, 3), 0, count);
  if (motif == Motif::periodic) return repeated({range.high, range.low}, 0, count);
  if (motif != Motif::nearly_equal) return {};
  Numbers values(static_cast<std::size_t>(count), range.clamp(Wide{range.high} - 1));
  values.back() = range.high;
  return values;
}

std::string motif_text(Motif motif, const std::string& alphabet, std::int64_t length, std::int64_t row,
                       Random& random) {
  if (motif < Motif::nearly_equal || motif > Motif::maze) return {};
  // In a grid, these are most likely the open cell and the wall.
  const char usual = has(alphabet, '.') ? '.' : alphabet.front();
  const char other = has(alphabet, '#') && usual != '#' ? '#' : alphabet[(alphabet.find(usual) + 1) % alphabet.size()];
  const auto differs = [&](std::int64_t at) {
    switch (motif) {
      case Motif::nearly_equal: return at == length - 1;
      case Motif::periodic: return (at + row) % 2 == 1;
      case Motif::thue_morse: return (std::popcount(static_cast<std::uint64_t>(at)) + row) % 2 == 1;
      case Motif::scattered: return random.below(5) == 0 && at + row > 1;
      default: return row % 2 == 1 && at != (row % 4 == 1 ? length - 1 : 0);
    }
  };
  std::string text;
  for (std::int64_t at = 0; at < length; ++at) text += differs(at) ? other : usual;
  return text;
}

}  // namespace judge
