#include "base/formats/date_grammar.h"

#include "base/text/strings.h"
#include "base/units.h"

namespace judge {
namespace {

// What the tokens so far have said.
struct DateFields {
  std::vector<const DateToken*> numbers;  // Of the date.
  std::optional<int> month;
  std::optional<int> weekday;
  std::optional<int> half_day;
  bool could_be_zone = false;  // A few Latin letters after the date: CET is Thursday in Latvian.
  std::optional<int> hour;
  std::optional<int> minute;
  std::optional<int> second;
  std::optional<std::chrono::seconds> offset;

  [[nodiscard]] bool has_date() const { return numbers.size() == (month ? 2U : 3U); }
};

// Takes the first token, if it is a number of two digits after exactly this gap.
std::optional<int> take_two_digits(DateTokens& rest, std::string_view gap) {
  if (rest.empty() || !rest[0].number || rest[0].text.size() != 2 || rest[0].gap != gap) return std::nullopt;
  return std::exchange(rest, rest.subspan(1))[0].number;
}

// 9, 905, 2359, 23h59, 23.59, 23:59:01.000
bool take_time(DateTokens& rest, DateFields& fields) {
  const DateToken& first = std::exchange(rest, rest.subspan(1))[0];
  if (first.text.size() > 4 || contains(first.gap, "+") || first.gap.ends_with('-')) return false;
  fields.hour = first.number;
  if (first.text.size() > 2) {
    std::tie(fields.hour, fields.minute) = std::pair(*first.number / 100, *first.number % 100);
  } else if (rest.size() > 1 && rest[0].text == "h") {
    rest = rest.subspan(1);
    fields.minute = take_two_digits(rest, rest[0].gap.empty() ? "" : " ");
    if (fields.minute) fields.second = take_two_digits(rest, ":");
  } else if (!rest.empty() && (rest[0].gap == ":" || rest[0].gap == ".")) {
    const std::string& separator = rest[0].gap;
    fields.minute = take_two_digits(rest, separator);
    fields.second = take_two_digits(rest, separator);
  }
  if (fields.second && !rest.empty() && rest[0].number && (rest[0].gap == "." || rest[0].gap == ","))
    rest = rest.subspan(1);
  return true;
}

// All of `rest` as Z, UTC, GMT+1, -08:00 or +0530.
std::optional<std::chrono::seconds> offset_in(DateTokens rest) {
  const bool named = rest[0].text == "z" || rest[0].text == "utc" || rest[0].text == "gmt";
  if (named) rest = rest.subspan(1);
  if (rest.empty()) return 0s;
  const DateToken& first = std::exchange(rest, rest.subspan(1))[0];
  const std::string_view sign = trim(first.gap);
  const std::size_t digits = first.text.size();
  if (!first.number || (sign != "+" && sign != "-") || !first.gap.ends_with(sign)) return std::nullopt;
  if (digits != 2 && digits != 4 && (digits != 1 || !named)) return std::nullopt;
  const int hours = digits == 4 ? *first.number / 100 : *first.number;
  const int minutes = digits == 4 ? *first.number % 100 : take_two_digits(rest, ":").value_or(0);
  if (!rest.empty() || hours > 14 || minutes > 59) return std::nullopt;
  return (1h * hours + 1min * minutes) * (sign == "-" ? -1 : 1);
}

std::optional<std::chrono::seconds> time_of_day(const DateFields& fields) {
  int hour = fields.hour.value_or(0);
  if (fields.half_day && hour > 12 && (*fields.half_day == 0 || hour > 23)) return std::nullopt;
  if (fields.half_day) hour = hour % 12 + *fields.half_day;
  const int minute = fields.minute.value_or(0);
  const int second = fields.second.value_or(0);
  if (hour > 24 || minute > (hour == 24 ? 0 : 59) || second > 60) return std::nullopt;
  return 1h * hour + 1min * minute + 1s * second;
}

// The Persian and Islamic calendars are in their 1400s, and the Buddhist one is in its 2500s.
bool is_gregorian(int year) { return year >= 1900 && (year < 2540 || year >= 2700); }

// Tries each meaning of each word in turn: "mar" is both Tuesday and March in Spanish.
class DateSearch {
 public:
  DateSearch(DateTokens tokens, const DateWords& words, DateReadings& readings)
      : tokens_(tokens), words_(words), readings_(readings) {}

