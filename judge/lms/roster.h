#pragma once

#include <map>

#include "base/formats/timestamp.h"
#include "lms/sheet.h"

namespace judge {

enum class Platform { plain, canvas, moodle, blackboard, brightspace, gradescope };

// What Moodle's worksheet says of a student's work. Other rosters say nothing.
struct RecordedAttempt {
  bool exists = false;
  std::optional<Timestamp> time;
  std::optional<Timestamp> own_due;  // The student's deadline, where it is not the class's.
  bool is_extension = false;
  bool marked_late = false;
  // The least and the most days late that the status allows. Nothing if Moodle shows no sign of having a deadline.
  std::optional<std::pair<std::int64_t, std::int64_t>> days_late;
  std::optional<Timestamp> graded;
  std::string draft_status;  // The status, if it is not that of work which was handed in.
  std::string unreadable;    // Why a date in the row cannot be read.
};

struct RosterEntry {
  std::string id;
  std::string name;
  Strings aliases;  // Other ids, user names and addresses.
  std::string group;
  std::string section;
  std::string grade;       // The one that the sheet has already.
  bool is_locked = false;  // The platform would take no other grade.
  std::optional<RecordedAttempt> recorded;
  Strings upload_cells;  // Their row of upload.csv, with the grade still to fill in.
};

struct UploadSheet {
  std::vector<Strings> head;  // Empty: there is no upload.csv.
  std::size_t grade_column = 0;
  bool quote_all = false;
  std::optional<std::size_t> comment_column;  // It takes HTML, and holds the comment that the platform has already.
  Platform platform = Platform::plain;
};

// What helps to read a roster, from the download and from the assignment.
struct RosterClues {
  Platform platform = Platform::plain;
  std::set<std::string> ids;    // Of those who handed work in, folded,
  std::set<std::string> names;  // and their names.
  std::string column;           // The title of the grade's column, if one is wanted,
  Place column_place;           // and the line that asks for it.
  std::string locale;
  std::optional<Timestamp> due;
  bool may_lack_column = false;  // The roster is a whole course's, and the assignment names no column.
  bool comments = false;         // The upload is to hold feedback too.
};

// A platform's gradebook export, or any table of students.
struct Roster {
  // Knows it by its shape and by what it shares with the download, in whatever language its headings are.
  static Roster read(const Sheet& sheet, const RosterClues& clues);

  [[nodiscard]] bool has_groups() const {
    return std::ranges::any_of(entries, [](const RosterEntry& entry) { return !entry.group.empty(); });
  }

  fs::path file;
  Platform platform = Platform::plain;
  std::vector<RosterEntry> entries;
  std::string anonymous_name;  // What the platform calls a student under blind marking.
  UploadSheet upload;
  std::optional<double> most_points;  // That the grade's column takes, if the export says.
  Strings notices;
};

// Where a platform keeps each thing, and what its import wants.
struct RosterColumns {
  struct Uploaded {
    std::string heading;
    std::optional<Column> copied;  // Nothing: each row holds `text`.
    std::string text;
  };

  std::vector<Column> ids;    // The first that a row has filled is its id, and the others are aliases.
  std::vector<Column> names;  // Joined by spaces.
  std::optional<Column> group;
  std::optional<Column> grade;
  std::vector<Uploaded> before_grade;  // Empty: the platform takes no upload.
  std::string grade_heading;
  std::vector<Uploaded> after_grade;
  std::optional<std::size_t> comment;  // Which of those takes the feedback.
};

// For the platforms' readers. Throws InputError for a row that has no id, or the id of another.
Roster roster_from(const Table& table, Platform platform, const RosterColumns& columns);
// Those of these headings that the table has, in this order.
std::vector<Column> columns_headed(const Table& table, const Strings& headings);
// The column that `clues` ask for. `titles` has each grade column's title without what the platform adds to it.
// Nothing if there are none; throws InputError if there are some and the one that is meant cannot be told.
std::optional<Column> grade_column(const Table& table, const std::map<Column, std::string>& titles,
                                   const RosterClues& clues);

}  // namespace judge
