#include "source/mutants.h"

#include <regex>

#include "source/source.h"

namespace judge {
namespace {

class Mutator {
 public:
  Mutator(const std::string& source, const Syntax& syntax) : source_(source), code_(code_only(source, syntax)) {}

  std::vector<Mutant> run() {
    for (const std::string_view line : lines_of(code_)) {
      constexpr std::size_t longest_line = 2000;  // A longer one is a table, and too much for std::regex.
      if (trim(line).starts_with('#') || trim(line).starts_with("import ") || line.size() > longest_line) continue;
      line_ = line;
      swap_operators();
      shift_constants();
      narrow_types();
      drop_resets();
    }
    return mutants_;
  }

 private:
  template <typename Visit>
  void each_match(const std::regex& pattern, Visit visit) const {
    for (std::cregex_iterator match(line_.data(), line_.data() + line_.size(), pattern);
         match != std::cregex_iterator(); ++match)
      visit(*match);
  }

  void plant(const std::csub_match& old, const std::string& replacement) {
    const auto at = static_cast<std::size_t>(old.first - code_.data());
    const std::string was = source_.substr(at, static_cast<std::size_t>(old.length()));
    const auto line = static_cast<std::size_t>(std::count(code_.data(), old.first, '\n') + 1);
    mutants_.push_back(
        {line, replacement == ";" ? fmt::format("`{}` removed", was) : fmt::format("`{}` to `{}`", was, replacement),
         std::string(source_).replace(at, was.size(), replacement)});
  }

  void swap_operators() {
    static const std::regex tokens(
        R"(\b(?:vector|array|pair|tuple|map|set|multiset|unordered_\w+|deque|queue|priority_queue|stack|bitset|function|greater|less|template|\w+_cast|numeric_limits)\s*<[^;(){}]*>|<<=?|>>=?|->|\+\+|--|&&|\|\||//|\*\*|[-+*/%^<>=!]=?|\b(?:min|max|and|or|True|False)\b)");
    static const std::map<std::string, std::string> swaps{
        {"<", "<="},    {"<=", "<"},   {">", ">="},   {">=", ">"},       {"==", "!="},      {"!=", "=="},
        {"+", "-"},     {"-", "+"},    {"*", "+"},    {"/", "*"},        {"%", "/"},        {"&&", "||"},
        {"||", "&&"},   {"+=", "="},   {"-=", "+="},  {"^=", "|="},      {"^", "|"},        {"min", "max"},
        {"max", "min"}, {"and", "or"}, {"or", "and"}, {"True", "False"}, {"False", "True"}, {"//", "*"}};
    each_match(tokens, [&](const std::cmatch& match) {
      if (swaps.contains(match.str())) plant(match[0], swaps.at(match.str()));
    });
  }

  void shift_constants() {
    static const std::regex numbers(R"((return\s+0\s*;)|[A-Za-z_.][\w.]*|(\d[\d']*)(?![\w.']))");
    each_match(numbers, [&](const std::cmatch& match) {
      const std::optional<std::int64_t> value = parse_number<std::int64_t>(replace_all(match.str(2), "'", ""));
      if (!value || *value == INT64_MAX) return;
      constexpr std::int64_t smallest_array = 100;
      plant(match[2], std::to_string(*value + 1));
      if (*value > 0) plant(match[2], std::to_string(*value - 1));
      if (*value >= smallest_array && (contains(line_, "[") || contains(line_, "const")))
        plant(match[2], std::to_string(*value / 10));
    });
  }

  void narrow_types() {
    static const std::regex wide(R"(\blong\s+long(?:\s+int)?\b|\b(?:std::)?int64_t\b)");
    each_match(wide, [&](const std::cmatch& match) { plant(match[0], "int"); });
  }

  void drop_resets() {
    static const std::regex reset(
        R"((?:^|[;{)])\s*([\w.\[\]]+(?:\s*=\s*(?:0|false|-1)|\.clear\(\)|\.assign\([^;]*\))\s*;|(?:std::)?(?:memset|fill)\([^;]*;))");
    static const std::regex declaration(
        R"(^\s+((?:int|long long|bool|unsigned|auto|double|(?:std::)?int64_t)\s+\w+\s*=\s*(?:0|false)\s*;))");
    each_match(reset, [&](const std::cmatch& match) { plant(match[1], ";"); });
    each_match(declaration, [&](const std::cmatch& match) { plant(match[1], "static " + match.str(1)); });
  }

  const std::string& source_;
  const std::string code_;
  std::string_view line_;
  std::vector<Mutant> mutants_;
};

}  // namespace

std::vector<Mutant> mutants_of(const std::string& source, const Syntax& syntax) {
  return Mutator(source, syntax).run();
}

}  // namespace judge
