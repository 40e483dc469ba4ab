#include "grammar/expression.h"

#include <fmt/format.h>

#include <algorithm>
#include "base/error.h"
#include "base/text/strings.h"

namespace judge {
namespace {

Wide checked_product(Wide a, Wide b, const Values& values) {
  // Far from the type's own limit, so that adding such products is safe too.
  constexpr long double largest = 1e36L;
  if (const long double size = static_cast<long double>(a) * static_cast<long double>(b);
      size > largest || size < -largest) {
    values.overflowed = true;
    return 0;
  }
  return a * b;
}

Wide checked_power(Wide base, Wide exponent, const Values& values) {
  constexpr int largest_exponent = 128;
  values.overflowed |= exponent < 0 || exponent > largest_exponent;
  Wide result = 1;
  for (Wide step = 0; step < exponent && step < largest_exponent; ++step)
    result = checked_product(result, base, values);
  return result;
}

Wide characters_in(std::int64_t text, const Expression& count, const Values& values) {
  return std::ranges::count_if(values.texts[static_cast<std::size_t>(text)],
                               [&](char c) { return has(count.counted, c); });
}

Wide aggregate_of(const Expression& whole, const Values& values) {
  if (whole.op == Op::variable) return characters_in(values.latest_text[whole.slot], whole, values);
  const std::vector<std::int64_t>& column = values.columns[whole.slot];
  if (values.is_open[whole.slot] || (column.empty() && whole.aggregate < Aggregate::total)) {
    values.undefined = true;
    return 0;
  }
  const auto [known, is_new] = values.aggregates.try_emplace({whole.slot, whole.aggregate, whole.counted}, 0);
  if (!is_new) return known->second;
  if (whole.aggregate == Aggregate::least) return known->second = std::ranges::min(column);
  if (whole.aggregate == Aggregate::greatest) return known->second = std::ranges::max(column);
  for (const std::int64_t value : column)
    known->second += whole.aggregate == Aggregate::total ? value : characters_in(value, whole, values);
  return known->second;
}

// "and", which a false side decides, or "or", which a true side decides. A side that names a missing element decides
// nothing, and leaves the other side free to.
Wide either_side_decides(bool decisive, const std::vector<Expression>& sides, const Values& values) {
  const bool undefined_before = values.undefined;
  bool undefined = false;
  bool overflowed = values.overflowed;
  bool decided = false;
  for (const Expression& side : sides) {
    values.undefined = values.overflowed = false;
    const bool value = side(values) != 0;
    undefined |= values.undefined;
    overflowed |= values.overflowed && !values.undefined;
    decided = value == decisive && !values.undefined && !values.overflowed;
    if (decided) break;
  }
  values.undefined = undefined_before || (undefined && !decided);
  values.overflowed = overflowed;
  return static_cast<Wide>(decided == decisive);
}

}  // namespace

Wide Expression::compute(const Values& values) const {
  if (aggregate != Aggregate::none) return aggregate_of(*this, values);
  if (op == Op::index) return values.index;
  if (op == Op::sum) return values.sums[slot];
  if (op == Op::both || op == Op::either) return either_side_decides(op == Op::either, operands, values);
  const Wide a = operands.front()(values);
  const Wide b = operands.size() > 1 ? operands[1](values) : 0;
  switch (op) {
    case Op::element:
      if (a >= 1 && a <= std::ssize(values.columns[slot])) return values.columns[slot][static_cast<std::size_t>(a - 1)];
      values.undefined = true;
      return 0;
    case Op::add: return a + b;
    case Op::subtract: return a - b;
    case Op::multiply: return checked_product(a, b, values);
    case Op::divide:
    case Op::remainder:
      if (b != 0) return op == Op::divide ? a / b : a % b;
      values.overflowed = true;
      return 0;
    case Op::power: return checked_power(a, b, values);
    case Op::min: return std::min(a, b);
    case Op::max: return std::max(a, b);
    case Op::abs: return a < 0 ? -a : a;
    case Op::less: return static_cast<Wide>(a < b);
    case Op::at_most: return static_cast<Wide>(a <= b);
    case Op::equal: return static_cast<Wide>(a == b);
    case Op::unequal: return static_cast<Wide>(a != b);
    default: return static_cast<Wide>(a == 0);  // A negation.
  }
}

Expression Expression::apply(Op operation, std::vector<Expression> arguments) {
  const int first = arguments.front().decimals;
  const int last = arguments.back().decimals;
  int decimals = operation == Op::multiply ? first + last : std::max(first, last);
  if (decimals > 0 && (operation == Op::divide || operation == Op::remainder || operation == Op::power)) {
    throw InputError(nowhere, "/, % and ^ take whole numbers only", "multiply the other side instead");
  }
  if (operation != Op::multiply) {
    for (Expression& argument : arguments) argument = argument.with_decimals(decimals);
  }
  if (operation >= Op::less) decimals = 0;
  Expression made{.op = operation, .decimals = decimals, .operands = std::move(arguments)};
  if (made.is_condition() || !std::ranges::all_of(made.operands, &Expression::is_constant)) return made;
  const Values none;
  const Wide value = made(none);
  if (none.overflowed)
    throw InputError(nowhere, "it overflows or divides by zero", "values must lie within -2^63..2^63-1");
  return {.number = value, .decimals = decimals};
}

Expression Expression::with_decimals(int wanted) const {
  if (wanted == decimals) return *this;
  if (wanted < decimals)
    throw wanted == 0
        ? InputError(nowhere, "a whole number is needed here", "for a real, write {real: 0..1, decimals: 6}")
        : InputError(nowhere, "it has more decimals than the value", R"(raise "decimals")");
  if (wanted > 2 * most_decimals) throw InputError(nowhere, "it has too many decimals", "use fewer");
  return apply(Op::multiply, {*this, {.number = power_of_ten(wanted - decimals), .decimals = wanted - decimals}});
}

std::vector<Slot> Expression::slots(Op kind) const {
  std::vector<Slot> found;
  if (op == kind) found.push_back(slot);
  for (const Expression& operand : operands) append(found, operand.slots(kind));
  return found;
}

bool Expression::mentions(Slot variable) const {
  if ((op == Op::variable || op == Op::element) && slot == variable) return true;
  return std::ranges::any_of(operands, [variable](const Expression& operand) { return operand.mentions(variable); });
}

std::optional<Wide> Expression::offset_from_index() const {
  if (op == Op::index) return 0;
  if (op != Op::add && op != Op::subtract) return std::nullopt;
  const bool constant_first = op == Op::add && operands[0].is_constant();
  const Expression& step = operands[constant_first ? 0 : 1];
  const std::optional<Wide> rest = operands[constant_first ? 1 : 0].offset_from_index();
  if (!rest || !step.is_constant()) return std::nullopt;
  return op == Op::add ? *rest + step.number : *rest - step.number;
}

Wide power_of_ten(int exponent) { return exponent == 0 ? 1 : 10 * power_of_ten(exponent - 1); }

std::string fixed_point(Wide number, int decimals) {
  std::string digits = fmt::format("{:0{}}", number < 0 ? -number : number, decimals + 1);
  if (decimals > 0) digits.insert(digits.size() - static_cast<std::size_t>(decimals), ".");
  return number < 0 ? "-" + digits : digits;
}

}  // namespace judge
