#include "base/text/unicode.h"
#include "gradebook/feedback_zip.h"
#include "gradebook/pages/pages.h"
#include "gradebook/results_folder.h"
#include "gradebook/similar_work.h"
#include "gradebook/upload.h"
#include "report/html.h"
#include "web/staff_pages.h"
#include "web/student_pages.h"

namespace judge {
namespace {

// What a teacher takes away is drawn from the files as they are now.
std::shared_ptr<AssignmentVersion> fresh_version(const RequestContext& context) {
  context.site.workers.refresh(*context.served());
  return context.served()->current();
}

Json gradebook_row(const AssignmentVersion& version, const StudentStanding& standing, const std::string& base) {
  const StudentWork& work = standing.record.work;
  Json row{{"name", work.name.empty() ? work.id : work.name},
           {"id", work.id},
           {"page", base + student_path(version.list.id, work.id)},
           {"total", points_text(standing.total)},
           {"notes", standing.notes}};
  for (const Attention& item : standing.attention) row["reasons"].push_back(item.reason);
  const std::size_t problems = version.problems.size();
  for (std::size_t i = 0; i < standing.cells.size(); ++i) {
    const StoredSubmission* counted =
        i < problems && standing.record.problems[i].counted ? &*standing.record.problems[i].counted : nullptr;
    row["cells"].push_back({{"points", points_text(standing.cells[i].points)},
                            {"code", counted != nullptr && counted->verdict ? code_of(*counted->verdict) : ""},
                            {"column", i < problems ? version.assignment.problems[i].problem.id
                                                    : version.assignment.items[i - problems].name}});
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

}  // namespace

AssignmentView named_student(const RequestContext& context) {
  const std::shared_ptr<AssignmentVersion> version = context.served()->current();
  const std::string id = context.request.field("student");
  for (const ListedStudent& member : version->list.members(context.database())) {
    if (member.handed.person.id == id && context.may_mark(version->list, member.person))
      return {context.database(), version, member};
  }
  throw not_found("student");
}

HttpResponse get_gradebook(RequestContext& context) {
  const std::shared_ptr<AssignmentVersion> version = context.served()->current();
  const Assignment& assignment = version->assignment;
  Database& database = context.database();
  const std::string search = context.request.field("search");
  Json view{{"title", assignment.name},
            {"path", assignment_path(version->list.id)},
            {"search", search},
            {"notices", context.may(Permission::teach) ? version->notices() : Strings{}},
            {"teaches", context.may(Permission::teach)},
            {"has_upload", version->list.roster() != nullptr && !version->list.roster()->upload.head.empty()},
            {"has_roster", version->list.roster() != nullptr},
            {"regrade", regrade_view(context, *version)},
            {"nothing_to_regrade", context.request.field("regraded") == "0"}};
  for (const AssignedProblem& assigned : assignment.problems)
    view["columns"].push_back(fmt::format("{} ({})", assigned.problem.id, points_text(assigned.points)));
  for (const MarkedItem& item : assignment.items)
    view["columns"].push_back(fmt::format("{} ({})", item.name, points_text(item.points)));
  std::size_t students = 0;
  std::size_t stale = 0;
  std::size_t left_out = 0;
  std::string rows;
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
    if (search.empty() ||
        contains(case_folded(join({member.handed.person.name, member.handed.person.id, standing->notes}, " ")),
                 case_folded(trim(search))))
      rows += render_page("gradebook_row", gradebook_row(*version, *standing, context.site.base));
  }
  view.update({{"rows", std::move(rows)},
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
