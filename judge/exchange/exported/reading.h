// What an exported input validator stands on: strict reading, and the grammar's named rules.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <map>
#include <numeric>
#include <set>
#include <sstream>
#include <string>
#include <vector>
#include "grammar/geometry.h"

using Wide = __int128;
using Column = std::vector<Wide>;

inline const std::string& input() {
  static const std::string all = [] {
    std::ostringstream text;
    text << std::cin.rdbuf();
    return text.str();
  }();
  return all;
}

inline std::size_t at = 0;
inline std::size_t word_start = 0;
inline bool line_has_word = false;
inline std::string word_ends;
inline bool undefined = false;   // An expression named an element that is not there,
inline bool overflowed = false;  // or overflowed, or divided by zero.

inline void require(bool holds, const char* what) {
  if (holds) return;
  const std::string before = input().substr(0, at);
  std::cerr << "line " << std::count(before.begin(), before.end(), '\n') + 1 << ": expected " << what << "\n";
  std::_Exit(43);
}

inline bool at_end() { return at == input().size(); }

inline bool take(const std::string& text) {
  const bool there = input().compare(at, text.size(), text) == 0;
  if (there) at += text.size();
  return there;
}

inline void skip(char c) { require(take(std::string(1, c)), c == '\n' ? "the end of the line" : "a separator"); }

inline void begin_word(char before = ' ', char after = ' ') {
  if (line_has_word) skip(before);
  word_ends = {' ', '\n', after};
  line_has_word = true;
  word_start = at;
}

inline void end_line() {
  skip('\n');
  line_has_word = false;
}

inline std::string run_of(const std::string& characters) {
  const std::size_t start = at;
  at = std::min(input().find_first_not_of(characters, at), input().size());
  return input().substr(start, at - start);
}

inline Wide wide(const char* digits) {
  if (*digits == '-') return -wide(digits + 1);
  Wide value = 0;
  for (; *digits != 0; ++digits) value = value * 10 + (*digits - '0');
  return value;
}

inline Wide number(std::size_t decimals, Wide low, Wide high, bool any_decimals = false) {
  const bool negative = take("-");
  const std::string whole = run_of("0123456789");
  require(whole.size() == 1 || (!whole.empty() && whole.size() <= 19 && whole[0] != '0'), "a number");
  std::string fraction;
  if (decimals > 0 && take("."))
    require(!(fraction = run_of("0123456789")).empty() && (any_decimals || fraction.size() <= decimals),
            "fewer decimals");
  const bool is_beyond = fraction.find_first_not_of('0', decimals) != std::string::npos;
  fraction.resize(decimals, '0');
  const Wide value = wide((whole + fraction).c_str()) * (negative ? -1 : 1);
  const Wide outer = value + (is_beyond ? (negative ? -1 : 1) : 0);
  require(low <= std::min(value, outer) && std::max(value, outer) <= high && !(negative && outer == 0),
          "a number within its range");
  return value;
}

inline Wide text(const std::string& alphabet, Wide shortest, Wide longest) {
  const Wide length = run_of(alphabet).size();
  require(shortest <= length && length <= longest, "a text of the right letters and length");
  return length;
}

inline std::string last_text() { return input().substr(word_start, at - word_start); }

inline std::vector<std::string> texts;  // By number.

inline Wide number_of_last_text() {
  static std::map<std::string, std::size_t> numbers;
  if (numbers.emplace(last_text(), numbers.size()).second) texts.push_back(last_text());
  return numbers[last_text()];
}

// Each row has the next state for each character, and then whether the state accepts.
inline void require_match(const short states[][129]) {
  int state = 0;
  for (const char c : last_text()) require((state = states[state][c & 127]) >= 0, "a text that fits its pattern");
  require(states[state][128] != 0, "a text that fits its pattern");
}

inline bool is_less(const std::string& a, const std::string& b) {
  if (a[0] == '-' || b[0] == '-') return a[0] == '-' && (b[0] != '-' || is_less(b.substr(1), a.substr(1)));
  return a.size() != b.size() ? a.size() < b.size() : a < b;
}

inline void require_long_number(const std::string& low, const std::string& high) {
  const std::string text = last_text();
  const std::string digits = text.substr(text[0] == '-' ? 1 : 0);
  require(text == "0" || (!digits.empty() && digits[0] != '0' && digits.find('-') == std::string::npos), "a number");
  require(!is_less(text, low) && !is_less(high, text), "a number within its range");
}

inline std::set<int> open_lists;
inline std::map<int, std::map<std::pair<int, std::string>, Wide>> aggregates;  // By list.

