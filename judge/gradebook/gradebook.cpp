#include "gradebook/gradebook.h"

#include <cmath>

namespace judge {

std::vector<std::optional<double>> StudentRow::points() const {
  std::vector<std::optional<double>> all;
  all.reserve(marks.size() + items.size());
  for (const ProblemGrade& mark : marks) all.push_back(mark.points);
  for (const HandMark& item : items) all.push_back(item.points);
  return all;
}

std::optional<double> StudentRow::total() const {
  double sum = 0;
  for (const std::optional<double>& part : points()) {
    if (!part) return std::nullopt;
    sum += *part;
  }
  return sum;
}

std::vector<ProblemColumn> Gradebook::columns() const {
  std::vector<ProblemColumn> all = problems;
  append(all, items);
  return all;
}

double Gradebook::total_points() const {
  double sum = 0;
  for (const ProblemColumn& column : columns()) sum += column.points;
  return sum;
}

bool Gradebook::has_feedback_zip() const {
  return std::ranges::any_of(students, [](const StudentRow& student) { return !student.feedback_name.empty(); });
}

std::vector<const Result*> Gradebook::results() const {
  std::vector<const Result*> all;
  for (const StudentRow& student : students) {
    for (const ProblemGrade& mark : student.marks) {
      if (mark.result) all.push_back(&*mark.result);
    }
  }
  return all;
}

std::vector<Attention> Gradebook::all_attention() const {
  std::vector<Attention> all = attention;
  for (const StudentRow& student : students) append(all, student.attention);
  std::stable_partition(all.begin(), all.end(),
                        [](const Attention& item) { return !item.file.empty() || item.student.empty(); });
  return all;
}

bool Gradebook::has_judge_error() const { return std::ranges::count(results(), Verdict::JE, &Result::verdict) > 0; }

std::string Gradebook::notes_of(const StudentRow& student) const {
  Strings notes = student.notes;
  for (std::size_t i = 0; i < problems.size(); ++i) {
    if (!student.marks[i].notes.empty())
      notes.push_back((problems.size() > 1 ? problems[i].id + ": " : "") + join(student.marks[i].notes, ", "));
  }
  return join(notes, "; ");
}

std::string points_text(std::optional<double> points) {
  constexpr double nudge = 1e-7;  // So that a half which binary cannot hold, such as 1.005, still rounds up.
  return points ? decimal(std::round(*points * 100 + nudge) / 100) : "";
}

std::optional<double> rounded(std::optional<double> points) { return parse_number<double>(points_text(points)); }

}  // namespace judge
