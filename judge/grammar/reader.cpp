#include "grammar/reader.h"

#include <array>

#include "base/text/unicode.h"
#include "grammar/walker.h"

namespace judge {
namespace {

std::string bound_name(const Variable& variable, bool high) {
  return fmt::format(R"(the {} of "{}" ({}))",
                     variable.kind == Variable::Kind::choice ? (high ? "last choice" : "first choice")
                                                             : (high ? "upper bound" : "lower bound"),
                     variable.name, variable.written);
}

std::string bound_name(const Sum& sum) { return "the upper bound of " + sum.written; }

class InputReader : public Walker<InputReader> {
 public:
  InputReader(const Grammar& grammar, std::string_view text, Keep keep)
      : Walker(grammar), text_(text), keep_(keep), notes_(grammar.variables.size()) {
    for (Slot slot = 0; slot < notes_.size(); ++slot) {
      for (const char c : grammar.variables[slot].alphabet)
        notes_[slot].letters.at(static_cast<unsigned char>(c)) = true;
    }
  }

  Reading whole_file() {
    try {
      read_cases();
      require_rules(grammar_.file_rules);
      if (at_ < text_.size()) expected("the end of the input");
      note_bounds();
    } catch (const Broken& broken) {
      if (broken.variable && broken.element) start_ = notes_[*broken.variable].starts[*broken.element];
      const std::string_view before = text_.substr(0, start_);
      reading_.violation = {std::ranges::count(before, '\n') + 1,
                            static_cast<std::int64_t>(before.size() - (before.rfind('\n') + 1)) + 1, broken.message};
    }
    return std::move(reading_);
  }

  bool one_case() {
    try {
      values_.current[grammar_.count] = grammar_.case_counts().clamp(1);
      walk_case();
      return at_ == text_.size();
    } catch (const Broken&) {
      return false;
    }
  }

  std::int64_t number(const Item& item, Range range) {
    const Variable& variable = variable_of(item);
    separator_ = item.separator;
    start_ = at_;
    const std::int64_t value =
        variable.kind == Variable::Kind::choice ? read_choice(variable) : read_number(variable, range);
    record(slot_of(item), range, value);
    return value;
  }

  std::string_view text(const Item& item, Range range) {
    const Variable& variable = variable_of(item);
    const auto& letters = notes_[slot_of(item)].letters;
    start_ = at_;
    separator_ = item.separator;
    while (at_ < text_.size() && letters[static_cast<unsigned char>(text_[at_])]) ++at_;
    if (!at_separator()) {
      start_ = at_;
      throw Broken{fmt::format(R"("{}" holds "{}", which is not among its characters ({}))", variable.name,
                               printable_line(text_.substr(at_, 1)), variable.written)};
    }
    const std::string_view word = text_.substr(start_, at_ - start_);
    if (!range.holds(std::ssize(word)))
      throw Broken{fmt::format(R"("{}" has {}, but must have {}..{})", variable.name, counted(word.size(), "character"),
                               range.low, range.high)};
    if ((variable.pattern && !variable.pattern->matches(word)) ||
        (variable.long_range && !variable.long_range->holds(word)))
      throw Broken{
          fmt::format(R"("{}" is {}, which does not fit {})", variable.name, clipped(word, 40), variable.written)};
    record(slot_of(item), range, std::ssize(word), word);
    return word;
  }

  std::size_t choose(const Statement& either) {
    const std::vector<std::string_view> words = split(first_line(text_.substr(at_)), ' ');
    // The best fit, so that a line with a value too few is told so, and not that it is of no known kind.
    std::optional<std::size_t> best;
    for (std::size_t i = 0; i < either.blocks.size(); ++i) {
      const std::vector<Item>& items = either.blocks[i].front().items;
      if (literals_match(items, words) && (!best || items.size() == words.size())) best = i;
    }
    if (!best) {
      Strings forms;
      for (const Block& alternative : either.blocks) forms.push_back('"' + alternative.front().written + '"');
      expected(join(forms, " or "));
    }
    if (!open_.empty()) open_.back()->children.push_back({.number = static_cast<std::int64_t>(*best)});
    return *best;
  }

  void literal(std::string_view word) {
    if (next_word() != word) expected(fmt::format(R"("{}")", word));
    at_ += word.size();
  }

  void separator(char c) {
    if (at_ == text_.size() || text_[at_] != c)
      expected(c == '\n' ? "the end of the line"
                         : fmt::format("{} and another value", c == ' ' ? "a space" : std::string{'"', c, '"'}));
    separator_ = ' ';
    ++at_;
  }

