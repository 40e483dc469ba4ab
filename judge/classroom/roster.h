#pragma once

#include "classroom/csv.h"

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

  fs::path file;
  Platform platform = Platform::plain;
  CsvRow header;
  CsvRow points_possible;  // Canvas's.
  std::vector<RosterEntry> entries;
};

}  // namespace judge
