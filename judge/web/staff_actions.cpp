#include "web/staff_actions.h"

#include "course/invitations.h"
#include "web/staff_pages.h"

namespace judge {
namespace {

constexpr std::size_t longest_staff_comment = 10'000;

std::string typed_comment(const RequestContext& context) {
  std::string comment(trim(context.request.field("comment")));
  if (comment.size() > longest_staff_comment)
    throw HttpError(Status::too_large, {"the comment is longer than {} bytes", longest_staff_comment},
                    "go back and shorten it");
  return comment;
}

std::optional<double> typed_points(const RequestContext& context, std::string_view field, const MarkedItem& target,
                                   bool may_subtract) {
  const std::string text(trim(context.request.field(field)));
  try {
    return text.empty() ? std::nullopt : std::optional(mark_in(text, target, may_subtract, nowhere));
  } catch (const InputError& error) {
    throw HttpError(Status::bad_request, error.diagnostic.message + ", so nothing was saved",
                    "go back and " + error.diagnostic.cure);
  }
}

HttpResponse record(const RequestContext& context, const AssignmentView& student, std::vector<Change> changes) {
  Database& database = context.database();
  database.write([&] {
    for (Change& change : changes) {
      change.author = context.caller->login;
      change.assignment = student.version->list.id;
      change.student = add_person(database, Person::Role::student, student.record().person.login).id;
      add_change(database, change);
    }
  });
  return context.redirect(student_path(student.version->list.id, student.record().work.id) + "&saved=1");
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

HttpResponse post_extension(RequestContext& context) {
  const AssignmentView student = named_student(context);
  const std::string text(trim(context.request.field("due")));
  try {
    const std::string due = text.empty() ? "" : deadline_text(typed_deadline(text, student.assignment()));
    return record(
        context, student,
        {{.kind = Change::Kind::extension, .value = due, .comment = text.empty() ? "" : typed_comment(context)}});
  } catch (const InputError& error) {
    throw HttpError(Status::bad_request, error.what());
  }
}

HttpResponse post_mark(RequestContext& context) {
  const AssignmentView student = named_student(context);
  const Assignment& assignment = student.assignment();
  const std::string target = context.request.field("target");
  const std::optional<std::size_t> problem = student.version->problem_called(target);
  const auto item = std::ranges::find(assignment.items, target, &MarkedItem::name);
  if (!problem && item == assignment.items.end()) throw not_found("problem or item");
  const MarkedItem column = problem ? MarkedItem{target, assignment.problems[*problem].points} : *item;
  const HandMark mark{typed_points(context, "mark", column, problem.has_value()), typed_comment(context)};

  const HandMarks& marks = student.record().work.marks;
  const std::map<std::size_t, HandMark>& standing = problem ? marks.problems : marks.items;
  const auto old = standing.find(problem.value_or(static_cast<std::size_t>(item - assignment.items.begin())));
  const HandMark before = old == standing.end() ? HandMark{} : old->second;
  std::vector<Change> changes;
  if (mark.points != before.points || mark.comment != before.comment)
    changes.push_back(
        {.kind = Change::Kind::mark, .target = target, .value = exact_points(mark.points), .comment = mark.comment});
  if (const std::optional<double> given = typed_points(context, "points", column, false);
      problem && (given != student.record().problems[*problem].points ||
                  student.record().problems[*problem].has_work_after_points()))
    changes.push_back({.kind = Change::Kind::points, .target = target, .value = exact_points(given)});
  return record(context, student, changes);
}

// With no roster, this is also how a student is added.
HttpResponse post_link(RequestContext& context) {
  const std::shared_ptr<AssignmentVersion> version = context.served().current();
  const std::array lists{&version->list};
  Database& database = context.database();
  std::optional<Person> student;
  std::string token;
  try {
    database.write([&] {
      student = find_person(database, Person::Role::student, context.request.field("student"));
      if (!student) student = enrol(database, lists, context.request.field("student"));
      if (!student) throw not_found("student");
      end_links_under_other_ids(database, version->list, *student);
      token = issue_link(database, *student, context.caller->login);
    });
  } catch (const InputError& error) {
    throw HttpError(Status::bad_request, error.what());
  }
  return context.page("new_link", {{"title", "New link"},
                                   {"student", student->login},
                                   {"link", link_for(context.site.url, token)},
                                   {"path", assignment_path(version->list.id)}});
}

HttpResponse post_regrade(RequestContext& context) {
  ServedAssignment& served = context.served();
  context.site.workers.refresh(served);
  if (const std::string trouble = served.trouble(); !trouble.empty())
    throw HttpError(Status::bad_request, "nothing was regraded, as the files have a mistake", "mend that first");
  const std::shared_ptr<AssignmentVersion> version = served.current();
  Database& database = context.database();
  std::int64_t marked = 0;
  database.write([&] {
    for (std::size_t i = 0; i < version->problems.size(); ++i)
      marked += mark_for_regrade(database, served.id, version->assignment.problems[i].problem.id,
                                 version->problems[i].version);
    if (marked > 0)
      add_change(database, {.author = context.caller->login,
                            .assignment = served.id,
                            .kind = Change::Kind::regrade,
                            .value = std::to_string(marked)});
  });
  context.site.workers.resume();
  return context.redirect(fmt::format("{}?regraded={}", assignment_path(served.id), marked));
}

}  // namespace judge