  void open(const List* list, std::int64_t /*length*/) {
    if (list != nullptr) {
      for (const Slot slot : list->variables) notes_[slot].starts.clear();
    }
    if (!open_.empty()) open_.push_back(&open_.back()->children.emplace_back(Node{.list = list}));
  }

  void close() {
    if (!open_.empty()) open_.pop_back();
  }

 private:
  struct Notes {
    std::array<bool, 256> letters{};
    std::vector<std::size_t> starts;  // Of the values in its column.
    bool reached_low = false;
    bool reached_high = false;
  };

  void read_cases() {
    const Range counts = grammar_.case_counts();
    std::int64_t stated = 1;
    if (grammar_.cases == Grammar::Cases::counted) {
      stated = number({.variable = grammar_.count}, counts);
      separator('\n');
    }
    values_.current[grammar_.count] = stated;
    while (more_cases(stated)) {
      if (std::ssize(reading_.cases) == counts.high)
        expected("the input to end after " + counted(reading_.cases.size(), "case"));
      const std::size_t start = at_;
      if (keep_ == Keep::trees) open_ = {&reading_.trees.emplace_back()};
      walk_case();
      if (at_ == start) throw Broken{"the case is empty"};
      reading_.cases.push_back(text_.substr(start, at_ - start));
    }
    if (std::ssize(reading_.cases) < counts.low) expected("a case");
    at_ += grammar_.last_line.size();
  }

  bool more_cases(std::int64_t stated) {
    if (grammar_.cases == Grammar::Cases::until_end) return at_ < text_.size();
    if (grammar_.cases != Grammar::Cases::until_line) return std::ssize(reading_.cases) < stated;
    if (at_ == text_.size()) expected(fmt::format(R"(another case or the last line, "{}")", trim(grammar_.last_line)));
    return !text_.substr(at_).starts_with(grammar_.last_line);
  }

  static bool literals_match(const std::vector<Item>& items, const std::vector<std::string_view>& words) {
    for (std::size_t i = 0; i < items.size() && !items[i].array; ++i) {
      if (!items[i].variable && (i >= words.size() || words[i] != items[i].literal)) return false;
    }
    return true;
  }

  std::int64_t read_choice(const Variable& variable) {
    const auto found = std::ranges::find(variable.choices, next_word());
    if (found == variable.choices.end())
      expected(fmt::format(R"("{}", one of {})", variable.name, join(variable.choices, ", ")));
    at_ += found->size();
    return found - variable.choices.begin();
  }

  std::int64_t read_number(const Variable& variable, Range range) {
    constexpr std::size_t most_digits = 19;  // What 64 unsigned bits always hold.
    const auto read_digits = [this](std::uint64_t& value) {
      const std::size_t first = at_;
      while (at_ < text_.size() && is_digit(text_[at_]))
        value = value * 10 + static_cast<std::uint64_t>(text_[at_++] - '0');
      return at_ - first;
    };
    const bool negative = at_ < text_.size() && text_[at_] == '-';
    at_ += negative ? 1 : 0;
    std::uint64_t whole = 0;
    const std::size_t digits = read_digits(whole);
    bool well_formed = digits == 1 || (digits > 1 && text_[at_ - digits] != '0');
    Wide value = whole;
    bool is_beyond = false;  // Further from zero, by decimals that are cut off.
    if (variable.decimals > 0) {
      std::uint64_t fraction = 0;
      int decimals = 0;
      if (text_.substr(at_).starts_with('.')) {
        ++at_;
        const std::size_t first = at_;
        const std::string_view all = text_.substr(first, read_digits(fraction));
        const std::string_view kept = all.substr(0, static_cast<std::size_t>(variable.decimals));
        fraction = parse_number<std::uint64_t>(kept).value_or(0);
        decimals = static_cast<int>(kept.size());
        is_beyond = all.find_first_not_of('0', kept.size()) != std::string_view::npos;
        well_formed = well_formed && decimals > 0 && (kept == all || variable.any_decimals);
      }
      if (well_formed)
        value = value * power_of_ten(variable.decimals) + fraction * power_of_ten(variable.decimals - decimals);
    }
    if (!well_formed || !at_separator() || (negative && value == 0 && !is_beyond)) {
      at_ = start_;
      expected(fmt::format(R"("{}", {})", variable.name,
                           variable.decimals > 0 ? fmt::format("a number with at most {} decimals", variable.decimals)
                                                 : "a whole number"));
    }
    if (negative) value = -value;
    if (digits > most_digits || !range.holds(value) || (is_beyond && !range.holds(value + (negative ? -1 : 1)))) {
      const std::string bounds =
          fixed_point(range.low, variable.decimals) + ".." + fixed_point(range.high, variable.decimals);
      throw Broken{fmt::format(
          R"("{}" is {}, outside {}{})", variable.name, clipped(text_.substr(start_, at_ - start_), 40), bounds,
          bounds == variable.written || variable.decimals > 0 ? "" : " (" + variable.written + ")")};
    }
    return static_cast<std::int64_t>(value);
  }

