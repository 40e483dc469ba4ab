#include "grammar/expression_parser.h"

#include "base/text/unicode.h"
#include "grammar/scope.h"

namespace judge {
namespace {

constexpr std::size_t longest_expression = 400;  // Which bounds the depth of its tree, too.

// The operands are parsed before the braces open: GCC 12 destroys a list wrongly if one of its elements throws.
template <typename... Operands>
Expression combined(Op op, const Operands&... operands) {
  return Expression::apply(op, {operands...});
}

class ExpressionParser {
 public:
  ExpressionParser(std::string_view text, const Grammar& grammar, std::vector<Sum>* sums)
      : rest_(trim(text)), grammar_(grammar), sums_(sums), is_quantity_(sums == nullptr) {
    if (text.size() > longest_expression)
      throw InputError(nowhere, {"it is longer than {} characters, which is the limit", longest_expression},
                       "split it");
  }

  Expression whole() {
    Expression expression = alternatives();
    finish();
    return expression;
  }

  Rule rule() {
    static const Strings named{"connected", "simple",           "tree",   "distinct", "sorted", "permutation",
                               "subset",    "general_position", "convex", "polygon"};
    Rule rule{.is_path = !grammar_.find("path") && take("path")};
    if (rule.is_path) rule.kind = Rule::Kind::tree;
    for (std::size_t i = 0; i < named.size() && rule.kind == Rule::Kind::condition; ++i) {
      if (!grammar_.find(named[i]) && take(named[i])) rule.kind = static_cast<Rule::Kind>(i + 1);
    }
    if (rule.kind == Rule::Kind::condition) {
      rule.expression = whole();
      if (!rule.expression.is_condition())
        throw InputError(nowhere, "it is not a condition", "compare it with something, as in n <= 10");
      return rule;
    }
    expect("(");
    if (rule.kind == Rule::Kind::connected && rest_.find_first_of("\"'") != std::string_view::npos) {
      rule.kind = Rule::Kind::region;
      rule.columns = {text_variable()};
      rule.cells = characters();
      expect(")");
      finish();
      return rule;
    }
    if (rule.counts_nodes()) {
      rule.expression = terms().with_decimals(0);
      expect(",");
    }
    do {
      rule.columns.push_back(variable(name()));
    } while (take(","));
    expect(")");
    finish();
    return rule;
  }

 private:
  bool take(std::string_view token) {
    const bool runs_on = is_letter(token.front()) && rest_.size() > token.size() && is_name_char(rest_[token.size()]);
    if (!rest_.starts_with(token) || runs_on) return false;
    rest_ = trim(rest_.substr(token.size()));
    return true;
  }

  void expect(std::string_view token) {
    if (take(token)) return;
    throw InputError(
        nowhere,
        {R"(expected "{}" {}{})", token, where(),
         rest_.empty() ? "; YAML splits a [one, line] list at commas, so quote the text or use the block style" : ""});
  }

  void finish() const {
    if (rest_.starts_with("][") || rest_.starts_with('['))
      throw InputError(nowhere, "an array has one index", R"(write a matrix as "repeat: n" with "line: a[m]")");
    if (!rest_.empty())
      throw InputError(nowhere, {"expected an operator {}", where()}, "a product is written 2*n, and a power 10^5");
  }

  [[nodiscard]] std::string where() const {
    return rest_.empty() ? "at the end" : fmt::format(R"(before "{}")", clipped(rest_, 20));
  }

  template <typename Keeps>
  std::string_view run_of(Keeps keeps) {
    const std::string_view run(rest_.begin(), std::ranges::find_if_not(rest_, keeps));
    rest_.remove_prefix(run.size());
    return run;
  }

  std::string_view name() {
    const std::string_view word = run_of(is_name_char);
    if (word.empty()) throw InputError(nowhere, {"expected a number or a name {}", where()});
    rest_ = trim(rest_);
    return word;
  }

  [[nodiscard]] Slot variable(std::string_view word) const {
    if (const auto slot = grammar_.find(word)) return *slot;
    throw InputError(nowhere, {R"(unknown name "{}")", word}, suggestion(word, grammar_.names()));
  }

  Expression chain(Expression (ExpressionParser::*part)(),
                   std::initializer_list<std::pair<std::string_view, Op>> operators) {
    Expression left = (this->*part)();
    while (true) {
      const auto* found = std::ranges::find_if(operators, [this](const auto& entry) { return take(entry.first); });
      if (found == operators.end()) return left;
      left = combined(found->second, left, (this->*part)());
    }
  }

  Expression alternatives() { return chain(&ExpressionParser::conjunction, {{"or", Op::either}, {"||", Op::either}}); }
  Expression conjunction() { return chain(&ExpressionParser::comparison, {{"and", Op::both}, {"&&", Op::both}}); }
  Expression terms() { return chain(&ExpressionParser::factors, {{"+", Op::add}, {"-", Op::subtract}}); }
  Expression factors() {
    return chain(&ExpressionParser::signed_power, {{"*", Op::multiply}, {"/", Op::divide}, {"%", Op::remainder}});
  }

