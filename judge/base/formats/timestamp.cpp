#include "base/formats/timestamp.h"

#include <cctz/time_zone.h>

#include "base/error.h"
#include "base/formats/date_grammar.h"
#include "base/text/unicode.h"
#include "base/units.h"

namespace judge {
namespace {

using std::chrono::seconds;
using Languages = std::vector<const DateWords*>;
using DateSamples = std::vector<std::vector<DateToken>>;

bool holds_year(DateTokens tokens) {
  return std::ranges::any_of(tokens, [](const DateToken& token) { return token.number && token.text.size() == 4; });
}

std::size_t words_after_numbers(DateTokens tokens) {
  const auto last = std::find_if(tokens.rbegin(), tokens.rend(), [](const DateToken& token) { return token.number; });
  return static_cast<std::size_t>(last - tokens.rbegin());
}

bool can_read(const DateWords* language, DateTokens tokens) {
  const DateReadings readings = date_readings(tokens, {&language, 1});
  return !readings.found.empty() || !readings.but_for_weekday.empty();
}

// The languages that read every sample that any can read; all of them if the samples are in several.
Languages narrowed_by(const DateSamples& samples, const Languages& all) {
  Languages left = all;
  for (const auto& sample : samples) {
    const auto reads = [&](const DateWords* language) { return can_read(language, sample); };
    Languages fitting;
    std::ranges::copy_if(left, std::back_inserter(fitting), reads);
    if (!fitting.empty()) {
      left = std::move(fitting);
    } else if (left.size() < all.size() && std::ranges::any_of(all, reads)) {
      return all;
    }
  }
  return left;
}

// Loading every language takes a tenth of a second or more, so it comes last.
Languages languages_of(const DateSamples& samples, const std::string& locale) {
  const DateWords* first = locale.empty() ? &DateWords::neutral() : &DateWords::of(locale);
  const auto reads_all = [&](const DateWords* language) {
    return std::ranges::all_of(samples, [&](const auto& sample) { return can_read(language, sample); });
  };
  if (reads_all(first)) return {first};
  if (locale.empty() && reads_all(&DateWords::common())) return {&DateWords::common()};
  Languages all{first};
  append(all, DateWords::all());
  Languages left = narrowed_by(samples, all);
  if (left.size() < all.size() && (left.front() == first || left.front() == &DateWords::common())) left.resize(1);
  return left;
}

bool knows_the_words(const DateReadings& readings) {
  return !readings.found.empty() || readings.fault >= DateFault::no_such_day;
}

// Gives `attempt` these languages, and more of them until one knows the words.
template <typename Attempt>
DateReadings widening(const Languages& languages, Attempt attempt) {
  DateReadings readings = attempt(languages);
  if (!knows_the_words(readings)) readings = attempt(Languages{&DateWords::common()});
  return knows_the_words(readings) ? readings : attempt(DateWords::all());
}

std::string_view complaint_about(DateFault fault) {
  switch (fault) {
    case DateFault::unknown_word:
      return "is not a date, or has a word that cannot be read; write it as in 2026-03-01 23:59";
    case DateFault::unread_time:
      return R"(has a time that cannot be read; write it as in 2026-03-01 23:59, with a zone as +01:00 or under "timezone")";
    case DateFault::no_such_time: return "has no such time of day; write it as in 2026-03-01 23:59";
    case DateFault::other_calendar: return "is not in the Gregorian calendar; write it as in 2026-03-01 23:59";
    case DateFault::wrong_weekday: return "names a weekday on which that date does not fall; correct one of them";
    default: return "is not a date; write it as in 2026-03-01 23:59";
  }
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

Timestamp parse_timestamp(std::string_view text, const std::string& locale) {
  DateReader reader({std::string(text)}, locale);
  reader.typed_ = true;
  return reader.read(text);
}

DateReader::DateReader(const Strings& samples, const std::string& locale) {
  DateSamples dated;
  for (const std::string& sample : std::set(samples.begin(), samples.end())) {
    if (std::vector<DateToken> tokens = date_tokens(sample); holds_year(tokens)) dated.push_back(std::move(tokens));
  }
  languages_ = languages_of(dated, locale);
  std::set<bool> proven_orders;
  for (const auto& sample : dated) {
    const std::vector<DateReading> found = date_readings(sample, languages_).found;
    if (found.empty()) continue;
    closing_words_ = std::max(closing_words_.value_or(0), words_after_numbers(sample));
    const std::optional<bool> order = found.front().day_first;
    if (order && std::ranges::all_of(found, [&](const DateReading& reading) { return reading.day_first == order; }))
      proven_orders.insert(*order);
  }
  mixed_orders_ = proven_orders.size() > 1;
  if (proven_orders.size() == 1) {
    day_first_ = *proven_orders.begin();
  } else if (!locale.empty()) {
    day_first_ = writes_day_first(locale);
  }
}

Timestamp DateReader::read(std::string_view text) const {
  const std::vector<DateToken> tokens = date_tokens(text);
  if (!holds_year(tokens)) return only_one({}, text);
  return only_one(widening(languages_, [&](const Languages& languages) { return date_readings(tokens, languages); }),
                  text);
}

std::optional<Timestamp> DateReader::find_in(std::string_view sentence) const {
  const std::vector<DateToken> tokens = date_tokens(sentence);
  if (!holds_year(tokens)) return std::nullopt;
  const DateTokens tail = DateTokens(tokens).last(std::min(tokens.size(), most_date_tokens));
  const std::size_t closing = words_after_numbers(tail);
  const std::size_t spare = closing - std::min(closing, closing_words_.value_or(closing));
  const auto longest_date = [&](const Languages& languages) {
    for (std::size_t end = tail.size(); end + spare >= tail.size() && end > 0; --end) {
      for (std::size_t start = 0; start < end; ++start) {
        DateReadings readings = date_readings(tail.subspan(start, end - start), languages);
        if (knows_the_words(readings)) return readings;
      }
    }
    return DateReadings{.fault = DateFault::unknown_word};
  };
  // With no language, the weekday would pass for a word of the sentence.
  const bool no_language = languages_ == Languages{&DateWords::neutral()};
  return only_one(widening(no_language ? Languages{&DateWords::common()} : languages_, longest_date), sentence);
}

Timestamp DateReader::only_one(const DateReadings& readings, std::string_view text) const {
  const std::string shown = clipped(text, 200);
  std::vector<DateReading> left = readings.found.empty() && !typed_ ? readings.but_for_weekday : readings.found;
  if (left.empty()) throw InputError(nowhere, {R"("{}" {})", shown, complaint_about(readings.fault)});
  if (day_first_) std::erase_if(left, [&](const DateReading& reading) { return reading.day_first == !*day_first_; });
  if (left.empty())
    throw InputError(nowhere, {R"("{}" has its day and month in the other order)", shown},
                     "write it as in 2026-03-01 23:59");
  const auto other =
      std::ranges::find_if(left, [&](const DateReading& reading) { return reading.stamp != left[0].stamp; });
  if (other == left.end()) return left[0].stamp;
  const bool by_order = left[0].day_first == true && other->day_first == false;
  if (by_order && left[0].dotted && !mixed_orders_) return left[0].stamp;
  throw InputError(
      nowhere,
      {R"("{}" {})", shown,
       by_order ? "could have the day or the month first"
                : fmt::format("could be {} or {}", left[0].stamp.text(), other->stamp.text())},
      {R"(add `locale`, as in "locale: {}", or write it as in 2026-03-01 23:59)", by_order ? "en-GB" : "pl"});
}

// Zones come from cctz, which reads the system's tzdata. ICU has a copy of its own that updates do not reach.
bool is_time_zone(const std::string& name) {
  cctz::time_zone zone;
  return !name.starts_with('/') && !contains(name, "..") && cctz::load_time_zone(name, &zone);
}

seconds utc_of(const Timestamp& stamp, const std::string& zone) {
  if (stamp.offset) return stamp.clock - *stamp.offset;
  cctz::time_zone loaded;
  cctz::load_time_zone(zone.empty() ? "UTC" : zone, &loaded);
  return cctz::convert(cctz::civil_second() + stamp.clock.count(), loaded).time_since_epoch();
}

seconds clock_in(const Timestamp& stamp, const std::string& zone) {
  if (!stamp.offset) return stamp.clock;
  cctz::time_zone loaded;
  cctz::load_time_zone(zone.empty() ? "UTC" : zone, &loaded);
  return seconds(cctz::convert(std::chrono::sys_seconds(stamp.clock - *stamp.offset), loaded) - cctz::civil_second());
}

}  // namespace judge
