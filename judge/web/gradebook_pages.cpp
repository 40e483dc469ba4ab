#include "base/text/unicode.h"
#include "gradebook/feedback_zip.h"
#include "gradebook/pages/pages.h"
#include "gradebook/results_folder.h"
#include "gradebook/similar_work.h"
#include "gradebook/upload.h"
#include "report/html.h"
#include "web/regrade_requests.h"
#include "web/staff_pages.h"
#include "web/student_pages.h"
#include "web/student_table.h"

namespace judge {
namespace {

// What a teacher takes away is drawn from the files as they are now.
std::shared_ptr<AssignmentVersion> fresh_version(const RequestContext& context) {
  context.site.workers.refresh(*context.served());
  return context.served()->current();
}

StudentTable::Row gradebook_row(const AssignmentVersion& version, const StudentStanding& standing) {
  const StudentWork& work = standing.record.work;
  StudentTable::Row row{
      work.id, work.name,     work.entry == nullptr ? "" : work.entry->section, student_path(version.list.id, work.id),
      {},      standing.total};
  if (!standing.notes.empty()) row.notes.push_back(standing.notes);
  for (const Attention& item : standing.attention) row.notes.push_back(item.reason);
  row.is_unmarked = !version.assignment.items.empty() && standing.needs_marking();
  for (std::size_t i = 0; i < standing.cells.size(); ++i) {
    const std::optional<StoredSubmission> counted =
        i < version.problems.size() ? standing.record.problems[i].counted : std::nullopt;
    row.cells.push_back(
        {standing.cells[i].points, std::string(counted && counted->verdict ? code_of(*counted->verdict) : "")});
  }
  return row;
}

// The one that the field "regrade" names, or else the latest.
Json regrade_view(const RequestContext& context, const AssignmentVersion& version) {
  Database& database = context.database();
  const std::vector<Change> regrades = regrades_of(database, version.list.id);
  if (regrades.empty() || !context.may(Permission::teach)) return {};
  auto regrade = std::ranges::find(regrades, parse_number<std::int64_t>(context.request.field("regrade")).value_or(0),
                                   &Change::id);
  if (regrade == regrades.end()) regrade = regrades.begin();
  Json view{{"author", regrade->author},
            {"when", Calendar(version.assignment, {}).local(regrade->made).text()},
            {"count", regrade->value}};
  if (const std::int64_t left = count_regrading(database, version.list.id); left > 0 && regrade == regrades.begin())
    view["left"] = left;
  view["is_last"] = regrade == regrades.begin();
  if (regrade + 1 != regrades.end()) view["earlier"] = regrade[1].id;
  for (const Regraded& moved : regraded_by(database, *regrade)) {
    const StudentMatcher::Person person =
        version.list.member(database, person_with_id(database, moved.student)).handed.person;
    if (rounded(moved.before) == rounded(moved.after)) continue;
    view["moved"].push_back({{"name", person.name.empty() ? person.id : person.name},
                             {"page", student_path(version.list.id, person.id)},
                             {"problem", moved.problem},
                             {"before", moved.before ? points_text(moved.before) : "no grade"},
                             {"after", moved.after ? points_text(moved.after) : "no grade"}});
  }
  return view;
}

std::vector<Strings> gradebook_columns(const Assignment& assignment) {
  std::vector<Strings> columns;
  columns.reserve(assignment.problems.size() + assignment.items.size());
  for (const AssignedProblem& assigned : assignment.problems)
    columns.push_back({assigned.problem.id, points_text(assigned.points)});
  for (const MarkedItem& item : assignment.items) columns.push_back({item.name, points_text(item.points)});
  return columns;
}

}  // namespace

AssignmentView named_student(const RequestContext& context) {
  const std::shared_ptr<AssignmentVersion> version = context.served()->current();
  const std::string id = context.request.field("student");
  for (const ListedStudent& member : version->list.members(context.database())) {
    if (member.handed.person.id == id && context.may_mark(version->list, member.person))
      return {context.database(), version, member, AssignmentView::Reader::staff};
  }
  throw not_found("student");
}

HttpResponse get_gradebook(RequestContext& context) {
  const std::shared_ptr<AssignmentVersion> version = context.served()->current();
  const Assignment& assignment = version->assignment;
  Database& database = context.database();
  Json view{{"title", assignment.name},
            {"path", assignment_path(version->list.id)},
            {"notices", context.may(Permission::teach) ? version->notices() : Strings{}},
            {"teaches", context.may(Permission::teach)},
            {"has_upload", version->list.roster() != nullptr && !version->list.roster()->upload.head.empty()},
            {"has_roster", version->list.roster() != nullptr},
            {"regrade", regrade_view(context, *version)},
            {"nothing_to_regrade", context.request.field("regraded") == "0"}};

  StudentTable table(context, gradebook_columns(assignment));
  std::size_t unmarked = 0;
  std::size_t students = 0;
  std::size_t stale = 0;
  std::size_t left_out = 0;
  for (const ListedStudent& member : version->list.members(database)) {
    if (!context.may_mark(version->list, member.person)) continue;
    const std::shared_ptr<const StudentStanding> standing = version->standing(database, member);
    students += standing->record.work.has_left ? 0 : 1;
    if (!member.may_be.empty() && context.may(Permission::teach))
      view["namesakes"].push_back(
          {{"name", member.handed.person.name}, {"old", member.person.login}, {"new", member.may_be}});
    left_out += standing->is_left_out_of_upload && !standing->record.work.has_left ? 1 : 0;
    for (std::size_t i = 0; i < assignment.problems.size(); ++i)
      stale += version->is_stale(standing->record.problems[i], i) ? 1 : 0;
    StudentTable::Row row = gradebook_row(*version, *standing);
    unmarked += row.is_unmarked ? 1 : 0;
    table.add(std::move(row));
  }
  view.update(table.view());
  if (assignment.online.holds_marks) {
    const bool is_held = Withheld::of(database, assignment).marks;
    view.update(
        {{"holds", assignment.online.holds_results ? "results or marks" : "marks"},
         {"is_held", is_held},
         {"unmarked", unmarked == 0 ? "" : counted(unmarked, "student")},
         {"is_running", is_held && assignment.due && version->is_anyones_time_running(database, context.now())}});
  }
  const std::size_t requests = open_requests(context, version->list);
  view.update({{"requests", requests == 0 ? Json() : Json(requests)},
               {"has_namesakes", view.contains("namesakes")},
               {"once", random_token()},
               {"students", counted(students, "student")},
               {"left_out", left_out == 0 ? "" : counted(left_out, "student")},
               {"stale", stale == 0 ? "" : counted(stale, "grade")}});
  return context.live_page("gradebook", "gradebook_live", std::move(view));
}

HttpResponse get_report(RequestContext& context) {
  const std::shared_ptr<AssignmentVersion> version = fresh_version(context);
  Json view = context.frame();
  view["path"] = assignment_path(version->list.id);
  HttpResponse response;
  Gradebook book = version->whole_book(context.database(), AssignmentVersion::Sources::included);
  for (std::size_t i = 0; i < book.problems.size(); ++i)
    book.problems[i].starter_code = starter_code_of(version->assignment.problems[i].problem);
  find_similar_work(book);
  write_class_report([&](std::string_view text) { response.body += text; }, book, "live_report", view);
  return response;
}

HttpResponse get_grades(RequestContext& context) {
  const std::shared_ptr<AssignmentVersion> version = fresh_version(context);
  version->served->check_reference_solution();
  return download("grades.csv",
                  grades_csv(version->whole_book(context.database(), AssignmentVersion::Sources::left_out)),
                  "text/csv; charset=utf-8");
}

HttpResponse get_upload(RequestContext& context) {
  const std::shared_ptr<AssignmentVersion> version = fresh_version(context);
  version->served->check_reference_solution();
  const Gradebook book = version->whole_book(context.database(), AssignmentVersion::Sources::left_out);
  if (book.upload.head.empty())
    throw HttpError(Status::not_found, "there is no upload.csv",
                    version->list.roster() == nullptr
                        ? R"(give the assignment a platform's export as its "roster")"
                        : "settle what the gradebook and the class report say of the roster");
  return download("upload.csv", upload_csv(book), "text/csv; charset=utf-8");
}

// The pages may show the secret tests once a student's deadline has passed, but a file can be passed on to one whose
// has not.
HttpResponse get_feedback(RequestContext& context) {
  const std::shared_ptr<AssignmentVersion> version = fresh_version(context);
  version->served->check_reference_solution();
  const TempDir folder;
  write_feedback_zip(version->whole_book(context.database(), AssignmentVersion::Sources::included),
                     folder / "feedback.zip");
  return download("feedback.zip", read_file(folder / "feedback.zip"), "application/zip");
}

}  // namespace judge