  // a <= b < c means both a <= b and b < c.
  Expression comparison() {
    if (take("not")) return combined(Op::negation, comparison());
    static constexpr std::pair<std::string_view, Op> signs[] = {
        {"<=", Op::at_most}, {">=", Op::at_most}, {"==", Op::equal}, {"!=", Op::unequal},
        {"<", Op::less},     {">", Op::less},     {"=", Op::equal}};
    Expression left = terms();
    std::optional<Expression> all;
    while (true) {
      const auto* sign = std::ranges::find_if(signs, [this](const auto& entry) { return take(entry.first); });
      if (sign == std::end(signs)) return all.value_or(left);
      const Expression right = terms();
      const Expression link = Expression::apply(
          sign->second, sign->first.front() == '>' ? std::vector{right, left} : std::vector{left, right});
      all = all ? Expression::apply(Op::both, {*all, link}) : link;
      left = right;
    }
  }

  Expression signed_power() {
    if (take("-")) return combined(Op::subtract, Expression::constant(0), signed_power());
    Expression base = atom();
    if (take("^") || take("**")) return combined(Op::power, base, signed_power());
    return base;
  }

  Expression atom() {
    if (take("(")) return closed(alternatives(), ")");
    if (!rest_.empty() && is_digit(rest_.front())) return number();
    const std::string_view word = name();
    if (take("(")) return closed(call(word), ")");
    if (word == "i" && !grammar_.find(word)) return {.op = Op::index};
    const Slot slot = variable(word);
    const Variable& named = grammar_.variables[slot];
    if (!named.is_numeric())
      throw InputError(
          nowhere,
          {R"("{}" is {})", word, named.long_range ? "too long a number to reckon with" : "text, not a number"},
          named.kind == Variable::Kind::text ? fmt::format("its length is len({})", word)
                                             : "rules can only ask that it be distinct");
    if (!take("[")) return {.op = Op::variable, .slot = slot, .decimals = named.decimals};
    const Expression index = closed(terms().with_decimals(0), "]");
    if (index.is_constant() && index.number < 1)
      throw InputError(nowhere, {"elements are numbered from 1, so the first is {}[1]", word});
    return {.op = Op::element, .slot = slot, .decimals = named.decimals, .operands = {index}};
  }

  Expression closed(Expression inner, std::string_view bracket) {
    expect(bracket);
    return inner;
  }

  Expression call(std::string_view function) {
    if (function == "abs") return combined(Op::abs, terms());
    if (function == "len") return {.op = Op::variable, .slot = text_variable()};
    if (function == "count") {
      const Slot slot = text_variable();
      Expression count = is_repeated(slot)
                             ? whole_list(slot, Aggregate::count)
                             : Expression{.op = Op::variable, .slot = slot, .aggregate = Aggregate::count};
      count.counted = characters();
      return count;
    }
    const std::optional<Slot> alone = grammar_.find(trim(rest_.substr(0, rest_.find(')'))));
    if (alone && grammar_.variables[*alone].is_numeric() &&
        (function == "min" || function == "max" || (function == "sum" && is_quantity_))) {
      name();
      return whole_list(
          *alone, function == "sum" ? Aggregate::total : (function == "min" ? Aggregate::least : Aggregate::greatest));
    }
    if (function == "sum") return sum();
    if (function != "min" && function != "max") {
      throw InputError(
          nowhere, {R"(unknown function "{}")", function},
          suggestion(function, {"sum", "min", "max", "abs", "len", "count", "subset", "connected", "simple", "tree",
                                "distinct", "sorted", "permutation", "path", "general_position", "convex", "polygon"}));
    }
    Expression result = terms();
    expect(",");
    do {
      result = combined(function == "min" ? Op::min : Op::max, result, terms());
    } while (take(","));
    return result;
  }

  Slot text_variable() {
    const Slot slot = variable(name());
    if (grammar_.variables[slot].kind != Variable::Kind::text)
      throw InputError(nowhere, "a text is needed here, which is a variable with chars");
    return slot;
  }

  // After a comma, in quotes.
  std::string characters() {
    expect(",");
    const std::size_t end =
        rest_.starts_with('"') || rest_.starts_with('\'') ? rest_.find(rest_.front(), 1) : std::string_view::npos;
    if (end == std::string_view::npos || end == 1)
      throw InputError(nowhere, "expected some characters in quotes", "write them as in count(row, '#')");
    std::string quoted(rest_.substr(1, end - 1));
    rest_ = trim(rest_.substr(end + 1));
    return quoted;
  }

  [[nodiscard]] bool is_repeated(Slot slot) const {
    bool found = false;
    each_statement(grammar_.lines, [&](const Statement& statement) {
      found |= has(statement.rounds.variables, slot) || std::ranges::any_of(statement.items, [&](const Item& item) {
                 return item.array && item.variable == slot;
               });
      if (statement.kind == Statement::Kind::repeat) found |= always_read(statement.blocks.front()).contains(slot);
    });
    return found;
  }