  void record(Slot slot, Range range, std::int64_t value, std::string_view word = {}) {
    Notes& notes = notes_[slot];
    notes.reached_low |= value == range.low;
    notes.reached_high |= value == range.high;
    if (grammar_.variables[slot].kept) notes.starts.push_back(start_);
    if (!open_.empty())
      open_.back()->children.push_back({.variable = slot, .number = value, .text = std::string(word)});
  }

  void note_bounds() {
    for (Slot slot = 0; slot < notes_.size(); ++slot) {
      if (notes_[slot].reached_low) reading_.bounds_reached.insert(bound_name(grammar_.variables[slot], false));
      if (notes_[slot].reached_high) reading_.bounds_reached.insert(bound_name(grammar_.variables[slot], true));
    }
    for (std::size_t i = 0; i < grammar_.sums.size(); ++i) {
      const Sum& sum = grammar_.sums[i];
      if (sum.at_most && (*sum.at_most)(values_) == values_.sums[i]) reading_.bounds_reached.insert(bound_name(sum));
    }
  }

  [[nodiscard]] bool at_separator() const {
    return at_ == text_.size() || text_[at_] == ' ' || text_[at_] == '\n' || text_[at_] == separator_;
  }
  [[nodiscard]] std::string_view next_word() const {
    const std::string_view rest = text_.substr(at_);
    return {rest.begin(),
            std::ranges::find_if(rest, [this](char c) { return c == ' ' || c == '\n' || c == separator_; })};
  }

  [[noreturn]] void expected(const std::string& what) {
    start_ = at_;
    std::string found = '"' + printable_line(clipped(next_word(), 40)) + '"';
    if (at_ == text_.size()) {
      found = "the end of the input";
    } else if (at_separator()) {
      found = text_[at_] == ' '    ? "a space"
              : text_[at_] == '\n' ? "the end of the line"
                                   : std::string{'"', text_[at_], '"'};
    }
    throw Broken{fmt::format("expected {}, found {}", what, found)};
  }

  std::string_view text_;
  Keep keep_;
  char separator_ = ' ';  // Of the latest value's array.
  std::size_t at_ = 0;
  std::size_t start_ = 0;  // Of the latest value, which is where a complaint points.
  std::vector<Notes> notes_;
  std::vector<Node*> open_;
  Reading reading_;
};

}  // namespace

Reading read_input(const Grammar& grammar, std::string_view text, Keep keep) {
  return InputReader(grammar, text, keep).whole_file();
}

bool is_valid_case(const Grammar& grammar, std::string_view text) {
  return InputReader(grammar, text, Keep::cases).one_case();
}

Strings declared_bounds(const Grammar& grammar) {
  Strings bounds;
  for (const Variable& variable : grammar.variables) {
    if (!variable.name.empty() && !variable.pattern)
      append(bounds, {bound_name(variable, false), bound_name(variable, true)});
  }
  for (const Sum& sum : grammar.sums) {
    if (sum.over_file && sum.at_most) bounds.push_back(bound_name(sum));
  }
  return bounds;
}

std::optional<std::string> accepted_cases(const Grammar& grammar, const std::string& input,
                                          const std::function<bool(const std::string&)>& accepts, int most_questions) {
  if (accepts(input)) return input;
  const std::vector<std::string_view> cases = read_input(grammar, input).cases;
  std::vector<std::string_view> kept;
  // A run of cases that is refused is tried again in halves.
  for (std::size_t at = 0, count = (cases.size() + 1) / 2;
       at < cases.size() && cases.size() > 1 && most_questions-- > 0;) {
    std::vector<std::string_view> more = kept;
    for (const std::string_view one : std::span(cases).subspan(at, std::min(count, cases.size() - at)))
      more.push_back(one);
    const bool is_taken = accepts(grammar.join(more));
    if (is_taken) kept = std::move(more);
    if (is_taken || count == 1) at += count;
    count = is_taken ? count * 2 : (count + 1) / 2;
  }
  const std::string rest = grammar.join(kept);
  return kept.empty() || read_input(grammar, rest).violation ? std::nullopt : std::optional(rest);
}

}  // namespace judge
