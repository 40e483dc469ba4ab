#include "exchange/validator_source.h"

#include <map>

#include <fmt/ranges.h>
#include "base/store/resources.h"
#include "grammar/rules.h"

namespace judge {
namespace {

std::string cpp_string(std::string_view text) {
  std::string literal = "\"";
  for (const char c : text)
    literal += c < ' ' || c == '"' || c == '\\' || c == '?' ? fmt::format("\\{:03o}", static_cast<unsigned char>(c))
                                                            : std::string(1, c);
  return literal + '"';
}

std::string pattern_check(const Pattern& pattern) {
  std::string rows;
  for (const Pattern::State& state : pattern.states)
    rows += fmt::format("{{{},{:d}}},\n", fmt::join(state.next, ","), state.accepts);
  return fmt::format("{{ static const short states[][129] = {{\n{}}};\nrequire_match(states); }}", rows);
}

class ValidatorWriter {
 public:
  explicit ValidatorWriter(const Grammar& grammar) : grammar_(grammar) {}

  std::string function(const std::string& name) {
    const bool counted_cases = grammar_.cases == Grammar::Cases::counted;
    const Range counts = grammar_.case_counts();
    say(fmt::format("int {}() {{", name));
    say(fmt::format("std::vector<Wide> value({0}), sum({1});\nstd::vector<Column> column({0});\nWide i = 0, cases = 0;",
                    grammar_.variables.size(), grammar_.sums.size()));
    say(counted_cases
            ? fmt::format("value[{}] = number(0, {}, {}); skip('\\n');", grammar_.count, counts.low, counts.high)
            : fmt::format("value[{}] = 1;", grammar_.count));
    const std::string more[] = {"cases < 1", fmt::format("cases < value[{}]", grammar_.count), "!at_end()",
                                fmt::format("!take({})", cpp_string(grammar_.last_line))};
    say(fmt::format("for (; {}; ++cases) {{", more[static_cast<int>(grammar_.cases)]));
    block(grammar_.lines);
    say(fmt::format("}}\nrequire({} <= cases && cases <= {}, \"the number of cases\");", counts.low, counts.high));
    rules(grammar_.file_rules);
    say("require(at_end(), \"the end of the input\");\nreturn 42;\n}");
    return text_;
  }

 private:
  void say(const std::string& line) { text_ += line + "\n"; }

  static std::string code(const Expression& expression) {
    Strings parts;
    for (const Expression& operand : expression.operands) parts.push_back(code(operand));
    if (expression.aggregate != Aggregate::none) {
      const std::string list = expression.op == Op::variable ? fmt::format("{{column[{}].back()}}", expression.slot)
                                                             : fmt::format("column[{}]", expression.slot);
      return fmt::format("aggregate({}, {}, {}, {})",
                         expression.op == Op::variable ? -1 : static_cast<int>(expression.slot), list,
                         static_cast<int>(expression.aggregate), cpp_string(expression.counted));
    }
    switch (expression.op) {
      case Op::number: return fmt::format("wide(\"{}\")", fixed_point(expression.number, 0));
      case Op::variable: return fmt::format("value[{}]", expression.slot);
      case Op::element: return fmt::format("element(column[{}], {})", expression.slot, parts.front());
      case Op::index: return "i";
      case Op::sum: return fmt::format("sum[{}]", expression.slot);
      default: break;
    }
    if (expression.op == Op::both || expression.op == Op::either)
      return fmt::format("either_side_decides({}, [&] {{ return {}; }}, [&] {{ return {}; }})",
                         expression.op == Op::either, parts[0], parts[1]);
    static const std::map<Op, std::string> infix{{Op::add, "+"},      {Op::subtract, "-"}, {Op::less, "<"},
                                                 {Op::at_most, "<="}, {Op::equal, "=="},   {Op::unequal, "!="}};
    static const std::map<Op, std::string> calls{
        {Op::multiply, "product"},   {Op::divide, "quotient"},    {Op::remainder, "rest"}, {Op::power, "power"},
        {Op::min, "std::min<Wide>"}, {Op::max, "std::max<Wide>"}, {Op::abs, "magnitude"},  {Op::negation, "!"}};
    return infix.contains(expression.op) ? "(" + join(parts, " " + infix.at(expression.op) + " ") + ")"
                                         : calls.at(expression.op) + "(" + join(parts, ", ") + ")";
  }

  // A call of one of reading.h's functions that work an expression out and see whether that went well.
  static std::string checked(std::string_view function, const Expression& expression) {
    return fmt::format("{}([&] {{ return {}; }})", function, code(expression));
  }
  static std::string quantity(const Expression& expression) {
    return expression.operands.empty() ? code(expression) : checked("quantity", expression);
  }

  void block(const Block& statements) {
    for (const Statement& statement : statements) {
      if (statement.kind == Statement::Kind::line) line(statement);
      if (statement.kind == Statement::Kind::repeat) list(statement.rounds, [&] { block(statement.blocks.front()); });
      if (statement.kind != Statement::Kind::either) continue;
      for (const Block& alternative : statement.blocks) {
        Strings words;
        const std::vector<Item>& items = alternative.front().items;
        for (std::size_t i = 0; i < items.size() && !items[i].array; ++i) words.push_back(cpp_string(items[i].literal));
        say(fmt::format("if (line_fits({{{}}}, {})) {{", join(words, ", "), words.size() == items.size()));
        block(alternative);
        say("} else");
      }
      say("require(false, \"a known kind of line\");");
    }
  }

