#pragma once

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace judge {

using Strings = std::vector<std::string>;

// Byte-wise and ASCII only, whatever the locale.
constexpr bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr char lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }
constexpr bool is_letter(char c) { return lower(c) >= 'a' && lower(c) <= 'z'; }
constexpr bool is_name_char(char c) { return is_letter(c) || is_digit(c) || c == '_'; }

std::string lower(std::string_view text);
bool same_ignoring_case(std::string_view a, std::string_view b);
inline bool contains(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }
inline bool is_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](char c) { return static_cast<unsigned char>(c) < 0x80; });
}
std::string_view trim(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);
std::vector<std::string_view> lines_of(std::string_view text);
std::string_view first_line(std::string_view text);
Strings words_of(std::string_view text);
std::string join(const Strings& parts, std::string_view separator);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);
// Without each part that runs from `first` to the next `last`, both included.
std::string without_spans(std::string_view text, std::string_view first, std::string_view last);

// "1 test", "2 tests"
std::string counted(std::size_t count, std::string_view noun);

std::size_t edit_distance(std::string_view a, std::string_view b);
// The known name that `typed` is most likely a slip for, if any is close.
std::optional<std::string> nearest(std::string_view typed, const Strings& known);
// The cure for an unknown name: `did you mean "x"?`, or else the list of choices.
std::string suggestion(std::string_view typed, const Strings& known);

// The whole of `text` as a number.
template <typename Number>
std::optional<Number> parse_number(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  Number value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return value;
}

template <typename Range, typename Value>
bool has(const Range& range, const Value& value) {
  return std::find(std::begin(range), std::end(range), value) != std::end(range);
}

// Keeps those of `items` for which `rank` is highest.
template <typename Item, typename Rank>
void keep_best(std::vector<Item>& items, Rank rank) {
  if (items.size() < 2) return;
  const auto best = rank(*std::ranges::max_element(items, {}, rank));
  std::erase_if(items, [&](const Item& item) { return rank(item) != best; });
}

template <typename Item>
void append(std::vector<Item>& list, const std::vector<Item>& more) {
  list.insert(list.end(), more.begin(), more.end());
}

}  // namespace judge
