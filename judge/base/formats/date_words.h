#pragma once

#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace judge {

// A number in ASCII digits, or a word without case and accents. Each ideograph is a word.
struct DateToken {
  std::string gap;  // The spaces and punctuation before it.
  std::string text;
  std::optional<int> number;
};
using DateTokens = std::span<const DateToken>;

std::vector<DateToken> date_tokens(std::string_view text);

struct DateWord {
  enum class Role {
    month,       // 1 to 12
    weekday,     // 0 for Sunday to 6
    half_day,    // 0 or 12 hours
    link,        // Says nothing, as "de" in "1 de marzo".
    unit,        // Follows a number, as 月 does.
    after_time,  // Says nothing, as "Uhr".
  };
  Role role;
  int value = 0;
  std::size_t length = 1;  // In tokens.

  friend auto operator<=>(const DateWord&, const DateWord&) = default;
};

// The words that dates hold in a language, from ICU. Each is loaded once, on first use.
class DateWords {
 public:
  // No language: ISO's "T", AM and PM, and a few words that only link the fields.
  static const DateWords& neutral();
  static const DateWords& of(const std::string& locale);
  // English, German, French, Spanish, Italian, Portuguese and Dutch together. Their names may be cut short: "Sept".
  static const DateWords& common();
  // `common`, and each language that ICU knows.
  static const std::vector<const DateWords*>& all();

  // Everything that the start of `tokens` can mean.
  [[nodiscard]] std::vector<DateWord> at(DateTokens tokens) const;

 private:
  DateWords();
  void add(std::string_view phrase, DateWord::Role role, int value = 0);
  void add_locale(const std::string& name);

  std::map<std::string, std::set<DateWord>> meanings_;
};

// Whether 01/03/2026 starts with the day there. Nothing if the locale does not say.
std::optional<bool> writes_day_first(const std::string& locale);

}  // namespace judge
