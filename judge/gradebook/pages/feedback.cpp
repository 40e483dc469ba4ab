#include "base/text/unicode.h"
#include "gradebook/pages/pages.h"
#include "report/html.h"
#include "report/redaction.h"
#include "report/text.h"

namespace judge {
namespace {

std::string out_of(std::optional<double> points, double most) {
  return points ? fmt::format("{} of {} points", points_text(points), points_text(most)) : "not graded yet";
}

}  // namespace

Json student_view(const Gradebook& book, const StudentRow& student, std::optional<Feedback> level) {
  Json view{
      {"title", book.name},
      {"name", student.shown_name()},
      {"heading", fmt::format("{} · {} · {}", book.name, student.id, out_of(student.total(), book.total_points()))}};
  if (!level) view["notes"] = student.notes;
  for (std::size_t i = 0; i < book.problems.size(); ++i) {
    const Mark& mark = student.marks[i];
    Json problem{{"problem", book.problems[i].name},
                 {"points", out_of(mark.points, book.problems[i].points)},
                 {"remarks", mark.notes}};
    if (!mark.submitted.empty()) problem["remarks"].push_back("handed in " + mark.submitted);
    if (mark.result)
      problem["result"] = result_view(level ? visible_part(*mark.result, *level) : *mark.result, mark.source.files);
    view["problems"].push_back(std::move(problem));
  }
  return view;
}

std::string feedback_html(const Gradebook& book, const StudentRow& student) {
  return render_page("feedback", student_view(book, student, book.feedback));
}

std::string mark_text(const Mark& mark, Feedback level) {
  const std::string notes = mark.notes.empty() ? "" : "Note: " + printable_line(join(mark.notes, ", ")) + "\n";
  return notes + (mark.result ? result_text(visible_part(*mark.result, level), {}) : "");
}

std::string feedback_text(const Gradebook& book, const StudentRow& student) {
  std::string text = printable_line(fmt::format("{}, {}: {}", book.name, student.shown_name(),
                                                out_of(student.total(), book.total_points()))) +
                     "\n";
  for (std::size_t i = 0; i < book.problems.size(); ++i) {
    text += fmt::format("\n== {}: {} ==\n{}", printable_line(book.problems[i].name),
                        out_of(student.marks[i].points, book.problems[i].points),
                        mark_text(student.marks[i], book.feedback));
  }
  return text;
}

}  // namespace judge
