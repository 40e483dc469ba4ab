#include "gradebook/upload.h"

#include "base/formats/yaml_writer.h"
#include "base/text/unicode.h"
#include "gradebook/comment_cell.h"
#include "gradebook/pages/pages.h"

namespace judge {
namespace {

bool lacks_work(const ProblemGrade& mark) { return !mark.has_work() && !mark.adjusted && mark.added == 0; }

// Not "N/A", "-" or "Needs Grading", but a letter is.
bool is_lowered(const std::string& standing, double total) {
  const std::optional<double> points = number_in(standing);
  return points ? *points > rounded(total) : !standing.empty() && standing.size() <= 2 && standing != "-";
}

void ask_before_lowering(StudentRow& student, const Gradebook& book, bool has_row) {
  const std::string& standing = student.standing_grade;
  const std::optional<double> total = student.total();
  if (!total || !is_lowered(standing, *total)) return;
  if (const auto lacking = std::ranges::find_if(student.marks, lacks_work); lacking != student.marks.end()) {
    const std::string& problem = book.problems[static_cast<std::size_t>(lacking - student.marks.begin())].id;
    return student.attention.push_back(
        {"", student.id,
         fmt::format("the gradebook has {}, and they would fall to {} with no work here for {}", standing,
                     points_text(total), problem),
         suggest_points(student.id, {problem}, 0, "or as many as they earned"), false, Attention::Kind::upload});
  }
  const bool is_teachers_word =
      std::ranges::any_of(student.marks, [](const ProblemGrade& mark) { return mark.adjusted.has_value(); });
  if (!has_row || student.may_lower_grade || is_teachers_word || !number_in(standing)) return;
  const std::optional<std::size_t> comment = book.upload.comment_column;
  if (comment && total_in_feedback(student.upload_cells.at(*comment)) == number_in(standing)) return;  // We gave it.
  student.attention.push_back(
      {"", student.id,
       fmt::format("the gradebook has {}, which may have been given for this work, and they would fall to {}", standing,
                   points_text(total)),
       suggest_points(student.id, {book.problems.front().id}, student.marks.front().points.value_or(0),
                      R"(to lower it; "overwrite: true" lets any grade fall)"),
       false, Attention::Kind::upload});
}

// Points that the teacher stated may differ from the column's on purpose, as with extra credit. The default cannot.
bool fits_column(Gradebook& book, const Assignment& assignment, const Roster& roster) {
  const std::optional<double> most = roster.most_points;
  if (!most || points_text(most) == points_text(assignment.total_points())) return true;
  const bool is_stated = std::ranges::any_of(assignment.problems, &AssignedProblem::states_points);
  double by_hand = 0;
  for (const MarkedItem& item : assignment.items) by_hand += item.points;
  std::vector<YamlOut> problems;
  for (std::size_t i = 0; i < assignment.problems.size(); ++i) {
    const Yaml& entry = assignment.file["problems"].items()[i];
    const double share = assignment.problems[i].points / std::max(assignment.total_points() - by_hand, 1e-9);
    problems.push_back((entry.is_map() ? YamlOut(entry) : YamlOut().set("path", entry))
                           .set("points", share * std::max(*most - by_hand, 0.0)));
  }
  book.attention.push_back(
      {.reason = fmt::format(
           R"(the problems add up to {} points, but the column "{}" is out of {}; make them agree before you upload{})",
           points_text(assignment.total_points()), roster.upload.head.front()[roster.upload.grade_column],
           points_text(most), is_stated ? "" : " (there is no upload.csv until the points are stated)"),
       .suggestion = YamlOut().set("problems", YamlOut::list(problems).comment("in place of the present list")).text(2),
       .kind = Attention::Kind::upload});
  return is_stated;
}

}  // namespace

void open_upload(Gradebook& book, const Assignment& assignment, const Intake& intake) {
  if (intake.roster == nullptr || intake.roster->upload.head.empty()) return;
  if (intake.is_mostly_unmatched) {
    book.notices.emplace_back(
        "there is no upload.csv, as most of the roster has no work while other work matches nobody on it; check that "
        "the "
        "roster and the download are of the same class and assignment, or settle that work");
  }
  if (fits_column(book, assignment, *intake.roster) && !intake.is_mostly_unmatched) book.upload = intake.roster->upload;
  if (assignment.comments && !book.upload.head.empty() && !book.upload.comment_column) {
    book.notices.emplace_back(
        intake.roster->platform == Platform::moodle
            ? R"(upload.csv has no comments; turn on "Feedback comments" in Moodle, and download the worksheet again)"
            : "upload.csv has no comments, as this platform's import takes none; use feedback.zip");
  }
}

void settle_upload(StudentRow& student, const Gradebook& book) {
  const std::string& standing = student.standing_grade;
  const bool is_excused = has(Strings{"ex", "excused", "exempt"}, lower(standing));
  const bool is_absent = std::ranges::all_of(student.marks, lacks_work) &&
                         std::ranges::none_of(student.items, [](const HandMark& item) { return item.points > 0; });
  const std::size_t notes = student.notes.size();
  const bool has_row = !student.upload_cells.empty() && !book.upload.head.empty();
  if (!is_absent && !is_excused && !student.is_locked) ask_before_lowering(student, book, has_row);
  if (student.is_locked) student.notes.emplace_back("their grade is locked in the gradebook, so not in upload.csv");
  if (has_row && student.running_extension && std::ranges::any_of(student.marks, lacks_work))
    student.notes.push_back(
        fmt::format("their extension runs until {}, so not in upload.csv", student.running_extension->text()));
  if (!student.attention.empty())
    student.notes.emplace_back(has_row ? "needs attention, so not in upload.csv" : "needs attention");
  if (is_excused) student.notes.emplace_back("excused in the gradebook, so not in upload.csv");
  if (!is_excused && is_absent && !standing.empty() && standing != "-")
    student.notes.push_back(
        fmt::format(R"(the gradebook has "{}" and there is no work here, so not in upload.csv)", standing));
  if (student.notes.size() > notes) student.upload_cells.clear();
  if (student.notes.size() > notes || !student.total()) student.feedback_name.clear();
}

// A student with no grade has no row either, since a blank cell would erase the grade that they have.
std::string upload_csv(const Gradebook& book) {
  std::string text;
  for (const Strings& row : book.upload.head) text += csv_line(row, book.upload.quote_all);
  for (const StudentRow& student : book.students) {
    if (student.upload_cells.empty() || !student.total()) continue;
    Strings row = student.upload_cells;
    row.at(book.upload.grade_column) = points_text(student.total());
    if (const std::optional<std::size_t> column = book.upload.comment_column)
      row.at(*column) = with_feedback(row.at(*column), book.upload.platform, feedback_text(book, student));
    text += csv_line(row, book.upload.quote_all);
  }
  return text;
}

}  // namespace judge
