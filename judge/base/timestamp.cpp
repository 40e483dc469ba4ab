#include "base/timestamp.h"

#include <cctz/time_zone.h>

#include <regex>

#include "base/error.h"
#include "base/strings.h"
#include "base/units.h"

namespace judge {
namespace {

using std::chrono::seconds;

int number_in(const std::ssub_match& match) { return parse_number<int>(match.str()).value_or(0); }

// English, German, French, Spanish, Italian, Portuguese and Dutch. The last name counts, as "mar" may be a Tuesday.
int month_named_in(const std::string& text) {
  static const Strings months{"jan ene gen jän",
                              "feb fév fev",
                              "mar mär mrz maa mrt",
                              "apr avr abr",
                              "may mai mag mei",
                              "jun juin giu",
                              "jul juil lug",
                              "aug aoû ago",
                              "sep set",
                              "oct okt ott out",
                              "nov",
                              "dec dez déc dic"};
  int found = 0;
  for (const std::string& word : words_of(std::regex_replace(text, std::regex("[-0-9,./]"), " "))) {
    for (std::size_t month = 0; month < months.size(); ++month) {
      if (std::ranges::any_of(words_of(months[month]),
                              [&](const std::string& start) { return word.starts_with(start); }))
        found = static_cast<int>(month) + 1;
    }
  }
  return found;
}

cctz::civil_day read_day(const std::string& text, std::string_view whole) {
  static const std::regex year_first(R"(^\D*(\d{4})[-/.](\d\d?)[-/.](\d\d?)\D*$)");
  static const std::regex year_last(R"(^\D*(\d\d?)([-/.]) ?(\d\d?)[-/.] ?(\d{4})\D*$)");
  static const std::regex worded(R"(^\D*(\d\d?)\D+(\d{4})\D*$)");
  int year = 0;
  int month = 0;
  int day = 0;
  if (std::smatch match; std::regex_match(text, match, year_first)) {
    std::tie(year, month, day) = std::tuple(number_in(match[1]), number_in(match[2]), number_in(match[3]));
  } else if (std::regex_match(text, match, year_last)) {
    std::tie(year, month, day) = std::tuple(number_in(match[4]), number_in(match[3]), number_in(match[1]));
    if (match[2] != "." && day != month && std::max(day, month) <= 12)
      throw InputError(R"("{}" could have the day or the month first; write it as in 2026-03-01 23:59)", whole);
    if (month > 12) std::swap(day, month);
  } else if (std::regex_match(text, match, worded)) {
    std::tie(year, month, day) = std::tuple(number_in(match[2]), month_named_in(text), number_in(match[1]));
  }
  const cctz::civil_day date(year, month, day);
  if (date.month() != month || date.day() != day)
    throw InputError(R"("{}" is not a date; write it as in 2026-03-01 23:59)", whole);
  return date;
}

}  // namespace

std::string Timestamp::text() const {
  const cctz::civil_second time = cctz::civil_second() + clock.count();
  const std::string zone = offset ? fmt::format(" {}{:02}{:02}", *offset < 0s ? '-' : '+',
                                                std::abs(offset->count()) / 3600, std::abs(offset->count()) / 60 % 60)
                                  : "";
  return fmt::format("{}-{:02}-{:02} {:02}:{:02}{}{}", time.year(), time.month(), time.day(), time.hour(),
                     time.minute(), span == 0s ? fmt::format(":{:02}", time.second()) : "", zone);
}

Timestamp parse_timestamp(std::string_view text) {
  // Brightspace writes 1159 PM.
  static const std::regex time_of_day(
      R"((?:^|[\s,t])(\d\d?)(?:[:h](\d\d)(?::(\d\d)(?:\.\d+)?)?|\.?(\d\d)?(?= ?[ap]\.?m))\s*(?:([ap])\.?m\.?|uhr)?\s*(z|utc|gmt)?(?:([-+])(\d\d):?(\d\d)?)?$)");
  constexpr std::size_t longest = 100;
  const std::string plain =
      replace_all(replace_all(lower(trim(text.substr(0, longest))), "\u202f", " "), "\u00a0", " ");
  std::smatch time;
  const bool has_time = std::regex_search(plain, time, time_of_day);
  const std::string date = has_time ? time.prefix().str() : plain;
  if (contains(date, ":"))
    throw InputError(
        R"("{}" has a time that cannot be read; write it as in 2026-03-01 23:59, with a zone as +01:00 or under "timezone")",
        text);
  Timestamp stamp{.clock = seconds(cctz::civil_second(read_day(date, text)) - cctz::civil_second()), .span = 24h - 1s};
  if (!has_time) return stamp;
  const int hour = number_in(time[1]);
  const int minute = number_in(time[2]) + number_in(time[4]);
  if (hour > (time[5].matched ? 12 : 24) || minute > (hour == 24 ? 0 : 59) || number_in(time[3]) > 60)
    throw InputError(R"("{}" has no such time of day; write it as in 2026-03-01 23:59)", text);
  stamp.clock +=
      1h * (time[5].matched ? hour % 12 + (time[5] == "p" ? 12 : 0) : hour) + 1min * minute + 1s * number_in(time[3]);
  stamp.span = time[3].matched ? 0s : 59s;
  if (time[6].matched || time[7].matched)
    stamp.offset = (1h * number_in(time[8]) + 1min * number_in(time[9])) * (time[7] == "-" ? -1 : 1);
  return stamp;
}

bool is_time_zone(const std::string& name) {
  cctz::time_zone zone;
  return !name.starts_with('/') && !contains(name, "..") && cctz::load_time_zone(name, &zone);
}

seconds clock_in(const Timestamp& stamp, const std::string& zone) {
  if (!stamp.offset) return stamp.clock;
  cctz::time_zone loaded;
  cctz::load_time_zone(zone.empty() ? "UTC" : zone, &loaded);
  return seconds(cctz::convert(std::chrono::sys_seconds(stamp.clock - *stamp.offset), loaded) - cctz::civil_second());
}

}  // namespace judge