inline void open_list(int list) {
  open_lists.insert(list);
  aggregates.erase(list);
}

// Of kind 1 to 4: the least, the greatest, the sum, or the count of some characters. List -1 is a single text.
inline Wide aggregate(int list, const Column& column, int kind, const std::string& counted) {
  if (open_lists.count(list) == 1 || (column.empty() && kind < 3)) {
    undefined = true;
    return 0;
  }
  aggregates.erase(-1);
  const auto [known, is_new] = aggregates[list].emplace(std::pair(kind, counted), kind < 3 ? column.front() : 0);
  for (std::size_t i = 0; is_new && i < column.size(); ++i) {
    Wide& value = known->second;
    if (kind < 4)
      value = kind == 3 ? value + column[i] : (kind == 1 ? std::min(value, column[i]) : std::max(value, column[i]));
    for (const char c : kind == 4 ? texts[static_cast<std::size_t>(column[i])] : "")
      value += counted.find(c) != std::string::npos ? 1 : 0;
  }
  return known->second;
}

inline Wide choice(const std::vector<const char*>& choices, bool numeric) {
  const std::string word = input().substr(at, input().find_first_of(word_ends, at) - at);
  const auto found = std::find(choices.begin(), choices.end(), word);
  require(found != choices.end() && take(word), "one of the choices");
  return numeric ? wide(*found) : found - choices.begin();
}

// An empty word stands for any.
inline bool line_fits(const std::vector<const char*>& words, bool and_no_more) {
  std::istringstream line(input().substr(at, input().find('\n', at) - at));
  std::string word;
  for (const char* wanted : words) {
    if (!(line >> word) || (*wanted != 0 && word != wanted)) return false;
  }
  return !and_no_more || !(line >> word);
}

inline Wide element(const Column& column, Wide index) {
  const bool there = index >= 1 && index <= static_cast<Wide>(column.size());
  undefined = undefined || !there;
  return there ? column[static_cast<std::size_t>(index - 1)] : 0;
}

inline Wide quotient(Wide a, Wide b) {
  overflowed = overflowed || b == 0;
  return b == 0 ? 0 : a / b;
}
inline Wide rest(Wide a, Wide b) { return a - quotient(a, b) * b; }
inline Wide magnitude(Wide a) { return a < 0 ? -a : a; }

inline Wide product(Wide a, Wide b) {
  const long double size = static_cast<long double>(a) * static_cast<long double>(b);
  const bool fits = -1e36L <= size && size <= 1e36L;
  overflowed = overflowed || !fits;
  return fits ? a * b : 0;
}

inline Wide power(Wide base, Wide exponent) {
  const bool fits = 0 <= exponent && exponent <= 128;
  overflowed = overflowed || !fits;
  return !fits || exponent == 0 ? 1 : product(base, power(base, exponent - 1));
}

// "and", which a false side decides, or "or", which a true side decides. A side that names a missing element decides
// nothing, and leaves the other side free to.
template <typename Left, typename Right>
bool either_side_decides(bool decisive, Left left, Right right) {
  const bool undefined_before = undefined;
  bool any_undefined = false;
  bool any_overflowed = overflowed;
  const auto decides = [&](auto side) {
    undefined = overflowed = false;
    const bool value = side() != 0;
    any_undefined = any_undefined || undefined;
    any_overflowed = any_overflowed || (overflowed && !undefined);
    return value == decisive && !undefined && !overflowed;
  };
  const bool decided = decides(left) || decides(right);
  undefined = undefined_before || (any_undefined && !decided);
  overflowed = any_overflowed;
  return decided == decisive;
}

// A condition about an element that is not there holds.
template <typename Condition>
bool holds(Condition condition) {
  undefined = overflowed = false;
  const bool value = condition() != 0;
  return (value && !overflowed) || undefined;
}

// A term about an element that is not there adds nothing to its sum.
template <typename Term>
Wide term(Term expression) {
  undefined = overflowed = false;
  const Wide value = expression();
  require(undefined || !overflowed, "no overflow and no division by zero");
  return undefined ? 0 : value;
}

// A bound or a count.
template <typename Quantity>
Wide quantity(Quantity expression) {
  const Wide value = term(expression);
  require(!undefined, "an element that exists");
  return value;
}

inline bool sorted(const Column& column) { return std::is_sorted(column.begin(), column.end()); }

