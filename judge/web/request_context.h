#pragma once

#include "web/mount.h"
#include "web/permissions.h"
#include "web/site.h"

namespace judge {

// An assignment as one person meets it.
struct AssignmentView {
  // A student's view lacks whatever is not published, so no page can give that away.
  enum class Reader { student, staff };
  AssignmentView(Database& database, std::shared_ptr<AssignmentVersion> met, const ListedStudent& member,
                 Reader reader);

  [[nodiscard]] const Assignment& assignment() const { return version->assignment; }
  [[nodiscard]] const StudentRecord& record() const { return standing->record; }
  // Nothing if there is no limit.
  [[nodiscard]] std::optional<std::int64_t> submissions_left(std::size_t problem) const;
  // As in "7.5 / 10": the grade if it counts, and else what it earns by itself. Empty if it has no grade.
  [[nodiscard]] std::string earned_by(const StoredSubmission& submission, std::size_t problem) const;
  // The latest first.
  [[nodiscard]] StoredSubmissions attempts(Database& database, std::size_t problem) const;
  // Paths, without the site's base.
  [[nodiscard]] std::string path() const;
  [[nodiscard]] std::string path_of(std::size_t problem) const;

  std::shared_ptr<AssignmentVersion> version;
  Withheld hidden;
  std::shared_ptr<const StudentStanding> standing;
  Calendar calendar;
};

// One request, and who has made it.
struct RequestContext {
  Site& site;
  const HttpRequest& request;
  const Mount mount = Mount::of(site.path_within(request.path));
  Strings parts;  // Of the path, where its route has a blank.
  std::optional<Person> caller;
  Scope scope;  // Of their token.
  bool is_administrator = false;
  bool is_vouched = false;       // By the proxy, so that one of the staff may be a student in another course.
  std::vector<Enrolment> roles;  // On the staff: in the course that was entered, or else in all.
  std::string form_token;        // Empty if the caller sent a token of their own, which no other site can make them do.

  [[nodiscard]] Database& database() const { return site.course.database(); }
  [[nodiscard]] Moment now() const { return Moment::at(request.arrived); }
  // Without the site's base, whether or not a proxy has taken that off.
  [[nodiscard]] std::string path() const;
  // It starts every link.
  [[nodiscard]] std::string base() const { return site.base + mount.prefix; }
  [[nodiscard]] bool wants_json() const { return is_api() || request.header("accept") == "application/json"; }
  [[nodiscard]] bool is_api() const { return path().starts_with("/api/"); }
  [[nodiscard]] bool is_staff() const { return may(Permission::mark); }
  [[nodiscard]] bool may(Permission permission) const;
  [[nodiscard]] bool may(Permission permission, const std::string& course) const;
  // Whether the caller may read and mark this student's work.
  [[nodiscard]] bool may_mark(const ClassList& list, const Person& student) const;
  [[nodiscard]] bool admits(const ClassList& list, const Person& person) const;
  // Who the caller is in a course; nothing if one of the staff has no part in it.
  [[nodiscard]] std::optional<Person> person_in(const std::string& course) const;
  // Keeps the request to one course. Throws HttpError if the caller has no part in it.
  void enter(const std::string& course);
  // The caller's own, as a student or as one of the staff.
  [[nodiscard]] AssignmentView view_of(std::shared_ptr<AssignmentVersion> version, const Person& person) const;
  // Those that the caller may see.
  [[nodiscard]] std::vector<AssignmentView> assignment_views() const;

  // These throw HttpError unless there is one that the caller may see. The path's first blank is the assignment, and
  // its second the problem.
  [[nodiscard]] std::shared_ptr<ServedAssignment> served() const;
  [[nodiscard]] AssignmentView assignment_view() const;
  // The same before a timed assignment has been started, for what shows none of its problems.
  [[nodiscard]] AssignmentView view_before_start() const;
  [[nodiscard]] std::string named_course() const;  // Here the first blank is the course.
  [[nodiscard]] std::size_t problem_in(const AssignmentVersion& version) const;

  [[nodiscard]] HttpResponse page(const std::string& name, Json view) const;
  // The same, for a page whose script asks again and again for its partial template `part`.
  [[nodiscard]] HttpResponse live_page(const std::string& name, const std::string& part, Json view) const;
  [[nodiscard]] bool wants_only_the_live_part() const { return !request.field("part").empty(); }
  // What the top of every page needs.
  [[nodiscard]] Json frame() const;
  [[nodiscard]] HttpResponse redirect(const std::string& to) const;
};

// Without the site's base.
std::string assignment_path(const std::string& assignment);
std::string course_path(const std::string& course);
std::string student_path(const std::string& assignment, const std::string& student);

// Without CRLF line ends, and with control characters as signs, as a page would show them again.
std::string as_typed(std::string_view text);
HttpError not_found(std::string_view what);
HttpResponse json_response(const Json& json, Status status = Status::ok);
// A browser saves it, and never shows it as one of our pages.
HttpResponse download(const std::string& name, std::string content, std::string type = "application/octet-stream");
// "7.5 / 10"
std::string points_of(std::optional<double> points, double most);
// With a capital and a full stop.
std::string as_sentence(std::string text);

}  // namespace judge
