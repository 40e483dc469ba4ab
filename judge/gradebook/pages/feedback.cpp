#include <cmath>
#include "base/text/unicode.h"
#include "gradebook/pages/pages.h"
#include "gradebook/points.h"
#include "report/html.h"
#include "report/redaction.h"
#include "report/text.h"

namespace judge {
namespace {

std::string out_of(std::optional<double> points, double most) {
  return points ? fmt::format("{} of {} points", points_text(points), points_text(most)) : "not graded yet";
}

std::string signed_points(double points) { return (points < 0 ? "-" : "") + points_text(std::abs(points)); }

// Empty if there is nothing to add.
std::vector<PointsStep> steps_to(const ProblemGrade& mark, double most) {
  std::vector<PointsStep> steps = points_of(mark, most).steps;
  const bool is_untouched = !mark.adjusted && mark.added == 0;
  if (is_untouched && mark.result && (mark.result->tests.empty() || (steps.size() == 1 && mark.result->earned >= 1)))
    steps.clear();
  return steps;
}

}  // namespace

Json student_view(const Gradebook& book, const StudentRow& student, std::optional<Feedback> level) {
  Json view{
      {"title", book.name},
      {"name", student.shown_name()},
      {"heading", fmt::format("{} · {} · {}", book.name, student.id, out_of(student.total(), book.total_points()))}};
  if (!level) view["notes"] = student.notes;
  for (std::size_t i = 0; i < book.problems.size(); ++i) {
    const ProblemGrade& mark = student.marks[i];
    Json problem{{"problem", book.problems[i].name},
                 {"points", out_of(mark.points, book.problems[i].points)},
                 {"remarks", level ? mark.remarks : mark.notes}};
    for (const PointsStep& step : steps_to(mark, book.problems[i].points))
      problem["steps"].push_back({{"what", step.what}, {"amount", signed_points(step.amount)}});
    problem["has_steps"] = problem.contains("steps");
    if (!mark.submitted.empty()) problem["remarks"].push_back("handed in " + mark.submitted);
    if (mark.result)
      problem["result"] = result_view(level ? visible_part(*mark.result, *level) : *mark.result, mark.source.files);
    for (const NamedFile& file : mark.source.files) {
      if (std::ranges::count(mark.comments, file.name, &LineNote::file) > 0)
        problem["commented"].push_back({{"file", file.name}, {"html", listing_html(file, mark.comments)}});
    }
    view["problems"].push_back(std::move(problem));
  }
  for (std::size_t i = 0; i < book.items.size(); ++i) {
    const HandMark& item = student.items[i];
    view["problems"].push_back({{"problem", book.items[i].name},
                                {"points", out_of(item.points, book.items[i].points)},
                                {"remarks", item.comment.empty() ? Strings{} : Strings{item.comment}}});
  }
  return view;
}

std::string feedback_html(const Gradebook& book, const StudentRow& student) {
  return render_page("feedback", student_view(book, student, book.feedback));
}

std::string mark_text(const ProblemGrade& mark, double most, Feedback level) {
  std::string text;
  for (const std::string& remark : mark.remarks) text += "Note: " + printable(remark) + "\n";
  for (const LineNote& comment : mark.comments) {
    const auto file = std::ranges::find(mark.source.files, comment.file, &NamedFile::name);
    const std::vector<std::string_view> lines =
        lines_of(file == mark.source.files.end() ? std::string_view() : file->content);
    text += printable(fmt::format("{}:{}: {}\n", comment.file, comment.line, comment.text));
    if (comment.line - 1 < lines.size()) text += printable(fmt::format("  | {}\n", trim(lines[comment.line - 1])));
  }
  if (mark.result) text += result_text(visible_part(*mark.result, level), {});
  std::vector<Strings> rows;
  for (const PointsStep& step : steps_to(mark, most))
    rows.push_back({printable_line(step.what), signed_points(step.amount)});
  return rows.empty() ? text : text + "\nHow the points add up:\n" + table(rows, "lr");
}

std::string feedback_text(const Gradebook& book, const StudentRow& student) {
  std::string text = printable_line(fmt::format("{}, {}: {}", book.name, student.shown_name(),
                                                out_of(student.total(), book.total_points()))) +
                     "\n";
  for (std::size_t i = 0; i < book.problems.size(); ++i) {
    text += fmt::format("\n== {}: {} ==\n{}", printable_line(book.problems[i].name),
                        out_of(student.marks[i].points, book.problems[i].points),
                        mark_text(student.marks[i], book.problems[i].points, book.feedback));
  }
  for (std::size_t i = 0; i < book.items.size(); ++i) {
    text += fmt::format("\n== {}: {} ==\n{}", printable_line(book.items[i].name),
                        out_of(student.items[i].points, book.items[i].points), indented(student.items[i].comment, ""));
  }
  return text;
}

}  // namespace judge
