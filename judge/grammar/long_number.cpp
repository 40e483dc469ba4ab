#include "grammar/long_number.h"

#include <regex>

#include "base/text/strings.h"

namespace judge {
namespace {

bool is_below(std::string_view a, std::string_view b) {
  if (a.starts_with('-') || b.starts_with('-'))
    return a.starts_with('-') && (!b.starts_with('-') || is_below(b.substr(1), a.substr(1)));
  return std::pair(a.size(), a) < std::pair(b.size(), b);
}

std::string without_zeros(std::string_view digits) {
  return digits.empty() ? "0" : std::string(digits.substr(std::min(digits.find_first_not_of('0'), digits.size() - 1)));
}

// digits * factor + term, which must not be negative.
std::string times_plus(std::string digits, std::int64_t factor, std::int64_t term) {
  for (std::size_t at = digits.size(); at-- > 0;) {
    term += (digits[at] - '0') * factor;
    const std::int64_t last = (term % 10 + 10) % 10;
    digits[at] = static_cast<char>('0' + last);
    term = (term - last) / 10;
  }
  return without_zeros(std::to_string(term) + digits);
}

std::optional<std::string> long_bound(std::string_view written) {
  constexpr int largest_other_power = 10'000;
  static const std::regex power(R"((?:(\d{1,9})\*)?(\d{1,3})\^(\d{1,7})([-+]\d{1,9})?)");
  std::string text = replace_all(written, " ", "");
  const std::string sign = text.starts_with('-') ? "-" : "";
  text.erase(0, sign.size());
  if (!text.empty() && std::ranges::all_of(text, is_digit)) return sign + without_zeros(text);
  std::smatch match;
  if (text.size() > 40 || !std::regex_match(text, match, power)) return std::nullopt;
  const int base = std::stoi(match[2]);
  const int exponent = std::stoi(match[3]);
  const int term = match[4].matched ? std::stoi(match[4]) * (sign.empty() ? 1 : -1) : 0;
  if (base != 10 && exponent > largest_other_power) return std::nullopt;
  std::string digits = match[1].matched ? match.str(1) : "1";
  if (base == 10) digits.append(static_cast<std::size_t>(exponent), '0');
  for (int step = 0; base != 10 && step < exponent; ++step) digits = times_plus(digits, base, 0);
  if (is_below(digits, std::to_string(-term))) return std::nullopt;
  return sign + times_plus(digits, 1, term);
}

}  // namespace

std::optional<LongRange> LongRange::parse(std::string_view range) {
  const std::size_t dots = range.find("..");
  const std::optional<std::string> low = long_bound(range.substr(0, dots));
  const std::optional<std::string> high = long_bound(dots == std::string_view::npos ? range : range.substr(dots + 2));
  if (!low || !high || is_below(*high, *low) || (parse_number<std::int64_t>(*low) && parse_number<std::int64_t>(*high)))
    return std::nullopt;
  return LongRange{*low, *high};
}

bool LongRange::holds(std::string_view number) const { return clamp(number) == number; }

std::string LongRange::clamp(std::string_view digits) const {
  std::string number = without_zeros(replace_all(digits, "-", ""));
  if (digits.starts_with('-') && number != "0") number.insert(0, "-");
  return is_below(number, low) ? low : (is_below(high, number) ? high : number);
}

}  // namespace judge
