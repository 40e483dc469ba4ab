#include "check/label.h"

#include "base/text/strings.h"

namespace judge {
namespace {

constexpr std::size_t longest_words = 30;

template <typename Keeps>
std::size_t span_from(std::string_view text, std::size_t at, Keeps keeps) {
  while (at < text.size() && keeps(text[at])) ++at;
  return at;
}

bool is_gap(char c) { return c == ' ' || c == '#' || c == '\t'; }

std::string_view opening_words(std::string_view line) {
  return trim(line.substr(0, span_from(line, 0, [](char c) { return is_letter(c) || c == ' '; })));
}

bool has_telling_word(std::string_view words) {
  static const Strings telling{"case", "test", "scenario", "set", "dataset", "instance", "testcase"};
  return std::ranges::any_of(words_of(lower(words)), [](const std::string& word) { return has(telling, word); });
}

}  // namespace

std::size_t sure_label_length(std::string_view line) {
  const std::string_view words = opening_words(line);
  const std::size_t digits = span_from(line, words.size(), is_gap);
  const std::size_t end = span_from(line, digits, is_digit);
  if (words.empty() || end == digits) return 0;
  const std::string_view after = line.substr(end);
  const bool number_ends =
      after.empty() || is_space(after.front()) || after.starts_with(':') || after.starts_with(". ");
  const bool marked = contains(line.substr(0, digits), "#") || same_ignoring_case(words, "case") ||
                      (trim(after).starts_with(':') && has_telling_word(words));
  return number_ends && marked ? end : 0;
}

std::optional<LabelStyle> LabelStyle::of(std::string_view first_line) {
  LabelStyle style;
  style.words_ = opening_words(first_line);
  const auto found = style.words_.size() <= longest_words ? style.at(first_line) : std::nullopt;
  if (!found || found->number != 1) return std::nullopt;
  const std::size_t digit = found->text.find_first_of("01");
  style.prefix_ = found->text.substr(0, digit);
  style.suffix_ = found->text.substr(found->text.find('1') + 1);
  // "YES 1" is an answer; without a "#" or a colon, only a telling word makes a label.
  const bool told = has_telling_word(style.words_);
  if (!contains(style.prefix_, "#") && (style.words_.empty() || (!told && !contains(style.suffix_, ":"))))
    return std::nullopt;
  // Nor is "at 1:30" a label.
  const std::string_view after = first_line.substr(found->text.size());
  if (!told && !after.empty() && !is_space(after.front())) return std::nullopt;
  return style;
}

std::optional<LabelStyle::Found> LabelStyle::at(std::string_view text) const {
  if (!same_ignoring_case(text.substr(0, words_.size()), words_)) return std::nullopt;
  if (words_.empty() && !text.starts_with('#')) return std::nullopt;
  const std::size_t digits = span_from(text, words_.size(), is_gap);
  std::size_t end = span_from(text, digits, is_digit);
  const auto number = parse_number<std::int64_t>(text.substr(digits, end - digits));
  if (!number) return std::nullopt;
  const std::size_t mark = span_from(text, end, [](char c) { return c == ' '; });
  if (text.substr(mark).starts_with(':') || text.substr(end).starts_with('.')) end = mark + 1;
  return Found{*number, text.substr(0, end)};
}

}  // namespace judge
