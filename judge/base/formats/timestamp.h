#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/text/strings.h"

namespace judge {

// A time as someone wrote it.
struct Timestamp {
  std::chrono::seconds clock{};                // What the clock showed, counted from 1970.
  std::optional<std::chrono::seconds> offset;  // From UTC, if it was stated.
  std::chrono::seconds span{};  // How much longer it lasts: 59 s if it names a minute, a day if it has no time.

  [[nodiscard]] std::string text() const;  // "2026-03-01 23:59"
  friend bool operator==(const Timestamp&, const Timestamp&) = default;
};

class DateWords;
struct DateReadings;

// Such as ru, pt-BR or en_GB.
bool is_locale(const std::string& name);

// What a person typed, such as `due`: a Gregorian date in any language, then perhaps a time and an offset. Every word
// must be understood. `locale` settles what has two readings, such as 03/01/2026. Throws InputError without a place.
Timestamp parse_timestamp(std::string_view text, const std::string& locale = "");

// Reads the dates that one program wrote, such as a roster's column. Here, unlike in a typed date, a named month and
// its day outweigh a weekday that does not fit them.
class DateReader {
 public:
  // The samples narrow down the language and the order of day and month, and `locale` settles what they leave open.
  // Samples that nothing can read, such as "-", are passed over.
  explicit DateReader(const Strings& samples, const std::string& locale = "");

  // Throws InputError, without a place, if the text cannot be read or if the readings that are left disagree.
  [[nodiscard]] Timestamp read(std::string_view text) const;
  // The date with which a sentence ends; words may follow a date that ends as the samples do. Nothing if the sentence
  // holds no year. Throws like `read` if it holds one and no date can be read.
  [[nodiscard]] std::optional<Timestamp> find_in(std::string_view sentence) const;

 private:
  friend Timestamp parse_timestamp(std::string_view text, const std::string& locale);

  [[nodiscard]] Timestamp only_one(const DateReadings& readings, std::string_view text) const;

  std::vector<const DateWords*> languages_;
  std::optional<bool> day_first_;
  bool typed_ = false;
  bool mixed_orders_ = false;
  std::optional<std::size_t> closing_words_;  // How many words follow the last number of a sample.
};

bool is_time_zone(const std::string& name);
// What the clocks of `zone` showed at that moment. With no zone, a stated offset gives UTC.
std::chrono::seconds clock_in(const Timestamp& stamp, const std::string& zone);
// From 1970 in UTC. One with no offset is read by the clocks of `zone`.
std::chrono::seconds utc_of(const Timestamp& stamp, const std::string& zone);
// clock_in for its last second, which is when a deadline ends.
inline std::chrono::seconds end_in(const Timestamp& stamp, const std::string& zone) {
  return clock_in(stamp, zone) + stamp.span;
}

}  // namespace judge
