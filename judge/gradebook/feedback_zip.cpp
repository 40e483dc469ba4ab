#include "gradebook/feedback_zip.h"

#include "base/formats/archive.h"
#include "base/os/temp.h"
#include "gradebook/pages/pages.h"

namespace judge {
namespace {

using Members = std::vector<const StudentRow*>;

// What the tests made of the work, without anybody's own lateness, marks or comments.
StudentRow without_personal_parts(const Gradebook& book, StudentRow row) {
  for (std::size_t i = 0; i < row.marks.size(); ++i) {
    ProblemGrade& mark = row.marks[i];
    const double points = mark.result ? mark.result->score * book.problems[i].points : 0;
    mark = {.source = mark.source,
            .remarks = {"This is the result of the team's work. Your own grade may differ."},
            .result = mark.result,
            .points = points};
  }
  std::ranges::fill(row.items, HandMark{});
  return row;
}

// Every member gets the one file, so it holds only what is true of each. Nothing if they have no work in common.
std::optional<StudentRow> row_of_team(const Gradebook& book, const Members& members) {
  for (const bool is_whole : {true, false}) {
    const auto as_team = [&](const StudentRow* member) {
      StudentRow row = *member;
      row.id = row.name = member->team;
      return is_whole ? row : without_personal_parts(book, row);
    };
    const std::string first = feedback_html(book, as_team(members.front()));
    const auto agrees = [&](const StudentRow* member) {
      return (!is_whole || !member->feedback_name.empty()) && feedback_html(book, as_team(member)) == first;
    };
    if (std::ranges::all_of(members, agrees)) return as_team(members.front());
  }
  return std::nullopt;
}

void write_entry(const Gradebook& book, const StudentRow& student, const fs::path& path) {
  if (lower_extension(path) != ".zip")
    return write_file(
        path, path.native().ends_with("feedback.html") ? feedback_html(book, student) : feedback_text(book, student));
  // Canvas shows it under the name of the student's own file, so it must open as that would.
  const TempDir inner;
  write_file(inner / "feedback.txt", feedback_text(book, student));
  publish_zip(inner.path(), path);
}

}  // namespace

void write_feedback_zip(const Gradebook& book, const fs::path& zip) {
  const TempDir folder;
  std::map<std::string, Members> teams;
  for (const StudentRow& student : book.students) {
    if (!student.team.empty()) teams[student.team].push_back(&student);
  }
  for (const StudentRow& student : book.students) {
    if (student.feedback_name.empty()) continue;
    if (student.team.empty()) write_entry(book, student, folder / student.feedback_name);
    if (const auto team = teams.extract(student.team)) {
      if (const auto row = row_of_team(book, team.mapped())) write_entry(book, *row, folder / student.feedback_name);
    }
  }
  publish_zip(folder.path(), zip);
}

}  // namespace judge