  // To the binder it is an element that is known once the list has ended.
  [[nodiscard]] Expression whole_list(Slot slot, Aggregate aggregate) const {
    return {.op = Op::element,
            .slot = slot,
            .decimals = grammar_.variables[slot].decimals,
            .operands = {Expression::constant(0)},
            .aggregate = aggregate};
  }

  Expression sum() {
    if (sums_ == nullptr)
      throw InputError(nowhere,
                       R"(a sum of more than one name belongs in a rule under "also", and not inside another sum)");
    std::vector<Sum>* const sums = std::exchange(sums_, nullptr);
    const std::string_view before = rest_;
    const Expression term = terms();
    sums_ = sums;
    sums->push_back(
        {.term = term, .written = fmt::format("sum({})", trim(before.substr(0, before.size() - rest_.size())))});
    return {.op = Op::sum, .slot = sums->size() - 1, .decimals = term.decimals};
  }

  // 12, 0.25, 2e5 or 1e-6.
  Expression number() {
    std::string digits(run_of(is_digit));
    int decimals = 0;
    if (rest_.starts_with('.')) {
      rest_.remove_prefix(1);
      const std::string_view fraction = run_of(is_digit);
      digits += fraction;
      decimals = static_cast<int>(fraction.size());
    }
    if (!rest_.empty() && lower(rest_.front()) == 'e') {
      const int sign = rest_.substr(1).starts_with('-') ? -1 : 1;
      rest_.remove_prefix(sign < 0 ? 2 : 1);
      decimals -= sign * parse_number<std::int8_t>(run_of(is_digit)).value_or(INT8_MAX);
    }
    for (; decimals < 0; ++decimals) digits += '0';
    if (digits.size() > 30 || decimals > most_decimals)
      throw InputError(nowhere, "the number overflows",
                       {"values must lie within -2^63..2^63-1, with at most {} decimals", most_decimals});
    rest_ = trim(rest_);
    Wide value = 0;
    for (const char digit : digits) value = value * 10 + (digit - '0');
    return {.number = value, .decimals = decimals};
  }

  std::string_view rest_;
  const Grammar& grammar_;
  std::vector<Sum>* sums_;
  bool is_quantity_;
};

void check_columns(const Rule& rule, const Grammar& grammar) {
  if (rule.is_graph() && rule.columns.size() != 2)
    throw InputError(nowhere,
                     "it takes the two ends of an edge, as in tree(n, u, v), connected(n, u, v) or simple(u, v)");
  if (rule.kind == Rule::Kind::subset) {
    const auto kind_of = [&](Slot slot) {
      return std::tuple(grammar.variables[slot].is_numeric(), grammar.variables[slot].decimals,
                        grammar.variables[slot].is_numeric() || grammar.variables[slot].kind == Variable::Kind::text);
    };
    if (rule.columns.size() != 2 || kind_of(rule.columns[0]) != kind_of(rule.columns[1]) ||
        !std::get<2>(kind_of(rule.columns[0])))
      throw InputError(nowhere, "it takes two lists of numbers, or two of texts, as in subset(a, b)");
  }
  if (rule.kind == Rule::Kind::distinct || rule.kind == Rule::Kind::subset || rule.kind == Rule::Kind::region) return;
  if (rule.is_on_points() && (rule.columns.size() != 2 || rule.columns[0] == rule.columns[1]))
    throw InputError(nowhere, "it takes the two coordinates of a point, as in convex(x, y)");
  if (!rule.is_graph() && !rule.is_on_points() && rule.columns.size() > 1)
    throw InputError(nowhere, "it takes one variable", "write a rule for each");
  for (const Slot slot : rule.columns) {
    const Variable& variable = grammar.variables[slot];
    if (!variable.is_numeric() || (variable.decimals > 0 && rule.kind != Rule::Kind::sorted))
      throw InputError(nowhere, {R"(it is for whole numbers, which "{}" is not)", variable.name});
  }
}

}  // namespace

Expression parse_quantity(std::string_view text, const Grammar& grammar, const Yaml& origin, int decimals) {
  try {
    Expression quantity = ExpressionParser(text, grammar, nullptr).whole().with_decimals(decimals);
    if (quantity.is_condition())
      throw InputError(nowhere, "a number is needed here", R"(write a range as 1..10, and conditions under "also")");
    if (quantity.is_constant() && !Range{INT64_MIN, INT64_MAX}.holds(quantity.number)) {
      throw InputError(
          nowhere, "it overflows",
          {"values must lie within -2^63..2^63-1{}", decimals > 0 ? " once the decimal point is dropped" : ""});
    }
    return quantity;
  } catch (const InputError& error) {
    throw error.at(origin.place(), fmt::format(R"(in "{}": )", clipped(trim(text), 60)));
  }
}

Rule parse_rule(const Yaml& entry, Grammar& grammar) {
  const std::string& text = entry.text();
  try {
    Rule rule = ExpressionParser(text, grammar, &grammar.sums).rule();
    check_columns(rule, grammar);
    rule.written = text;
    rule.place = entry.place();
    return rule;
  } catch (const InputError& error) {
    throw error.at(entry.place(), fmt::format(R"(in "{}": )", clipped(text, 60)));
  }
}

}  // namespace judge
