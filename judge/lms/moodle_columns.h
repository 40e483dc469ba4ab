#pragma once

#include "lms/roster.h"

namespace judge {

// The columns of Moodle's offline grading worksheet. Its headings are in the teacher's language, so they are found by
// their order and their cells:
//
//   identifier, [name, user fields], status, [opens, due, cut-off], [team], [marker], grade, maximum or scale, ...,
//   last modified (submission), ..., last modified (grade), [comments]
struct MoodleColumns {
  // Nothing if the table is no worksheet.
  static std::optional<MoodleColumns> find(const Table& table, const RosterClues& clues);

  Column identifier = 0;
  std::optional<Column> name;
  std::vector<Column> logins;
  std::optional<Column> status;
  std::optional<Column> due;
  std::optional<Column> team;
  std::optional<Column> grade;
  std::optional<Column> most;        // The maximum grade, or the scale.
  std::optional<Column> changeable;  // "Grade can be changed"
  std::optional<Column> submitted;
  std::optional<Column> graded;
};

// "Participant " and "7001", in any language. Both are empty if the cell is not of that kind.
std::pair<std::string, std::string> participant_in(const std::string& cell);
// Whether the text has a number of four digits that could be a year, in any calendar.
bool has_year(const std::string& text);

}  // namespace judge
