#include "base/text/unicode.h"
#include "gradebook/feedback_zip.h"
#include "gradebook/pages/pages.h"
#include "gradebook/results_folder.h"
#include "gradebook/upload.h"
#include "report/html.h"
#include "web/staff_pages.h"
#include "web/student_pages.h"

namespace judge {
namespace {

// What a teacher takes away is drawn from the files as they are now.
std::shared_ptr<Edition> fresh_edition(const Visit& visit) {
  visit.site.workers.refresh(visit.served());
  return visit.served().edition();
}

Json gradebook_row(const Edition& edition, const StudentStanding& standing, const std::string& base) {
  const StudentWork& work = standing.record.work;
  Json row{{"name", work.name.empty() ? work.id : work.name},
           {"id", work.id},
           {"page", base + student_path(edition.list.id, work.id)},
           {"total", points_text(standing.total)},
           {"notes", standing.notes}};
  for (const Attention& item : standing.attention) row["reasons"].push_back(item.reason);
  const std::size_t problems = edition.problems.size();
  for (std::size_t i = 0; i < standing.cells.size(); ++i) {
    const StoredSubmission* counted =
        i < problems && standing.record.problems[i].counted ? &*standing.record.problems[i].counted : nullptr;
    row["cells"].push_back({{"points", points_text(standing.cells[i].points)},
                            {"code", counted != nullptr && counted->verdict ? code_of(*counted->verdict) : ""},
                            {"column", i < problems ? edition.assignment.problems[i].problem.id
                                                    : edition.assignment.items[i - problems].name}});
  }
  return row;
}

Json regrade_view(Database& database, const Edition& edition) {
  const std::optional<Change> regrade = last_regrade(database, edition.list.id);
  if (!regrade) return {};
  Json view{{"author", regrade->author},
            {"when", Calendar(edition.assignment, {}).local(regrade->made).text()},
            {"count", regrade->value}};
  if (const std::int64_t left = count_regrading(database, edition.list.id); left > 0) view["left"] = left;
  for (const Regraded& moved : regraded_by(database, *regrade)) {
    const StudentMatcher::Person person = edition.list.member(person_with_id(database, moved.student)).handed.person;
    if (rounded(moved.before) == rounded(moved.after)) continue;
    view["moved"].push_back({{"name", person.name.empty() ? person.id : person.name},
                             {"page", student_path(edition.list.id, person.id)},
                             {"problem", moved.problem},
                             {"before", moved.before ? points_text(moved.before) : "no grade"},
                             {"after", moved.after ? points_text(moved.after) : "no grade"}});
  }
  return view;
}

Json mark_form(const std::string& target, const std::map<std::size_t, HandMark>& marks, std::size_t index) {
  const HandMark mark = marks.contains(index) ? marks.at(index) : HandMark{};
  return {{"target", target}, {"mark", exact_points(mark.points)}, {"comment", mark.comment}};
}

}  // namespace

Enrolment named_student(const Visit& visit) {
  const std::shared_ptr<Edition> edition = visit.served().edition();
  const std::string id = visit.request.field("student");
  for (const Member& member : edition->list.members(visit.database())) {
    if (member.handed.person.id == id) return {visit.database(), edition, member};
  }
  throw not_found("student");
}

HttpResponse get_gradebook(Visit& visit) {
  const std::shared_ptr<Edition> edition = visit.served().edition();
  const Assignment& assignment = edition->assignment;
  Database& database = visit.database();
  const std::string search = visit.request.field("search");
  Json view{{"title", assignment.name},
            {"path", assignment_path(edition->list.id)},
            {"search", search},
            {"notices", edition->notices()},
            {"has_upload", edition->list.roster() != nullptr && !edition->list.roster()->upload.head.empty()},
            {"has_roster", edition->list.roster() != nullptr},
            {"regrade", regrade_view(database, *edition)},
            {"nothing_to_regrade", visit.request.field("regraded") == "0"}};
  for (const AssignedProblem& assigned : assignment.problems)
    view["columns"].push_back(fmt::format("{} ({})", assigned.problem.id, points_text(assigned.points)));
  for (const MarkedItem& item : assignment.items)
    view["columns"].push_back(fmt::format("{} ({})", item.name, points_text(item.points)));
  std::size_t students = 0;
  std::size_t stale = 0;
  std::size_t left_out = 0;
  std::string rows;
  for (const Member& member : edition->list.members(database)) {
    const std::shared_ptr<const StudentStanding> standing = edition->standing(database, member);
    ++students;
    left_out += standing->is_left_out_of_upload ? 1 : 0;
    for (std::size_t i = 0; i < assignment.problems.size(); ++i)
      stale += edition->is_stale(standing->record.problems[i], i) ? 1 : 0;
    if (search.empty() ||
        contains(case_folded(join({member.handed.person.name, member.handed.person.id, standing->notes}, " ")),
                 case_folded(trim(search))))
      rows += render_page("gradebook_row", gradebook_row(*edition, *standing, visit.site.base));
  }
  view.update({{"rows", std::move(rows)},
               {"students", counted(students, "student")},
               {"left_out", left_out == 0 ? "" : counted(left_out, "student")},
               {"stale", stale == 0 ? "" : counted(stale, "grade")}});
  return visit.live_page("gradebook", "gradebook_live", std::move(view));
}

HttpResponse get_student(Visit& visit) {
  const Enrolment student = named_student(visit);
  const Assignment& assignment = student.assignment();
  const StudentWork& work = student.record().work;
  const std::vector<StudentStanding::Cell>& cells = student.standing->cells;
  Json view{{"title", work.name.empty() ? work.id : work.name},
            {"student", work.id},
            {"assignment", assignment.name},
            {"path", student.path()},
            {"total", points_of(student.standing->total, assignment.total_points())},
            {"notes", student.standing->notes},
            {"deadline", student.calendar.due_text()},
            {"extension", work.due && work.due != assignment.due ? deadline_text(*work.due) : ""},
            {"saved", !visit.request.field("saved").empty()}};
  for (const Attention& item : student.standing->attention) view["attention"].push_back(as_sentence(item.reason));
  for (std::size_t i = 0; i < assignment.problems.size(); ++i) {
    const std::optional<double> given = student.record().problems[i].points;
    Json& column = view["columns"].emplace_back(mark_form(assignment.problems[i].problem.id, work.marks.problems, i));
    column.update({{"name", assignment.problems[i].problem.name},
                   {"standing", points_of(cells[i].points, assignment.problems[i].points)},
                   {"is_problem", true},
                   {"given", exact_points(given)},
                   {"history", attempts_view(visit, student, i)}});
    column["history"]["page"] = student_path(student.edition->list.id, work.id) + "&";
  }
  for (std::size_t i = 0; i < assignment.items.size(); ++i) {
    view["columns"]
        .emplace_back(mark_form(assignment.items[i].name, work.marks.items, i))
        .update({{"name", assignment.items[i].name},
                 {"standing", points_of(cells[assignment.problems.size() + i].points, assignment.items[i].points)}});
  }
  std::vector<Change> changes = changes_for(visit.database(), student.record().person.id, student.edition->list.id);
  std::ranges::reverse(changes);
  view.update({{"changes", changes_view(visit.database(), changes)}, {"has_changes", !changes.empty()}});
  return visit.page("student_record", view);
}

HttpResponse get_report(Visit& visit) {
  const std::shared_ptr<Edition> edition = fresh_edition(visit);
  Json view = visit.frame();
  view["path"] = assignment_path(edition->list.id);
  HttpResponse response;
  write_class_report([&](std::string_view text) { response.body += text; },
                     edition->whole_book(visit.database(), Edition::Sources::included), "live_report", view);
  return response;
}

HttpResponse get_grades(Visit& visit) {
  const std::shared_ptr<Edition> edition = fresh_edition(visit);
  edition->doubt_the_answers();
  return download("grades.csv", grades_csv(edition->whole_book(visit.database(), Edition::Sources::left_out)),
                  "text/csv; charset=utf-8");
}

HttpResponse get_upload(Visit& visit) {
  const std::shared_ptr<Edition> edition = fresh_edition(visit);
  edition->doubt_the_answers();
  const Gradebook book = edition->whole_book(visit.database(), Edition::Sources::left_out);
  if (book.upload.head.empty())
    throw HttpError(
        Status::not_found, "there is no upload.csv",
        R"(give the assignment a platform's export as its "roster", and settle what the class report says of it)");
  return download("upload.csv", upload_csv(book), "text/csv; charset=utf-8");
}

// The pages may show the secret tests once a student's deadline has passed, but a file can be passed on to one whose
// has not.
HttpResponse get_feedback(Visit& visit) {
  const std::shared_ptr<Edition> edition = fresh_edition(visit);
  edition->doubt_the_answers();
  const TempDir folder;
  write_feedback_zip(edition->whole_book(visit.database(), Edition::Sources::included), folder / "feedback.zip");
  return download("feedback.zip", read_file(folder / "feedback.zip"), "application/zip");
}

}  // namespace judge
