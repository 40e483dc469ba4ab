#pragma once

#include <numeric>

#include "grammar/grammar.h"

namespace judge {

// Thrown, and caught within this folder, when values do not fit the grammar.
struct Broken {
  std::string message;
  std::optional<Slot> variable;  // With `element`, the value at fault, if it is not the latest one.
  std::optional<std::size_t> element;
};

// A condition about an element that is not there, such as a[i-1] for the first, holds.
inline bool holds(const Expression& condition, const Values& values) {
  values.undefined = values.overflowed = false;
  return (condition(values) != 0 && !values.overflowed) || values.undefined;
}

void require_rule(const Rule& rule, const Grammar& grammar, const Values& values);

// The first i at which the sweep's rule does not hold.
std::optional<std::int64_t> first_breach(const Sweep& sweep, const Grammar& grammar, Values& values);
void require_sweep(const Sweep& sweep, const Grammar& grammar, Values& values);

// What the current values add to a sum: nothing, if its term names an element that is not there.
inline Wide term_of(const Sum& sum, const Values& values) {
  values.undefined = values.overflowed = false;
  const Wide term = sum.term(values);
  if (values.undefined) return 0;
  if (values.overflowed) throw Broken{sum.written + " overflows or divides by zero here"};
  return term;
}

// A length or a number of nodes. Throws Broken if it cannot be worked out.
inline Wide count_of(const Expression& count, std::string_view written, const Values& values) {
  values.undefined = values.overflowed = false;
  const Wide number = count(values);
  if (values.undefined || values.overflowed)
    throw Broken{
        fmt::format(R"("{}" names an element that does not exist, overflows or divides by zero here)", written)};
  return number;
}

// May be empty. Throws Broken if a bound cannot be worked out.
inline Range range_of(const Variable& variable, const Values& values) {
  values.undefined = values.overflowed = false;
  const Wide low = variable.low(values);
  const Wide high = variable.high(values);
  if (values.undefined || values.overflowed || low < INT64_MIN || low > INT64_MAX || high < INT64_MIN ||
      high > INT64_MAX) {
    throw Broken{
        fmt::format(R"(the range of "{}" ({}) {} here)", variable.name, variable.written,
                    values.undefined ? "names an element that does not exist" : "overflows or divides by zero")};
  }
  return {static_cast<std::int64_t>(low), static_cast<std::int64_t>(high)};
}

// Nodes and permutations are numbered from 0 if the variable may be 0, and otherwise from 1.
inline std::int64_t first_number(const Variable& variable) {
  return variable.low.is_constant() && variable.low.number == 0 ? 0 : 1;
}

class DisjointSets {
 public:
  explicit DisjointSets(std::size_t size) : parents_(size) { std::iota(parents_.begin(), parents_.end(), 0); }

  // The least member of its set.
  std::size_t find(std::size_t member) {
    while (parents_[member] != member) member = parents_[member] = parents_[parents_[member]];
    return member;
  }
  // Returns false if they were one set already.
  bool unite(std::size_t a, std::size_t b) {
    a = find(a);
    b = find(b);
    parents_[std::max(a, b)] = std::min(a, b);
    return a != b;
  }

 private:
  std::vector<std::size_t> parents_;
};

}  // namespace judge
