#include "gradebook/term_book.h"

#include "base/formats/csv.h"
#include "intake/ownership.h"

namespace judge {
namespace {

bool has_passed(const std::optional<Timestamp>& time, const Assignment& assignment) {
  if (!time) return true;
  const auto now = std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now().time_since_epoch());
  return utc_of({time->clock + time->span, time->offset}, assignment.timezone) < now;
}

}  // namespace

void TermBook::add(const Assignment& assignment, const std::vector<Entry>& entries) {
  const auto column = static_cast<std::size_t>(std::ranges::find(rules.order, assignment.id) - rules.order.begin());
  if (column == columns.size()) return;  // The course's file has just lost it.
  columns[column] = {assignment.id, assignment.name, assignment.total_points()};
  const bool is_over_for_all =
      has_passed(assignment.due, assignment) && has_passed(assignment.online.opens, assignment);
  absent_[column] = {.points = 0,
                     .counts = assignment.roster.empty() && is_over_for_all && assignment.total_points() > 0};
  for (Row& row : rows) row.cells[column] = absent_[column];
  for (const Entry& entry : entries) {
    const auto [place, is_new] = places_.emplace(entry.id, rows.size());
    if (is_new) rows.push_back({entry.id, entry.name, entry.section, absent_});
    Cell& cell = rows[place->second].cells[column] = entry.cell;
    const bool is_over = has_passed(entry.due, assignment) && has_passed(assignment.online.opens, assignment);
    cell.counts = (entry.has_work || is_over || cell.points > 0) && assignment.total_points() > 0;
  }
}

void TermBook::add(const Assignment& assignment, const Gradebook& book) {
  std::vector<Entry> entries;
  for (const StudentRow& student : book.students) {
    if (!student.has_left)
      entries.push_back({student.id,
                         student.name,
                         student.section,
                         student.due,
                         std::ranges::any_of(student.marks, &ProblemGrade::has_work),
                         {.points = student.total(),
                          .needs_attention = !student.attention.empty(),
                          .slip_days = student.slip_days()}});
  }
  add(assignment, entries);
}

TermTotal TermBook::total_so_far(const Row& row) const {
  std::vector<TermScore> scores;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    const Cell& cell = row.cells[i];
    scores.push_back({rules.category_of[i],
                      cell.counts && cell.points ? std::optional(*cell.points / columns[i].points) : std::nullopt});
  }
  return term_total(scores, rules.categories);
}

std::optional<double> TermBook::total(const Row& row) const {
  const std::optional<double> share = total_so_far(row).share;
  const bool waits = std::ranges::any_of(row.cells, [](const Cell& cell) { return cell.counts && !cell.points; });
  return share && !waits ? std::optional(100 * *share) : std::nullopt;
}

std::string TermBook::notes_of(const Row& row) const {
  const TermTotal sum = total_so_far(row);
  Strings notes;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    const Cell& cell = row.cells[i];
    Strings own;
    if (cell.slip_days > 0) own.push_back(counted(static_cast<std::size_t>(cell.slip_days), "slip day"));
    if (sum.is_dropped[i]) own.emplace_back("dropped");
    if (cell.counts && !cell.points) own.emplace_back("no grade yet");
    if (cell.points && cell.needs_attention) own.emplace_back("needs attention");
    if (!own.empty()) notes.push_back(rules.order[i] + ": " + join(own, ", "));
  }
  return join(notes, "; ");
}

std::string TermBook::grades_csv() const {
  Strings header{"student", "name", "section"};
  append(header, rules.order);
  append(header, {"total", "notes"});
  std::string text = csv_line(header);
  for (const Row& row : rows) {
    Strings cells{row.id, row.name, row.section};
    for (const Cell& cell : row.cells) cells.push_back(cell.counts ? points_text(cell.points) : "");
    append(cells, {points_text(total(row)), notes_of(row)});
    text += csv_line(cells);
  }
  return text;
}

// As in an assignment's upload, only a grade that is sure gets a row.
std::string TermBook::upload_csv() const {
  if (rules.roster.empty() || !rules.file["column"]) return {};
  const Assignment whole{
      .file = rules.file, .name = rules.name, .roster = rules.roster, .column = rules.file["column"].text()};
  const Roster roster = *Download::of_people({}, whole).roster;
  if (roster.upload.head.empty()) return {};
  std::string text;
  for (const Strings& line : roster.upload.head) text += csv_line(line, roster.upload.quote_all);
  for (const RosterEntry& entry : roster.entries) {
    const Row* row = places_.contains(entry.id) ? &rows[places_.at(entry.id)] : nullptr;
    if (row == nullptr || !total(*row) || std::ranges::any_of(row->cells, &Cell::needs_attention) ||
        entry.upload_cells.empty() || entry.is_locked || has(Strings{"ex", "excused", "exempt"}, lower(entry.grade)))
      continue;
    Strings cells = entry.upload_cells;
    cells.at(roster.upload.grade_column) = points_text(*total(*row) * roster.most_points.value_or(100) / 100);
    text += csv_line(cells, roster.upload.quote_all);
  }
  return text;
}

}  // namespace judge
