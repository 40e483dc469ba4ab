#include "intake/marks_sheet.h"

#include <cmath>

#include "base/text/unicode.h"
#include "lms/sheet.h"

namespace judge {
namespace {

constexpr std::size_t most_rows_above_the_header = 20;

const Strings student_headings{"student", "student id", "id", "username", "login", "email", "name"};
const Strings comment_headings{"comment", "comments", "feedback", "remark", "remarks"};

class MarksReader {
 public:
  MarksReader(const Assignment& assignment, const StudentMatcher& matcher)
      : assignment_(assignment), matcher_(matcher) {
    for (const MarkedItem& item : assignment.items) targets_.push_back(item);
    for (const AssignedProblem& assigned : assignment.problems)
      targets_.push_back({assigned.problem.id, assigned.points});
    for (Student student = 0; student < matcher.people().size(); ++student)
      by_name_[words_of(case_folded(matcher.people()[student].name))].push_back(student);
  }

  // Returns whether the table has the header of a sheet of marks.
  bool read(const Table& table) {
    const std::optional<Column> student = table.column(student_headings);
    const std::optional<Column> item = table.column({"item", "problem", "criterion"});
    const std::optional<Column> points = table.column({"points", "mark", "marks", "score", "grade"});
    const std::vector<Column> wide =
        table.columns_where([&](Column column) { return target_headed(table.heading(column)).has_value(); });
    const bool has_one_item = !item && points && wide.empty() && assignment_.items.size() == 1;
    if (!student || (!(item && points) && wide.empty() && !has_one_item)) return false;
    const std::optional<Column> comment = table.column(comment_headings);
    for (const CsvRow& row : table.rows) {
      place_ = {table.file, row.line};
      if (row.cells == table.header.cells) continue;  // Two assistants' sheets, one after the other.
      require_width(row, table);
      const Student who = student_called(row.cell(student));
      if (has_one_item || (item && points))
        add(who, has_one_item ? 0 : target_called(row.cell(item)), row.cell(points), row.cell(comment));
      for (const Column column : item&& points ? std::vector<Column>{} : wide) {
        const std::size_t target = *target_headed(table.heading(column));
        const std::optional<Column> own = table.column({targets_[target].name + " comment"});
        add(who, target, row.cell(column), row.cell(own || column != wide.back() ? own : comment));
      }
    }
    return true;
  }

  std::map<Student, HandMarks> marks;

 private:
  void require_width(const CsvRow& row, const Table& table) const {
    for (Column column = table.header.cells.size(); column < row.cells.size(); ++column) {
      if (!row.cell(column).empty())
        throw InputError(place_, "this row has more cells than the header",
                         "put quotes around a comment or a number that holds the separator");
    }
  }

  [[nodiscard]] Student student_called(const std::string& cell) const {
    if (cell.empty()) throw InputError(place_, "this row names no student", "fill it in or remove the row");
    if (const std::optional<Student> student = matcher_.find(bare_id(cell))) return *student;
    const auto named = by_name_.find(words_of(case_folded(cell)));
    if (named != by_name_.end() && named->second.size() == 1) return named->second.front();
    Strings ids;
    for (const StudentMatcher::Person& person : matcher_.people()) ids.push_back(person.id);
    const std::optional<std::string> meant = nearest(cell, ids);
    throw InputError(
        place_, {R"({} "{}")", named == by_name_.end() ? "there is no student" : "several students are called", cell},
        meant ? fmt::format(R"(did you mean "{}"?)", *meant) : "use an id from the first column of grades.csv");
  }

  // "style", or "Style (10)".
  [[nodiscard]] std::optional<std::size_t> target_headed(const std::string& heading) const {
    for (const std::string& name : {heading, heading.substr(0, heading.find_first_of("(/["))}) {
      for (std::size_t i = 0; i < targets_.size(); ++i) {
        if (!name.empty() && folded(name) == folded(targets_[i].name)) return i;
      }
    }
    return std::nullopt;
  }

  [[nodiscard]] std::size_t target_called(const std::string& cell) const {
    if (const std::optional<std::size_t> target = target_headed(cell)) return *target;
    Strings names;
    for (const MarkedItem& target : targets_) names.push_back(target.name);
    throw InputError(place_, {R"(there is no item "{}")", cell}, suggestion(cell, names));
  }

  void add(Student student, std::size_t target, const std::string& cell, const std::string& comment) {
    const bool is_problem = target >= assignment_.items.size();
    const bool is_blank = cell.empty() || cell == "-";
    if (is_blank && comment.empty()) return;
    HandMark& mark =
        is_problem ? marks[student].problems[target - assignment_.items.size()] : marks[student].items[target];
    if (!comment.empty()) mark.comment += (mark.comment.empty() ? "" : "\n") + comment;
    if (is_blank) return;
    const auto [earlier, is_new] = lines_.emplace(std::pair(student, target), place_.line);
    if (!is_new)
      throw InputError(place_,
                       {R"({} has a mark for "{}" on line {} too)", matcher_.people()[student].id,
                        targets_[target].name, earlier->second},
                       "keep one");
    mark.points = mark_in(cell, targets_[target], is_problem, place_);
  }

  const Assignment& assignment_;
  const StudentMatcher& matcher_;
  std::vector<MarkedItem> targets_;  // The items, and then the problems.
  std::map<Strings, std::vector<Student>> by_name_;
  std::map<std::pair<Student, std::size_t>, std::int64_t> lines_;
  Place place_;
};

}  // namespace

double mark_in(const std::string& cell, const MarkedItem& target, bool may_subtract, const Place& place) {
  const std::string text = replace_all(replace_all(normalised(cell), "−", "-"), ",", ".");
  const std::vector<std::string_view> parts = split(text, '/');
  const std::optional<double> points = parse_number<double>(trim(parts.front()));
  if (!points || !std::isfinite(*points) || parts.size() > 2 ||
      (parts.size() == 2 && parse_number<double>(trim(parts.back())) != target.points))
    throw InputError(place, {R"("{}" is not a mark out of {})", cell, decimal(target.points)},
                     "write a number, as in 7.5");
  if (*points > target.points || *points < (may_subtract ? -target.points : 0))
    throw InputError(
        place, {R"({} is outside the range of "{}", which is worth {})", cell, target.name, decimal(target.points)},
        "correct the mark");
  return *points;
}

std::map<Student, HandMarks> read_marks(const Assignment& assignment, const StudentMatcher& matcher) {
  if (assignment.marks.empty()) return {};
  const Sheet sheet = Sheet::load(assignment.marks, assignment.encoding);
  MarksReader reader(assignment, matcher);
  for (std::size_t i = 0; i < std::min(sheet.rows.size(), most_rows_above_the_header); ++i) {
    if (reader.read({sheet.file, sheet.rows[i], std::span(sheet.rows).subspan(i + 1)})) return std::move(reader.marks);
  }
  if (sheet.fault) throw InputError(*sheet.fault);
  if (sheet.rows.empty()) return {};
  throw InputError({sheet.file, sheet.rows.front().line}, "no header row is recognised",
                   "start it with student,item,points,comment");
}

}  // namespace judge
