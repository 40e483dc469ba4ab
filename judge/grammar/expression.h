#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

namespace judge {

// Expressions are worked out in 128 bits, so that a sum of 64-bit values cannot overflow.
using Wide = __int128;
using Slot = std::size_t;  // A variable's place in Grammar::variables.

// One number for a whole list. `count` is of some characters in its texts.
enum class Aggregate { none, least, greatest, total, count };

// What has been read of an input so far.
struct Values {
  std::vector<std::int64_t> current;               // By Slot. For a text, its length.
  std::vector<std::vector<std::int64_t>> columns;  // By Slot: the elements of an array, or the values in a repeat.
  std::vector<Wide> sums;
  std::int64_t index = 0;
  std::vector<std::string_view> texts;    // By the number that stands for each in a column,
  std::vector<std::int64_t> latest_text;  // and by Slot, the latest one's.
  std::vector<bool> is_open;              // By Slot: its list is being read.
  mutable std::map<std::tuple<Slot, Aggregate, std::string>, Wide> aggregates;  // Of lists that have ended.
  mutable bool undefined = false;   // Set when an expression names an element that is not there,
  mutable bool overflowed = false;  // or overflows, or divides by zero.
};

enum class Op {
  number,
  variable,
  element,
  index,
  sum,
  add,
  subtract,
  multiply,
  divide,
  remainder,
  power,
  min,
  max,
  abs,
  less,
  at_most,
  equal,
  unequal,
  both,
  either,
  negation,
};

struct Expression {
  Op op = Op::number;
  Wide number = 0;
  Slot slot = 0;     // Of a variable or an element; for a sum, its place in Grammar::sums.
  int decimals = 0;  // A real is held as a whole number of 10^-decimals.
  std::vector<Expression> operands;
  Aggregate aggregate = Aggregate::none;  // Of an element that stands for its whole list, or of a text.
  std::string counted;

  static Expression constant(Wide value) { return {.number = value}; }
  // Constants are folded. Throws InputError, without a place, if that overflows.
  static Expression apply(Op operation, std::vector<Expression> arguments);
  [[nodiscard]] Expression with_decimals(int wanted) const;

  [[nodiscard]] Wide operator()(const Values& values) const {
    if (op == Op::number) return number;
    return op == Op::variable && counted.empty() ? values.current[slot] : compute(values);
  }

  [[nodiscard]] bool is_constant() const { return op == Op::number; }
  [[nodiscard]] bool is_condition() const { return op >= Op::less; }
  [[nodiscard]] bool is_variable(Slot variable) const {
    return op == Op::variable && slot == variable && counted.empty();
  }
  // The slots of its parts of one kind, outside any sum.
  [[nodiscard]] std::vector<Slot> slots(Op kind) const;
  [[nodiscard]] bool has(Op kind) const { return !slots(kind).empty(); }
  [[nodiscard]] bool mentions(Slot variable) const;
  // 2 for i+2 and -1 for i-1. Nothing unless it is i and a constant.
  [[nodiscard]] std::optional<Wide> offset_from_index() const;

 private:
  [[nodiscard]] Wide compute(const Values& values) const;
};

constexpr int most_decimals = 18;
Wide power_of_ten(int exponent);
// `number` in units of 10^-decimals, with all its decimals.
std::string fixed_point(Wide number, int decimals);

}  // namespace judge
