#pragma once

#include "base/csv.h"
#include "base/unicode.h"

namespace judge {

enum class Platform { plain, canvas, moodle, blackboard, brightspace, gradescope };
std::string_view name_of(Platform platform);

struct RosterEntry {
  std::string id;
  std::string name;
  Strings aliases;  // Other ids, user names and addresses.
  std::string group;
  std::string submitted;  // Moodle's worksheet has the time and the late mark.
  bool marked_late = false;
  CsvRow row;
};

// A platform's gradebook export, or a table with the columns id and name.
struct Roster {
  static Roster load(const fs::path& file);

  // The column with one of these headings, however it is spaced or capitalised.
  [[nodiscard]] std::optional<std::size_t> column(const Strings& headings) const;

  // The heading of a column, with any full-width brackets made plain.
  [[nodiscard]] std::string heading(std::size_t index) const { return normalised(header.cell(index)); }
  // Moodle's "Participant 7001". It comes first unless the sheet has been rearranged.
  [[nodiscard]] std::size_t identifier_column() const { return column({"identifier"}).value_or(0); }

  fs::path file;
  Platform platform = Platform::plain;
  CsvRow header;
  CsvRow points_possible;  // Canvas's.
  std::vector<RosterEntry> entries;
};

}  // namespace judge
