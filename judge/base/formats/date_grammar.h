#pragma once

#include "base/formats/date_words.h"
#include "base/formats/timestamp.h"

namespace judge {

constexpr std::size_t most_date_tokens = 40;

// From the least telling to the most.
enum class DateFault {
  not_a_date,
  unknown_word,
  unread_time,
  no_such_day,
  no_such_time,
  other_calendar,
  wrong_weekday
};

struct DateReading {
  Timestamp stamp;
  std::optional<bool> day_first;  // What it assumes of two numbers before the year.
  bool dotted = false;            // As in 1.3.2026.
};

struct DateReadings {
  std::vector<DateReading> found;
  std::vector<DateReading> but_for_weekday;  // Dates with a named month, whose weekday is wrong.
  DateFault fault = DateFault::not_a_date;   // Why nothing was found.
};

// Every way in which all of `tokens` make a date, then perhaps a time, then perhaps an offset, in one of `languages`.
DateReadings date_readings(DateTokens tokens, std::span<const DateWords* const> languages);

}  // namespace judge
