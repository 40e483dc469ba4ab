#include "gradebook/gradebook.h"

#include <cmath>

namespace judge {

std::optional<double> StudentRow::total() const {
  double sum = 0;
  for (const Mark& mark : marks) {
    if (!mark.points) return std::nullopt;
    sum += *mark.points;
  }
  return sum;
}

double Gradebook::total_points() const {
  double sum = 0;
  for (const ProblemColumn& problem : problems) sum += problem.points;
  return sum;
}

std::vector<const Result*> Gradebook::results() const {
  std::vector<const Result*> all;
  for (const StudentRow& student : students) {
    for (const Mark& mark : student.marks) {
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
