#include "web/staff_actions.h"

#include "course/invitations.h"
#include "web/staff_pages.h"

namespace judge {
namespace {

constexpr std::size_t longest_staff_comment = 10'000;

std::string typed_comment(const Visit& visit) {
  std::string comment(trim(visit.request.field("comment")));
  if (comment.size() > longest_staff_comment)
    throw HttpError(Status::too_large, {"the comment is longer than {} bytes", longest_staff_comment},
                    "go back and shorten it");
  return comment;
}

std::optional<double> typed_points(const Visit& visit, std::string_view field, const MarkedItem& target,
                                   bool may_subtract) {
  const std::string text(trim(visit.request.field(field)));
  try {
    return text.empty() ? std::nullopt : std::optional(mark_in(text, target, may_subtract, nowhere));
  } catch (const InputError& error) {
    throw HttpError(Status::bad_request, error.diagnostic.message + ", so nothing was saved",
                    "go back and " + error.diagnostic.cure);
  }
}

HttpResponse record(const Visit& visit, const Enrolment& student, std::vector<Change> changes) {
  Database& database = visit.database();
  database.write([&] {
    for (Change& change : changes) {
      change.author = visit.caller->login;
      change.assignment = student.edition->list.id;
      change.student = add_person(database, Person::Role::student, student.record().person.login).id;
      add_change(database, change);
    }
  });
  return visit.redirect(student_path(student.edition->list.id, student.record().work.id) + "&saved=1");
}

Timestamp typed_deadline(const std::string& text, const Assignment& assignment) {
  if (!assignment.due)
    throw InputError(nowhere, "the assignment has no deadline to extend", R"(add "due" to its file)");
  const Timestamp due = parse_timestamp(text, assignment.locale);
  if (assignment.timezone.empty() && due.offset.has_value() != assignment.due->offset.has_value())
    throw InputError(nowhere, "only one of this date and the class's deadline names a time zone",
                     {"write it like {}", deadline_text(*assignment.due)});
  if (is_before_the_deadline(due, assignment))
    throw InputError(nowhere,
                     {"{} is before the class's deadline, {}", deadline_text(due), deadline_text(*assignment.due)},
                     "go back and give a later date");
  return due;
}

}  // namespace

HttpResponse post_extension(Visit& visit) {
  const Enrolment student = named_student(visit);
  const std::string text(trim(visit.request.field("due")));
  try {
    const std::string due = text.empty() ? "" : deadline_text(typed_deadline(text, student.assignment()));
    return record(
        visit, student,
        {{.kind = Change::Kind::extension, .value = due, .comment = text.empty() ? "" : typed_comment(visit)}});
  } catch (const InputError& error) {
    throw HttpError(Status::bad_request, error.what());
  }
}

HttpResponse post_mark(Visit& visit) {
  const Enrolment student = named_student(visit);
  const Assignment& assignment = student.assignment();
  const std::string target = visit.request.field("target");
  const std::optional<std::size_t> problem = student.edition->problem_called(target);
  const auto item = std::ranges::find(assignment.items, target, &MarkedItem::name);
  if (!problem && item == assignment.items.end()) throw not_found("problem or item");
  const MarkedItem column = problem ? MarkedItem{target, assignment.problems[*problem].points} : *item;
  const HandMark mark{typed_points(visit, "mark", column, problem.has_value()), typed_comment(visit)};

  const HandMarks& marks = student.record().work.marks;
  const std::map<std::size_t, HandMark>& standing = problem ? marks.problems : marks.items;
  const auto old = standing.find(problem.value_or(static_cast<std::size_t>(item - assignment.items.begin())));
  const HandMark before = old == standing.end() ? HandMark{} : old->second;
  std::vector<Change> changes;
  if (mark.points != before.points || mark.comment != before.comment)
    changes.push_back(
        {.kind = Change::Kind::mark, .target = target, .value = exact_points(mark.points), .comment = mark.comment});
  if (const std::optional<double> given = typed_points(visit, "points", column, false);
      problem && (given != student.record().problems[*problem].points ||
                  student.record().problems[*problem].has_work_after_points()))
    changes.push_back({.kind = Change::Kind::points, .target = target, .value = exact_points(given)});
  return record(visit, student, changes);
}

// With no roster, this is also how a student is added.
HttpResponse post_link(Visit& visit) {
  const std::shared_ptr<Edition> edition = visit.served().edition();
  const std::array lists{&edition->list};
  Database& database = visit.database();
  std::optional<Person> student;
  std::string token;
  try {
    database.write([&] {
      student = find_person(database, Person::Role::student, visit.request.field("student"));
      if (!student) student = enrol(database, lists, visit.request.field("student"));
      if (!student) throw not_found("student");
      end_links_under_other_ids(database, edition->list, *student);
      token = issue_link(database, *student, visit.caller->login);
    });
  } catch (const InputError& error) {
    throw HttpError(Status::bad_request, error.what());
  }
  return visit.page("new_link", {{"title", "New link"},
                                 {"student", student->login},
                                 {"link", link_for(visit.site.url, token)},
                                 {"path", assignment_path(edition->list.id)}});
}

HttpResponse post_regrade(Visit& visit) {
  ServedAssignment& served = visit.served();
  visit.site.workers.refresh(served);
  if (const std::string trouble = served.trouble(); !trouble.empty())
    throw HttpError(Status::bad_request, "nothing was regraded, as the files have a mistake", "mend that first");
  const std::shared_ptr<Edition> edition = served.edition();
  Database& database = visit.database();
  std::int64_t marked = 0;
  database.write([&] {
    for (std::size_t i = 0; i < edition->problems.size(); ++i)
      marked += mark_for_regrade(database, served.id, edition->assignment.problems[i].problem.id,
                                 edition->problems[i].version);
    if (marked > 0)
      add_change(database, {.author = visit.caller->login,
                            .assignment = served.id,
                            .kind = Change::Kind::regrade,
                            .value = std::to_string(marked)});
  });
  visit.site.workers.resume();
  return visit.redirect(fmt::format("{}?regraded={}", assignment_path(served.id), marked));
}

}  // namespace judge