inline bool distinct(const std::vector<Column>& columns) {
  std::vector<Column> rows(columns.front().size());
  for (const Column& column : columns) {
    if (column.size() != rows.size()) return false;
    for (std::size_t i = 0; i < rows.size(); ++i) rows[i].push_back(column.at(i));
  }
  return std::set<Column>(rows.begin(), rows.end()).size() == rows.size();
}

inline bool permutation(Column column, Wide first) {
  std::sort(column.begin(), column.end());
  return std::all_of(column.begin(), column.end(), [&first](Wide value) { return value == first++; });
}

inline bool simple(const Column& from, const Column& to) {
  if (from.size() != to.size()) return false;
  std::set<std::pair<Wide, Wide>> edges;
  for (std::size_t i = 0; i < from.size(); ++i) {
    if (from[i] == to.at(i) || !edges.insert(std::minmax(from[i], to[i])).second) return false;
  }
  return true;
}

inline bool connected(const Column& from, const Column& to, Wide nodes, Wide first) {
  nodes = std::max<Wide>(nodes, 0);
  if (from.size() != to.size() || nodes - 1 > static_cast<Wide>(from.size())) return false;
  std::vector<std::size_t> parent(static_cast<std::size_t>(nodes));
  std::iota(parent.begin(), parent.end(), 0);
  const auto root = [&](Wide named) {
    require(named >= first && named - first < nodes, "a node of the graph");
    auto node = static_cast<std::size_t>(named - first);
    while (parent[node] != node) node = parent[node] = parent[parent[node]];
    return node;
  };
  Wide parts = nodes;
  for (std::size_t i = 0; i < from.size(); ++i) {
    const std::size_t one = root(from[i]);
    const std::size_t other = root(to.at(i));
    parent[one] = other;
    parts -= one != other ? 1 : 0;
  }
  return parts <= 1;
}

inline bool tree(const Column& from, const Column& to, Wide nodes, Wide first) {
  return static_cast<Wide>(from.size()) == std::max<Wide>(nodes - 1, 0) && connected(from, to, nodes, first);
}

inline bool path(const Column& from, const Column& to, Wide nodes, Wide first) {
  std::multiset<Wide> ends(from.begin(), from.end());
  ends.insert(to.begin(), to.end());
  const auto branches = [&](Wide node) { return ends.count(node) > 2; };
  return std::none_of(ends.begin(), ends.end(), branches) && tree(from, to, nodes, first);
}

inline bool convex(const Column& xs, const Column& ys) {
  const judge::geometry::Points points = judge::geometry::points_of(xs, ys);
  return xs.size() == ys.size() && judge::geometry::are_near(points) && judge::geometry::is_convex(points);
}

inline bool convex_or(bool (*holds_of)(const judge::geometry::Points&), const Column& xs, const Column& ys) {
  const judge::geometry::Points points = judge::geometry::points_of(xs, ys);
  return convex(xs, ys) || (xs.size() == ys.size() && xs.size() <= judge::geometry::most_paired &&
                            judge::geometry::are_near(points) && holds_of(points));
}

inline bool general_position(const Column& xs, const Column& ys) {
  return convex_or(judge::geometry::is_in_general_position, xs, ys);
}
inline bool polygon(const Column& xs, const Column& ys) {
  return convex_or(judge::geometry::is_simple_polygon, xs, ys);
}

inline bool subset(const Column& part, const Column& whole) {
  const std::set<Wide> allowed(whole.begin(), whole.end());
  return std::all_of(part.begin(), part.end(), [&](Wide value) { return allowed.count(value) == 1; });
}

inline bool region(const Column& rows, const std::string& cells) {
  std::vector<std::string> grid;
  for (const Wide row : rows) grid.push_back(texts[static_cast<std::size_t>(row)]);
  const auto fill_from = [&](std::size_t first_row, std::size_t first_place) {
    bool found = false;
    for (std::vector<std::pair<std::size_t, std::size_t>> open{{first_row, first_place}}; !open.empty();) {
      const auto [row, place] = open.back();
      open.pop_back();
      if (row >= grid.size() || place >= grid[row].size() || cells.find(grid[row][place]) == std::string::npos)
        continue;
      grid[row][place] = '\n';
      found = true;
      open.insert(open.end(), {{row - 1, place}, {row + 1, place}, {row, place - 1}, {row, place + 1}});
    }
    return found;
  };
  int parts = 0;
  for (std::size_t row = 0; row < grid.size(); ++row) {
    for (std::size_t place = 0; place < grid[row].size(); ++place) parts += fill_from(row, place) ? 1 : 0;
  }
  return parts <= 1;
}
