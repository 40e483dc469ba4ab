#include "web/term_pages.h"

#include "gradebook/term_book.h"
#include "web/student_table.h"

namespace judge {
namespace {

std::vector<std::shared_ptr<ServedAssignment>> assignments_of_course(const RequestContext& context) {
  std::vector<std::shared_ptr<ServedAssignment>> own = context.site.course.assignments();
  std::erase_if(own, [&](const auto& served) {
    return served->listed.course != context.parts.at(0) || served->listed.course.empty();
  });
  if (own.empty()) throw not_found("course");
  return own;
}

TermRules rules_of_course(const RequestContext& context) {
  try {
    return TermRules::load(assignments_of_course(context).front()->listed.course_file);
  } catch (const InputError& error) {
    throw HttpError(Status::unavailable, "the course's file has a mistake",
                    context.may(Permission::teach) ? error.what() : "try again later");
  }
}

TermBook::Entry entry_for(const StudentStanding& standing, const Assignment& assignment) {
  const StudentRecord& record = standing.record;
  const StudentWork& work = record.work;
  std::optional<Timestamp> due = work.due;
  if (due && !due->offset && assignment.timezone.empty()) due->offset = Moment::now().offset;
  return {
      work.id,
      work.name,
      work.entry == nullptr ? "" : work.entry->section,
      due,
      record.has_work(),
      {.points = standing.total, .needs_attention = !standing.attention.empty(), .slip_days = record.slip_days_spent}};
}

TermBook staffs_book(const RequestContext& context, bool is_taken_away) {
  TermBook book(rules_of_course(context));
  for (const std::shared_ptr<ServedAssignment>& served : assignments_of_course(context)) {
    if (is_taken_away) context.site.workers.refresh(*served);
    const std::shared_ptr<AssignmentVersion> version = served->current();
    if (is_taken_away) version->served->check_reference_solution();
    std::vector<TermBook::Entry> entries;
    for (const ListedStudent& member : version->list.members(context.database())) {
      const auto standing =
          context.may_mark(version->list, member.person) ? version->standing(context.database(), member) : nullptr;
      if (standing && !standing->record.work.has_left) entries.push_back(entry_for(*standing, version->assignment));
    }
    book.add(version->assignment, entries);
  }
  return book;
}

std::string percent_text(std::optional<double> share) { return share ? points_text(100 * *share) + "%" : "–"; }

Json own_term_row(const TermBook::Column& column, const TermBook::Cell& cell, bool is_held, bool is_dropped) {
  const bool counts = cell.counts && cell.points;
  const char* waits = is_held ? "not published" : (cell.counts ? "no grade yet" : "not due yet");
  return {{"name", column.name},
          {"points", points_of(counts ? cell.points : std::nullopt, column.points)},
          {"share", counts ? percent_text(*cell.points / column.points) : ""},
          {"state", counts ? (is_dropped ? "dropped" : "") : waits},
          {"slipped", cell.slip_days > 0 ? counted(static_cast<std::size_t>(cell.slip_days), "slip day") : ""}};
}

HttpResponse students_page(const RequestContext& context) {
  TermBook book(rules_of_course(context));
  std::set<std::string> held;
  std::int64_t slip_days = 0;
  for (const AssignmentView& own : context.assignment_views()) {
    if (own.version->list.course != context.parts.at(0)) continue;
    TermBook::Entry entry = entry_for(*own.standing, own.assignment());
    entry.id = context.caller->login;
    if (own.hidden) entry.cell.points.reset();
    if (own.hidden) held.insert(own.assignment().id);
    slip_days = own.assignment().course.slip_days;
    book.add(own.assignment(), {entry});
  }
  if (book.rows.empty()) throw not_found("course");
  const TermBook::Row& row = book.rows.front();
  const TermTotal total = book.total_so_far(row);
  Json view{{"title", book.rules.name}, {"total", percent_text(total.share)}, {"has_slip_days", slip_days > 0}};
  double weights = 0;
  for (const Category& category : book.rules.categories) weights += category.weight;
  for (std::size_t place = 0; place < book.rules.categories.size(); ++place) {
    const Category& category = book.rules.categories[place];
    Json& shown = view["categories"].emplace_back(
        Json{{"category", category.name.empty() ? "Assignments" : category.name},
             {"weight", percent_text(weights > 0 ? category.weight / weights : 0)},
             {"mean", percent_text(total.categories[place])},
             {"drops", category.drop_lowest > 0 ? counted(category.drop_lowest, "lowest score") : ""}});
    for (std::size_t i = 0; i < book.columns.size(); ++i) {
      const TermBook::Cell& cell = row.cells[i];
      const TermBook::Column& column = book.columns[i];
      if (book.rules.category_of[i] != place || column.id.empty()) continue;
      slip_days -= cell.slip_days;
      shown["rows"].push_back(own_term_row(column, cell, held.contains(column.id), total.is_dropped[i]));
    }
  }
  view["slip_days"] = counted(static_cast<std::size_t>(std::max<std::int64_t>(slip_days, 0)), "slip day");
  return context.page("own_term", view);
}

}  // namespace

HttpResponse get_term(RequestContext& context) {
  if (!context.is_staff()) return students_page(context);
  const TermBook book = staffs_book(context, false);
  std::vector<Strings> columns;
  columns.reserve(book.columns.size());
  for (const TermBook::Column& column : book.columns) columns.push_back({column.id, points_text(column.points)});
  StudentTable table(context, columns);
  for (const TermBook::Row& row : book.rows) {
    StudentTable::Row shown{.id = row.id,
                            .name = row.name,
                            .section = row.section,
                            .total = book.total(row),
                            .notes = {book.notes_of(row)}};
    for (std::size_t i = 0; i < row.cells.size(); ++i) {
      const TermBook::Cell& cell = row.cells[i];
      shown.cells.push_back({cell.counts ? cell.points : std::nullopt, "", student_path(book.columns[i].id, row.id)});
      shown.is_unmarked |= cell.counts && !cell.points;
    }
    table.add(std::move(shown));
  }
  Json view = table.view();
  view.update({{"title", book.rules.name},
               {"path", "/courses/" + percent_encoded(context.parts.at(0))},
               {"teaches", context.may(Permission::teach)},
               {"has_upload", static_cast<bool>(book.rules.file["column"])}});
  return context.page("term", view);
}

HttpResponse get_term_grades(RequestContext& context) {
  return download("grades.csv", staffs_book(context, true).grades_csv(), "text/csv; charset=utf-8");
}

HttpResponse get_term_upload(RequestContext& context) {
  const std::string text = staffs_book(context, true).upload_csv();
  if (text.empty())
    throw HttpError(Status::not_found, "there is no upload.csv",
                    R"(give the course a platform's export as its "roster", and name the "column" to fill)");
  return download("upload.csv", text, "text/csv; charset=utf-8");
}

}  // namespace judge
