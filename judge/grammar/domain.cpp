#include "grammar/domain.h"

#include "grammar/binding.h"
#include "grammar/expression_parser.h"

namespace judge {
namespace {

// "a-z0-9_". A dash at either end stands for itself.
std::string read_alphabet(const Yaml& chars) {
  const std::string& text = chars.text();
  std::string alphabet;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char first = text[i];
    if (i + 2 < text.size() && text[i + 1] == '-') i += 2;
    if (first < ' ' || text[i] > '~' || first > text[i])
      chars.fail({R"("{}" must be printable ASCII, with each range from low to high, as in a-z0-9)", text},
                 "a dash for itself goes last");
    for (char c = first; c <= text[i]; ++c) {
      if (!has(alphabet, c)) alphabet += c;
    }
  }
  if (alphabet.empty()) chars.fail(R"("chars" is empty)", R"(list the characters, as in a-z or ".#")");
  return alphabet;
}

void set_choices(Variable& variable, const Strings& choices, const Yaml& origin) {
  if (choices.empty())
    origin.fail({R"(no choice is left for "{}")", variable.name}, "list some of its values, as in {one_of: [1, 5]}");
  variable.choices = choices;
  variable.choice_numbers.clear();
  for (const std::string& choice : choices) {
    if (choice.empty() || std::ranges::any_of(choice, is_space))
      origin.fail({R"(the choice "{}" must be one word)", choice});
    if (const auto number = parse_number<std::int64_t>(choice)) variable.choice_numbers.push_back(*number);
  }
  if (variable.choice_numbers.size() != choices.size()) variable.choice_numbers.clear();
  variable.high = Expression::constant(std::ssize(choices) - 1);
}

// "LOW..HIGH", or one value for both.
std::pair<Expression, Expression> read_range(const Yaml& range, const Grammar& grammar, int decimals) {
  if (!range.is_text()) range.fail({R"("{}" needs a range, as in 1..100)", range.key()});
  const std::string_view text = range.text();
  const std::size_t dots = text.find("..");
  const auto bound = [&](std::string_view part) {
    Expression value = parse_quantity(part, grammar, range, decimals);
    value.decimals = 0;
    return value;
  };
  return {bound(text.substr(0, dots)), bound(dots == std::string_view::npos ? text : text.substr(dots + 2))};
}

const Yaml& range_in(const Yaml& entry) {
  if (!entry.is_map()) return entry;  // NOLINT(bugprone-return-const-ref-from-parameter): the caller holds the file.
  return entry["real"] ? entry["real"] : entry.required("length", "1..20");
}

void require_some_value(const Variable& variable, const Yaml& entry, std::string_view cure) {
  if (variable.low.is_constant() && variable.high.is_constant() && variable.low.number > variable.high.number) {
    entry.fail({R"(the range of "{}" is empty)", variable.name}, cure);
  }
}

void take_long_range(Variable& variable, std::optional<LongRange> range) {
  if (!range) return;
  const bool has_both_signs = range->low.starts_with('-') && !range->high.starts_with('-');
  variable.kind = Variable::Kind::text;
  variable.alphabet = range->low.starts_with('-') ? "0123456789-" : "0123456789";
  variable.low = Expression::constant(has_both_signs ? 1 : std::min(std::ssize(range->low), std::ssize(range->high)));
  variable.high = Expression::constant(std::max(std::ssize(range->low), std::ssize(range->high)));
  variable.long_range = std::move(range);
}

void take_pattern(Variable& variable, const Yaml& entry) {
  entry.allow_only({"pattern", "length"});
  const std::string& text = entry["pattern"].text();
  try {
    variable.pattern = std::make_shared<const Pattern>(Pattern::parse(text));
    const auto [least, most] = variable.pattern->lengths();
    if (!most && !entry["length"])
      throw InputError(nowhere, "the pattern has no longest match", R"(add a "length", as in 1..100)");
    variable.low = Expression::constant(least);
    variable.high = Expression::constant(most.value_or(longest_list));
  } catch (const InputError& error) {
    throw error.at(entry["pattern"].place());
  }
  variable.kind = Variable::Kind::text;
  variable.alphabet = variable.pattern->alphabet();
}

// Its new range may be one that fits in 64 bits.
void narrow_long_range(Variable& variable, const Yaml& entry, const Grammar& grammar) {
  std::optional<LongRange> range = LongRange::parse(entry.text());
  if (!range) {
    const auto [low, high] = read_range(entry, grammar, 0);
    if (!low.is_constant() || !high.is_constant())
      entry.fail({R"(the range of "{}" must be plain numbers)", variable.name});
    range = {fixed_point(low.number, 0), fixed_point(high.number, 0)};
  }
  const LongRange& whole = *variable.long_range;
  take_long_range(variable, LongRange{whole.clamp(range->low), whole.clamp(range->high)});
}

void narrow_choices(Variable& variable, const Yaml& entry, const Grammar& grammar) {
  Strings kept;
  if (entry.is_text() && contains(entry.text(), "..") && variable.is_numeric()) {
    const auto [low, high] = read_range(entry, grammar, 0);
    if (!low.is_constant() || !high.is_constant())
      entry.fail({R"(a range of the choices of "{}" must be plain numbers)", variable.name});
    for (std::size_t i = 0; i < variable.choices.size(); ++i) {
      if (low.number <= variable.choice_numbers[i] && variable.choice_numbers[i] <= high.number)
        kept.push_back(variable.choices[i]);
    }
  } else {
    kept = (entry.is_map() ? entry.required("one_of", "[1, 5]") : entry).texts();
  }
  for (const std::string& choice : kept) {
    if (!has(variable.choices, choice))
      entry.fail({R"("{}" is not a choice of "{}")", choice, variable.name}, suggestion(choice, variable.choices));
  }
  set_choices(variable, kept, entry);
}

void narrow_variable(Variable& variable, const Yaml& entry, const Grammar& grammar) {
  const std::string declared = std::exchange(variable.written, entry.canonical());
  variable.place = entry.place();
  if (variable.kind == Variable::Kind::choice) return narrow_choices(variable, entry, grammar);
  if (variable.long_range) return narrow_long_range(variable, entry, grammar);
  if (entry.is_map()) {
    if (variable.kind == Variable::Kind::number && !entry["real"])
      entry.fail({R"("{}" is a number)", variable.name}, "give it a range, as in 1..5");
    entry.allow_only(variable.kind == Variable::Kind::text ? Strings{"chars", "length"} : Strings{"real", "decimals"});
    if (entry["chars"]) {
      const std::string alphabet = read_alphabet(entry["chars"]);
      if (alphabet.find_first_not_of(variable.alphabet) != std::string::npos)
        entry.fail({R"(these chars must be among those of "{}", which is {})", variable.name, declared});
      variable.alphabet = alphabet;
      if (!entry["length"]) return;
    }
  }
  const auto [low, high] = read_range(range_in(entry), grammar, variable.decimals);
  variable.low = Expression::apply(Op::max, {variable.low, low});
  variable.high = Expression::apply(Op::min, {variable.high, high});
  require_some_value(variable, entry, "it must overlap the grammar's, " + declared);
}

}  // namespace

Variable declare_variable(const Yaml& entry) {
  Variable variable{
      .name = entry.key(), .place = entry.place(), .written = entry.is_text() ? entry.text() : entry.canonical()};
  if (variable.name.empty() || is_digit(variable.name.front()) || !std::ranges::all_of(variable.name, is_name_char)) {
    entry.fail({R"("{}" is not a name)", variable.name}, "use letters, digits and _, with an entry for each variable");
  }
  if (entry.is_text()) take_long_range(variable, LongRange::parse(entry.text()));
  if (!entry.is_map()) return variable;
  entry.allow_only({"one_of", "chars", "length", "real", "decimals", "pattern"});
  if (entry["one_of"]) {
    entry.allow_only({"one_of"});
    variable.kind = Variable::Kind::choice;
    set_choices(variable, entry["one_of"].texts(), entry);
  } else if (entry["real"]) {
    entry.allow_only({"real", "decimals"});
    variable.any_decimals = entry.required("decimals", "6").text() == "any";
    variable.decimals = variable.any_decimals ? 6 : static_cast<int>(entry["decimals"].integer(1, most_decimals));
  } else if (entry["pattern"]) {
    take_pattern(variable, entry);
  } else {
    variable.kind = Variable::Kind::text;
    variable.alphabet = read_alphabet(entry.required("chars", "a-z"));
  }
  return variable;
}

void read_bounds(Variable& variable, const Yaml& entry, const Grammar& grammar) {
  if (variable.kind == Variable::Kind::choice || variable.long_range || (variable.pattern && !entry["length"])) return;
  std::tie(variable.low, variable.high) = read_range(range_in(entry), grammar, variable.decimals);
  require_some_value(variable, entry, "write the low bound first");
  if (variable.kind == Variable::Kind::text)
    variable.low = Expression::apply(Op::max, {variable.low, Expression::constant(0)});
}

Grammar Grammar::narrowed(const Yaml& where, const Yaml& also) const {
  Grammar narrow = *this;
  for (const Yaml& entry : where.entries()) {
    const std::optional<Slot> slot = find(entry.key());
    if (!slot) entry.fail({R"(unknown name "{}")", entry.key()}, suggestion(entry.key(), names()));
    narrow_variable(narrow.variables[*slot], entry, *this);
  }
  for (const Yaml& entry : also.items()) narrow.rules.push_back(parse_rule(entry, narrow));
  bind_rules(narrow);
  return narrow;
}

}  // namespace judge