  void line(const Statement& statement) {
    for (const Item& item : statement.items) item.array ? list(*item.array, [&] { word(item); }) : word(item);
    say("end_line();");
  }

  template <typename Round>
  void list(const List& list, Round round) {
    for (const Slot slot : list.variables) say(fmt::format("column[{0}].clear();\nopen_list({0});", slot));
    for (const std::size_t sum : list.pending.sums) say(fmt::format("sum[{}] = 0;", sum));
    say(fmt::format(
        "{{ const Wide length = {};\nrequire(length >= 0, \"a count\");\nfor (Wide i = 1; i <= length; ++i) {{",
        quantity(list.length)));
    round();
    say("} }");
    for (const Slot slot : list.variables) say(fmt::format("open_lists.erase({});", slot));
    pending(list.pending);
  }

  void word(const Item& item) {
    say(item.array ? fmt::format("begin_word(i > 1 ? {0} : ' ', {0});", static_cast<int>(item.separator))
                   : "begin_word();");
    if (!item.variable) return say(fmt::format("require(take({0}), {0});", cpp_string(item.literal)));
    const Slot slot = *item.variable;
    const Variable& variable = grammar_.variables[slot];
    const std::string bounds = quantity(variable.low) + ", " + quantity(variable.high);
    Strings choices;
    for (const std::string& choice : variable.choices) choices.push_back(cpp_string(choice));
    const std::string reads[] = {fmt::format("number({}, {}, {})", variable.decimals, bounds, variable.any_decimals),
                                 fmt::format("text({}, {})", cpp_string(variable.alphabet), bounds),
                                 fmt::format("choice({{{}}}, {})", join(choices, ", "), variable.is_numeric())};
    say(fmt::format("value[{}] = {};  // {}", slot, reads[static_cast<int>(variable.kind)], variable.name));
    if (const auto& range = variable.long_range)
      say(fmt::format("require_long_number({}, {});", cpp_string(range->low), cpp_string(range->high)));
    if (variable.pattern) say(pattern_check(*variable.pattern));
    if (variable.kept)
      say(fmt::format(
          "column[{}].push_back({});", slot,
          variable.kind == Variable::Kind::text ? "number_of_last_text()" : fmt::format("value[{}]", slot)));
    for (const std::size_t sum : item.pending.sums)
      say(fmt::format("sum[{}] += {};", sum, checked("term", grammar_.sums[sum].term)));
    pending(item.pending);
  }

  void pending(const PendingChecks& due) {
    rules(due.rules);
    for (const Sweep& sweep : due.sweeps) {
      Strings lengths;
      for (const Slot slot : sweep.lists) lengths.push_back(fmt::format("column[{}].size()", slot));
      say(fmt::format("for (Wide i = 1; i <= static_cast<Wide>(std::max({{{}}})); ++i) {{", join(lengths, ", ")));
      rules({sweep.rule});
      say("}");
    }
  }

  void rules(const std::vector<std::size_t>& due) {
    for (const std::size_t index : due) {
      const Rule& rule = grammar_.rules[index];
      Strings arguments;
      for (const Slot slot : rule.columns) arguments.push_back(fmt::format("column[{}]", slot));
      if (rule.counts_nodes()) arguments.push_back(quantity(rule.expression));
      if (rule.counts_nodes() || rule.kind == Rule::Kind::permutation)
        arguments.push_back(std::to_string(first_number(grammar_.variables[rule.columns.front()])));
      const char* const calls[] = {"",
                                   "connected({})",
                                   "simple({})",
                                   "tree({})",
                                   "distinct({{{}}})",
                                   "sorted({})",
                                   "permutation({})",
                                   "subset({})",
                                   "general_position({})",
                                   "convex({})",
                                   "polygon({})",
                                   "region({})"};
      if (rule.kind == Rule::Kind::region) arguments.push_back(cpp_string(rule.cells));
      const std::string test =
          rule.kind == Rule::Kind::condition
              ? checked("holds", rule.expression)
              : fmt::format(fmt::runtime(rule.is_path ? "path({})" : calls[static_cast<int>(rule.kind)]),
                            join(arguments, ", "));
      say(fmt::format("require({}, {});", test, cpp_string(rule.written)));
    }
  }

  const Grammar& grammar_;
  std::string text_;
};

}  // namespace

std::vector<NamedFile> validator_source(const Grammar& grammar, const std::vector<PointGroup>& groups) {
  std::string text = "// Written by `judge export` from the input grammar.\n#include \"reading.h\"\n\n" +
                     ValidatorWriter(grammar).function("any_test");
  std::string choices;
  for (std::size_t i = 0; i < groups.size(); ++i) {
    if (!groups[i].bounds) continue;
    text += "\n" + ValidatorWriter(*groups[i].bounds).function(group_argument(i));
    choices += fmt::format("if (std::find(argv, argv + argc, std::string(\"{0}\")) != argv + argc) return {0}();\n",
                           group_argument(i));
  }
  text += fmt::format("\nint main({}) {{\n{}return any_test();\n}}\n", choices.empty() ? "" : "int argc, char** argv",
                      choices);
  return {{"validate.cpp", text},
          {"reading.h", replace_all(resource("exported/reading.h"), "grammar/geometry.h", "geometry.h")},
          {"geometry.h", std::string(resource("geometry.h"))}};
}

}  // namespace judge
