#include "check/values.h"

#include <fmt/format.h>

#include <optional>

#include "base/text/unicode.h"

namespace judge {
namespace {

// The same text for every spelling of one number: its sign, its digits and a power of ten.
std::string exact_form(std::string_view number) {
  const std::size_t e = std::min(number.find_first_of("eE"), number.size());
  std::int64_t exponent = e < number.size() ? parse_number<int>(number.substr(e + 1)).value_or(0) : 0;
  std::string digits;
  for (const char c : number.substr(0, e)) digits += is_digit(c) ? std::string(1, c) : "";
  if (const std::size_t point = number.find('.'); point < e) exponent -= static_cast<std::int64_t>(e - point - 1);
  for (; digits.ends_with('0'); digits.pop_back()) ++exponent;
  if (digits.empty()) return "0";
  return fmt::format("{}{}e{}", number.starts_with('-') ? "-" : "", digits.substr(digits.find_first_not_of('0')),
                     exponent);
}

// "-$5", "-R$ 5" and "−5" become "-5".
std::string with_plain_signs(std::string_view written) {
  const std::string text = replace_all(written, "−", "-");
  std::string plain;
  for (std::size_t at = 0; at < text.size(); ++at) {
    plain += text[at];
    if (text[at] != '-') continue;
    std::size_t end = at + 1;
    while (end < std::min(at + 3, text.size()) && text[end] >= 'A' && text[end] <= 'Z') ++end;
    const std::size_t sign = currency_sign_length(std::string_view(text).substr(end));
    end += sign + static_cast<std::size_t>(text[end + sign] == ' ');
    if (sign > 0 && (is_digit(text[end]) || text[end] == '.')) at = end - 1;
  }
  return plain;
}

struct Value {
  std::string_view written;
  std::string meaning;
};

class ValueReader {
 public:
  ValueReader(std::string_view text, const Strings& words, bool case_sensitive) : plain_(with_plain_signs(text)) {
    const auto spelt = [&](std::string_view spelling) {
      return case_sensitive ? std::string(spelling) : case_folded(spelling);
    };
    for (const std::string& word : words) words_.push_back(words_of(spelt(word)));
    if (!words.empty()) plain_ = spelt(plain_);
    text_ = plain_;
  }
  ValueReader(ValueReader&&) = delete;

  std::optional<Value> next() {
    for (; at_ < text_.size(); ++at_) {
      if (text_.substr(at_).starts_with("\x1b[")) {  // A colour.
        text_.remove_prefix(std::min(text_.find_first_not_of("0123456789;", at_ + 2), text_.size() - 1) + 1);
        at_ = SIZE_MAX;  // The loop goes on from 0.
        continue;
      }
      if (at_ > 0 && is_name_char(text_[at_ - 1]) && is_name_char(text_[at_])) continue;
      std::pair<std::size_t, const Strings*> longest{0, nullptr};
      for (const Strings& phrase : words_) longest = std::max(longest, {phrase_length(phrase), &phrase});
      const std::size_t number = number_length();
      const std::string_view written = text_.substr(at_, std::max(longest.first, number));
      if (written.empty()) continue;
      at_ += written.size();
      return Value{written, longest.first > number ? join(*longest.second, " ") : exact_form(written)};
    }
    return std::nullopt;
  }

  std::size_t count_the_rest() {
    std::size_t count = 0;
    while (next()) ++count;
    return count;
  }

 private:
  [[nodiscard]] char char_at(std::size_t index) const { return index < text_.size() ? text_[index] : ' '; }

  [[nodiscard]] std::size_t past_digits(std::size_t index) const {
    while (is_digit(char_at(index))) ++index;
    return index;
  }

  // A dash after a word or a number, or in a row of dashes, is no sign. Nor is the last of "..." a point.
  [[nodiscard]] std::size_t number_length() const {
    const char before = at_ > 0 ? text_[at_ - 1] : ' ';
    const bool stands_free = !is_name_char(before) && before != text_[at_];
    const std::size_t start = at_ + (text_[at_] == '-' && stands_free ? 1 : 0);
    std::size_t end = past_digits(start);
    if (char_at(end) == '.' && is_digit(char_at(end + 1)) && (end > start || stands_free)) end = past_digits(end + 1);
    if (end == start) return 0;
    const std::size_t power = end + 1 + (char_at(end + 1) == '-' || char_at(end + 1) == '+' ? 1 : 0);
    return (lower(char_at(end)) == 'e' && is_digit(char_at(power)) ? past_digits(power) : end) - at_;
  }

  [[nodiscard]] std::size_t phrase_length(const Strings& phrase) const {
    std::size_t end = at_;
    for (const std::string& word : phrase) {
      while (end > at_ && end < text_.size() && is_space(text_[end])) ++end;
      if (!text_.substr(end).starts_with(word)) return 0;
      end += word.size();
    }
    return splits_a_word(text_, at_) || splits_a_word(text_, end) ? 0 : end - at_;
  }

  std::string plain_;
  std::string_view text_;  // What is left of it.
  std::vector<Strings> words_;
  std::size_t at_ = 0;
};

}  // namespace

Check compare_values(std::string_view answer, std::string_view output, const Strings& words, const Rules& rules) {
  constexpr std::size_t longest_value = 60;
  ValueReader expected(answer, words, rules.case_sensitive);
  ValueReader got(output, words, rules.case_sensitive);
  for (std::int64_t number = 1;; ++number) {
    const std::optional<Value> wanted = expected.next();
    const std::optional<Value> given = got.next();
    if (!wanted && !given) return {};
    if (wanted && given && (wanted->meaning == given->meaning || rules.same_value(wanted->written, given->written)))
      continue;
    const auto shown = [](const std::optional<Value>& value) {
      return value ? clipped(value->written, longest_value) : "no more values";
    };
    const bool has_more = !wanted || (given && got.count_the_rest() > expected.count_the_rest());
    const Mismatch kind = has_more ? Mismatch::extra : (given ? Mismatch::value : Mismatch::missing);
    return {.verdict = Verdict::WA,
            .mismatch = kind,
            .message = fmt::format("Value {}: expected {}, got {}", number, shown(wanted), shown(given))};
  }
}

}  // namespace judge
