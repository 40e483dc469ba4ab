#include "grammar/binding.h"
#include "grammar/domain.h"
#include "grammar/expression_parser.h"

namespace judge {
namespace {

constexpr std::size_t most_names = 200;  // Of variables, of rules, and of lines.
constexpr int deepest_nesting = 8;

// Splits at spaces, but not inside brackets.
Strings words_of_line(const Yaml& line) {
  Strings words(1);
  int depth = 0;
  for (const char c : trim(line.text())) {
    depth += static_cast<int>(c == '[') - static_cast<int>(c == ']');
    if (depth > 0 || !is_space(c)) {
      words.back() += c;
    } else if (!words.back().empty()) {
      words.emplace_back();
    }
  }
  if (words.back().empty()) words.pop_back();
  return words;
}

// Whether some word or the number of words always tells the two lines apart.
bool distinguishable(const Statement& a, const Statement& b) {
  for (std::size_t i = 0; i < std::min(a.items.size(), b.items.size()); ++i) {
    if (a.items[i].array || b.items[i].array) return false;
    if (!a.items[i].variable && !b.items[i].variable && a.items[i].literal != b.items[i].literal) return true;
  }
  const auto has_array = [](const Statement& line) {
    return std::ranges::any_of(line.items, [](const Item& item) { return item.array.has_value(); });
  };
  return a.items.size() != b.items.size() && !has_array(a) && !has_array(b);
}

class LinesReader {
 public:
  explicit LinesReader(const Grammar& grammar) : grammar_(grammar) {}

  Block block(const Yaml& lines, int depth, bool in_either = false) {
    if (depth > deepest_nesting)
      lines.fail({"lines may nest {} deep, which is the limit", deepest_nesting}, "flatten them");
    if (!lines.is_list()) return {statement(lines, depth, in_either)};
    Block statements;
    for (const Yaml& entry : lines.items()) statements.push_back(statement(entry, depth, in_either));
    if (statements.empty()) lines.fail("there are no lines here", R"(add one, as in "- n m")");
    return statements;
  }

 private:
  Statement statement(const Yaml& entry, int depth, bool in_either) {
    if (++statements_ > most_names)
      entry.fail({"a grammar may have {} lines, which is the limit", most_names}, "use repeat");
    if (!entry.is_map()) return line(entry, in_either);
    entry.allow_only({"repeat", "line", "lines", "either"});
    if (entry.entries().size() != (entry["repeat"] ? 2U : 1U))
      entry.fail(R"(give exactly one of "line", "lines" and "either" here)");
    Block body = entry["either"]
                     ? Block{either(entry["either"], depth + 1)}
                     : block(entry["line"] ? entry["line"] : entry.required("lines", "[u v]"), depth + 1, in_either);
    if (!entry["repeat"] && body.size() == 1) return body.front();
    const Yaml& count = entry.required("repeat", "m");
    return {.kind = Statement::Kind::repeat,
            .place = count.place(),
            .rounds = {parse_quantity(count.text(), grammar_, count), count.text()},
            .blocks = {std::move(body)}};
  }

  Statement either(const Yaml& alternatives, int depth) {
    Statement statement{.kind = Statement::Kind::either, .place = alternatives.place()};
    for (const Yaml& alternative : alternatives.items()) {
      Block lines = block(alternative, depth, true);
      if (lines.front().kind != Statement::Kind::line) alternative.fail("an alternative must start with a plain line");
      for (const Block& earlier : statement.blocks) {
        if (!distinguishable(earlier.front(), lines.front())) {
          alternative.fail({R"(nothing tells "{}" from "{}")", lines.front().written, earlier.front().written},
                           R"(start each with a word of its own, as in "1 l r" and "2 x")");
        }
      }
      statement.blocks.push_back(std::move(lines));
    }
    if (statement.blocks.empty()) alternatives.fail(R"("either" is empty)", "list the alternatives");
    return statement;
  }

  [[nodiscard]] Statement line(const Yaml& entry, bool in_either) const {
    Statement statement{.written = entry.text(), .place = entry.place()};
    for (const std::string& word : words_of_line(entry)) statement.items.push_back(item(word, entry, in_either));
    return statement;
  }

