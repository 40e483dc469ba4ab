#include "grammar/infer/form.h"

namespace judge::infer {

std::int64_t Count::operator()(const Numbers& numbers) const {
  const auto number = [&](int value) { return value < 0 ? 0 : numbers[static_cast<std::size_t>(value)]; };
  const std::int64_t a = number(first);
  const std::int64_t b = number(second);
  if (a < 0 || b < 0 || a > longest_list || b > longest_list) return -1;
  switch (kind) {
    case Kind::linear: return factor * a + sign * b + constant;
    case Kind::product: return a * b;
    case Kind::power_of_two: return a > 30 ? -1 : (std::int64_t{1} << a) + constant;
    default: return a * (a - 1) / 2;
  }
}

std::string Count::text(const std::function<std::string(int)>& name_of) const {
  if (first < 0) return std::to_string(constant);
  const std::string a = name_of(first);
  const std::string rest = constant == 0 ? "" : fmt::format("{:+}", constant);
  if (kind == Kind::product) return a + "*" + name_of(second);
  if (kind == Kind::power_of_two) return "2^" + a + rest;
  if (kind == Kind::pairs) return fmt::format("{0}*({0}-1)/2", a);
  return (factor == 1 ? a : fmt::format("{}*{}", factor, a)) +
         (second < 0 ? "" : (sign < 0 ? "-" : "+") + name_of(second)) + rest;
}

Lines::Lines(std::string_view text, std::optional<std::int64_t> known_cases)
    : lines(lines_of(text)), cases(known_cases) {
  widths.reserve(lines.size());
  for (const std::string_view line : lines) {
    std::int64_t& width = widths.emplace_back(0);
    for (std::size_t i = 0; i < line.size(); ++i)
      width += static_cast<int>(line[i] != ' ' && (i == 0 || line[i - 1] == ' '));
  }
}

std::string_view take_word(std::string_view& line) {
  line.remove_prefix(std::min(line.find_first_not_of(' '), line.size()));
  const std::string_view word = line.substr(0, line.find(' '));
  line.remove_prefix(word.size());
  return word;
}

std::int64_t number_of(std::string_view word) {
  if (word.starts_with('+') || word.starts_with("-0") || (word.size() > 1 && word.front() == '0')) return no_number;
  return parse_number<std::int64_t>(word).value_or(no_number);
}

void Cursor::set(int value, std::int64_t number) {
  const auto place = static_cast<std::size_t>(value);
  if (place >= numbers.size()) numbers.resize(place + 1, no_number);
  numbers[place] = number;
}

bool Matcher::match_line(const Form& form, Cursor& cursor) {
  std::string_view rest = cursor.file->lines[cursor.line];
  std::int64_t left = cursor.file->widths[cursor.line++];
  for (const Field& field : form.fields) {
    if (field.takes_rest) {
      cursor.set(field.value, no_number);
      if (visit_) visit_(field.value, rest.substr(&field == form.fields.data() || rest.empty() ? 0 : 1), cursor, "", 0);
      return true;
    }
    const std::int64_t length = field.length ? (*field.length)(cursor.numbers) : 1;
    if (length < 0 || (left -= length) < 0) return false;
    cursor.set(field.value, no_number);
    for (std::int64_t i = 0; i < length && (visit_ || !field.length || &field != &form.fields.back()); ++i) {
      const std::string_view word = take_word(rest);
      if (visit_) visit_(field.value, word, cursor, "", 0);
      if (!field.length) cursor.set(field.value, number_of(word));
    }
  }
  return left == 0;
}

bool Matcher::match_either(const Form& form, Cursor& cursor) {
  constexpr std::size_t most_kinds = 8;
  constexpr std::int64_t widest = 8;
  std::string_view rest = cursor.file->lines[cursor.line];
  const std::int64_t width = cursor.file->widths[cursor.line++];
  const std::string_view kind = take_word(rest);
  std::map<std::string_view, std::int64_t>& known = kinds[form.value];
  if (width == 0 || width > widest || known.emplace(kind, width).first->second != width || known.size() > most_kinds)
    return false;
  cursor.set(form.value, no_number);
  for (int place = 1; place < width && visit_; ++place) visit_(form.value, take_word(rest), cursor, kind, place);
  return true;
}

bool Matcher::match(const Form& form, Cursor& cursor) {
  const std::int64_t lines_left = std::ssize(cursor.file->lines) - static_cast<std::int64_t>(cursor.line);
  ++lines_read;
  if (form.kind != Form::Kind::repeat)
    return lines_left > 0 && (form.kind == Form::Kind::line ? match_line(form, cursor) : match_either(form, cursor));
  const std::int64_t rounds = form.rounds(cursor.numbers);
  if (rounds < 0 || rounds > lines_left) return false;
  for (std::int64_t round = 1; round <= rounds; ++round) {
    cursor.set(form.value, round);
    if (!match(form.body, cursor)) return false;
  }
  cursor.set(form.value, no_number);
  std::fill(cursor.numbers.begin() + form.value, cursor.numbers.end(), no_number);
  return true;
}

bool Matcher::match(const Forms& forms, Cursor& cursor) {
  return std::ranges::all_of(forms, [&](const Form& form) { return match(form, cursor); });
}

bool Matcher::match_file(const Layout& layout, const Lines& file) {
  const bool is_counted = layout.cases == Grammar::Cases::counted;
  const std::size_t end = file.lines.size() - (layout.cases == Grammar::Cases::until_line ? 1 : 0);
  const std::int64_t stated = is_counted ? number_of(trim(file.lines.front())) : 1;
  Cursor cursor{&file, is_counted ? 1U : 0U};
  for (cases = 0; layout.cases <= Grammar::Cases::counted ? cases < stated : cursor.line < end; ++cases) {
    const std::size_t start = cursor.line;
    if (layout.cases == Grammar::Cases::until_line && file.lines[start] == layout.last_line) return false;
    cursor.numbers.assign(static_cast<std::size_t>(layout.values), no_number);
    if (!match(layout.forms, cursor) || cursor.line == start) return false;
  }
  return cursor.line == end && cases == file.cases.value_or(cases);
}

}  // namespace judge::infer