  void go_on(DateTokens rest, DateFields fields) {
    if (rest.empty()) return finish(fields);
    if (fields.has_date()) {
      if ((fields.hour || !rest[0].number) && (fields.offset = offset_in(rest))) return finish(fields);
    } else if (rest.size() < tokens_.size() && contains(rest[0].gap, ":")) {
      return;
    }
    try_words(rest, fields);
    if (!rest[0].number) return fail(fields.hour ? DateFault::unread_time : DateFault::unknown_word);
    if (!fields.has_date()) {
      fields.numbers.push_back(rest.data());
      return go_on(rest.subspan(1), std::move(fields));
    }
    if (fields.hour || !take_time(rest, fields)) return fail(DateFault::unread_time);
    go_on(rest, std::move(fields));
  }

 private:
  using Role = DateWord::Role;

  void try_words(DateTokens rest, const DateFields& fields) {
    const std::vector<DateWord> meanings = words_.at(rest);
    const auto can_be = [&](Role role) { return std::ranges::find(meanings, role, &DateWord::role) != meanings.end(); };
    const bool follows_number =
        rest.size() < tokens_.size() && std::prev(rest.data())->number && trim(rest[0].gap).empty();
    const bool says_something =
        (can_be(Role::half_day) && fields.has_date()) || (can_be(Role::weekday) && !follows_number);
    const Role idle = fields.hour ? Role::after_time : Role::link;
    for (const DateWord& word : meanings) {
      DateFields next = fields;
      if (word.role == Role::month && !fields.month && !fields.has_date()) {
        next.month = word.value;
      } else if (word.role == Role::weekday && !fields.weekday && !fields.hour) {
        next.weekday = word.value;
      } else if (word.role == Role::half_day && !fields.half_day && fields.has_date()) {
        next.half_day = word.value;
      } else if (says_something || (word.role != idle && (word.role != Role::unit || !follows_number || fields.hour))) {
        continue;
      }
      next.could_be_zone |= fields.has_date() && looks_like_zone(word, rest[0].text);
      go_on(rest.subspan(word.length), std::move(next));
    }
  }

  [[nodiscard]] bool looks_like_zone(const DateWord& word, const std::string& text) const {
    if (word.length > 1 || text.size() > 4 || !std::ranges::all_of(text, is_letter) || text == "am" || text == "pm")
      return false;
    return word.role == Role::half_day || (word.role == Role::weekday && &words_ != &DateWords::common());
  }

  void finish(const DateFields& fields) {
    if (!fields.has_date()) return;
    if (fields.half_day ? !fields.hour : fields.hour && !fields.minute) return fail(DateFault::unread_time);
    if (fields.could_be_zone && !fields.month) return fail(DateFault::unread_time);  // A month would show the language.
    std::vector<const DateToken*> numbers = fields.numbers;
    const bool year_first = numbers.front()->text.size() == 4;
    if (!year_first) std::rotate(numbers.begin(), numbers.end() - 1, numbers.end());
    if (numbers[0]->text.size() != 4 || numbers[1]->text.size() > 2 || numbers.back()->text.size() > 2) return;
    const int year = *numbers[0]->number;
    const int first = *numbers[1]->number;
    const int second = *numbers.back()->number;
    if (fields.month || year_first) return add(fields, year, fields.month.value_or(first), second, {});
    const bool dotted = numbers[2]->gap.starts_with('.');
    add(fields, year, second, first, {.day_first = true, .dotted = dotted});
    add(fields, year, first, second, {.day_first = false, .dotted = dotted});
  }

  void add(const DateFields& fields, int year, int month, int day, DateReading reading) {
    if (!is_gregorian(year)) return fail(DateFault::other_calendar);
    const std::chrono::year_month_day date = std::chrono::year(year) / month / day;
    if (!date.ok()) return fail(DateFault::no_such_day);
    const std::optional<std::chrono::seconds> time = time_of_day(fields);
    if (!time) return fail(DateFault::no_such_time);
    reading.stamp = {std::chrono::sys_days(date).time_since_epoch() + *time, fields.offset, 24h - 1s};
    if (fields.hour) reading.stamp.span = fields.second ? 0s : 59s;
    if (!fields.weekday || std::chrono::weekday(date).c_encoding() == static_cast<unsigned>(*fields.weekday))
      return readings_.found.push_back(reading);
    if (fields.month) readings_.but_for_weekday.push_back(reading);
    fail(DateFault::wrong_weekday);
  }

  void fail(DateFault fault) { readings_.fault = std::max(readings_.fault, fault); }

  DateTokens tokens_;
  const DateWords& words_;
  DateReadings& readings_;
};

}  // namespace

DateReadings date_readings(DateTokens tokens, std::span<const DateWords* const> languages) {
  DateReadings readings;
  if (tokens.size() > most_date_tokens) return readings;
  for (const DateWords* words : languages) DateSearch(tokens, *words, readings).go_on(tokens, {});
  return readings;
}

}  // namespace judge