  [[nodiscard]] Item item(const std::string& word, const Yaml& line, bool in_either) const {
    if (word.size() > 2 && word.front() == '\'' && word.back() == '\'')
      return {.literal = word.substr(1, word.size() - 2)};
    const std::size_t bracket = word.find('[');
    const std::string name = word.substr(0, bracket);
    const std::optional<Slot> slot = grammar_.find(name);
    if (!slot) {
      // A slip in a name must not pass for a literal, so lower-case words are literal only at the head of an
      // alternative.
      const bool like_a_name =
          is_letter(name.empty() ? '[' : name.front()) && (name.size() == 1 || lower(name.front()) == name.front());
      const bool heads_alternative = in_either && trim(line.text()).starts_with(word);
      if (bracket == std::string::npos &&
          (!like_a_name || heads_alternative || (in_either && !nearest(name, grammar_.names()))))
        return {.literal = word};
      line.fail({R"(unknown name "{}")", name}, {R"({}; or add it under "where")", suggestion(name, grammar_.names())});
    }
    if (bracket == std::string::npos) return {.variable = slot};
    if (word.back() != ']') line.fail({R"("{}" lacks its closing bracket)", word}, "write an array as a[n]");
    std::string length(trim(word.substr(bracket + 1, word.size() - bracket - 2)));
    char separator = ' ';
    if (length.size() > 4 && contains("\"'", length.substr(length.size() - 1)) &&
        length[length.size() - 3] == length.back()) {
      separator = length[length.size() - 2];
      length.erase(std::min(length.rfind(',', length.size() - 4), length.size()));
      const Variable& variable = grammar_.variables[*slot];
      if (is_name_char(separator) || separator < ' ' || contains(".-", {&separator, 1}) ||
          (separator != ' ' && has(variable.alphabet, separator)))
        line.fail({R"("{}" cannot separate the values of "{}")", separator, name}, "use a sign that no value holds");
    }
    return {.variable = slot, .array = List{parse_quantity(length, grammar_, line), length}, .separator = separator};
  }

  const Grammar& grammar_;
  std::size_t statements_ = 0;
};

void read_cases(const Yaml& cases, Grammar& grammar) {
  if (cases.is_text()) {
    const std::optional<Slot> slot = grammar.find(cases.text());
    if (!slot)
      cases.fail({R"(unknown name "{}")", cases.text()},
                 {R"(add it under "where", as in "{}: 1..100", or write {{until: eof}})", cases.text()});
    grammar.cases = Grammar::Cases::counted;
    grammar.count = *slot;
    return;
  }
  Variable count{.place = cases.place(), .low = Expression::constant(1), .high = Expression::constant(1)};
  if (cases) {
    cases.allow_only({"until", "most"});
    const std::string& end = cases.required("until", "eof").text();
    grammar.cases = same_ignoring_case(end, "eof") ? Grammar::Cases::until_end : Grammar::Cases::until_line;
    if (grammar.cases == Grammar::Cases::until_line) grammar.last_line = end + "\n";
    count.high.number = cases["most"] ? cases["most"].integer(1, longest_list) : longest_list;
  }
  grammar.count = grammar.variables.size();
  grammar.variables.push_back(count);
}

}  // namespace

Grammar Grammar::read(const Yaml& input) {
  input.allow_only({"cases", "lines", "where", "also"});
  Grammar grammar{.written = input.canonical()};
  const std::vector<Yaml>& entries = input.required("where", "{n: 1..100}").entries();
  if (entries.size() > most_names || input["also"].items().size() > most_names)
    input.fail({"a grammar may have {} variables and {} rules, which is the limit", most_names, most_names});
  for (const Yaml& entry : entries) grammar.variables.push_back(declare_variable(entry));
  grammar.lines = LinesReader(grammar).block(input.required("lines", "[n]"), 0);
  for (Slot slot = 0; slot < entries.size(); ++slot) read_bounds(grammar.variables[slot], entries[slot], grammar);
  read_cases(input["cases"], grammar);
  for (const Yaml& entry : input["also"].items()) grammar.rules.push_back(parse_rule(entry, grammar));
  bind_rules(grammar);
  return grammar;
}

}  // namespace judge
