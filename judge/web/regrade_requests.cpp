#include "web/regrade_requests.h"

#include "course/decisions.h"
#include "web/staff_pages.h"

namespace judge {
namespace {

constexpr std::size_t longest_request = 4000;
constexpr std::size_t most_messages = 20;  // In one thread.

using Thread = std::vector<Change>;
using Threads = std::map<std::pair<PersonId, std::string>, Thread>;  // By student and target.

Threads threads_in(Database& database, const std::string& assignment, const std::function<bool(PersonId)>& is_wanted) {
  std::vector<Change> messages = changes_of_kind(database, assignment, Change::Kind::request);
  append(messages, changes_of_kind(database, assignment, Change::Kind::reply));
  std::ranges::sort(messages, {}, &Change::id);
  Threads threads;
  for (const Change& message : messages) threads[{message.student, message.target}].push_back(message);
  std::erase_if(threads, [&](const auto& thread) { return !is_wanted(thread.first.first); });
  return threads;
}

Threads threads_for_staff(const RequestContext& context, const ClassList& list) {
  return threads_in(context.database(), list.id, [&](PersonId student) {
    return context.may_mark(list, person_with_id(context.database(), student));
  });
}

bool is_open(const Thread& thread) { return thread.back().kind == Change::Kind::request; }

Strings targets_of(const Assignment& assignment) {
  Strings targets = assignment.problem_ids();
  for (const MarkedItem& item : assignment.items) targets.push_back(item.name);
  return targets;
}

HttpResponse requests_page(const RequestContext& context, const std::string& error) {
  const AssignmentView own = context.assignment_view();
  const ClassList& list = own.version->list;
  Database& database = context.database();
  const auto is_of_team = [&](PersonId student) { return !own.hidden.marks && own.record().team().contains(student); };
  Threads threads = context.is_staff() ? threads_for_staff(context, list) : threads_in(database, list.id, is_of_team);
  // What was said before they joined the team is not theirs to read.
  for (auto& [key, thread] : threads)
    std::erase_if(thread, [&](const Change& message) {
      return !context.is_staff() && !message.team.contains(own.record().person.id);
    });
  std::erase_if(threads, [](const auto& thread) { return thread.second.empty(); });
  Json view{
      {"title", "Regrade requests"}, {"assignment", own.assignment().name},    {"path", own.path()},
      {"error", as_sentence(error)}, {"typed", context.request.field("text")}, {"can_ask", may_ask_for_regrade(own)},
      {"any", !threads.empty()}};
  for (const std::string& target : targets_of(own.assignment()))
    view["targets"].push_back({{"name", target}, {"chosen", target == context.request.field("target")}});
  for (const bool wants_open : {true, false}) {
    for (const auto& [key, thread] : threads) {
      if (is_open(thread) != wants_open) continue;
      const StudentMatcher::Person student = list.member(database, person_with_id(database, key.first)).handed.person;
      Json& shown = view["threads"].emplace_back(Json{{"target", key.second},
                                                      {"is_open", wants_open},
                                                      {"student", student.id},
                                                      {"person", key.first},
                                                      {"who", student.name.empty() ? student.id : student.name}});
      for (const Change& message : thread)
        shown["messages"].push_back(
            {{"author", message.author}, {"said", message.comment}, {"when", own.calendar.local(message.made).text()}});
    }
  }
  return context.page("requests", view);
}

void add_message(const RequestContext& context) {
  const AssignmentView student = context.is_staff() ? named_student(context) : context.assignment_view();
  const Change message{.kind = context.is_staff() ? Change::Kind::reply : Change::Kind::request,
                       .target = context.request.field("target"),
                       .comment = as_typed(context.request.field("text"))};
  if (!context.is_staff() && !may_ask_for_regrade(student))
    throw HttpError(Status::forbidden, "there is no grade to ask about yet", "wait until it is published");
  if (!has(targets_of(student.assignment()), message.target))
    throw HttpError(Status::bad_request, "there is no such problem or item");
  if (message.comment.empty() || message.comment.size() > longest_request)
    throw HttpError(Status::bad_request, {"the text must have from 1 to {} bytes", longest_request});
  Database& database = context.database();
  database.write([&] {
    Thread thread = changes_for(database, student.record().person.id, student.assignment().id);
    std::erase_if(thread, [&](const Change& other) {
      return other.target != message.target ||
             (other.kind != Change::Kind::request && other.kind != Change::Kind::reply);
    });
    if (!thread.empty() && thread.back().kind == message.kind && thread.back().comment == message.comment)
      return;  // A reload.
    if (!context.is_staff() && thread.size() >= most_messages)
      throw HttpError(Status::too_many, {"this thread has its {} messages", most_messages}, "talk to your teacher");
    record_decision(database, student.version->list, student.record(), message, context.caller->login);
  });
}

}  // namespace

bool may_ask_for_regrade(const AssignmentView& own) {
  const StudentRecord& record = own.record();
  const bool is_marked = own.assignment().online.holds_marks || own.calendar.is_closed(Moment::now()) ||
                         !record.work.marks.items.empty() || !record.work.marks.problems.empty();
  return !record.person.is_staff() && !own.hidden.marks && record.has_work() && is_marked;
}

std::size_t open_requests(const RequestContext& context, const ClassList& list) {
  const Threads threads = threads_for_staff(context, list);
  return static_cast<std::size_t>(
      std::ranges::count_if(threads, [](const auto& thread) { return is_open(thread.second); }));
}

HttpResponse get_requests(RequestContext& context) { return requests_page(context, ""); }

HttpResponse post_request(RequestContext& context) {
  try {
    add_message(context);
  } catch (const HttpError& error) {
    HttpResponse again = requests_page(context, fmt::format("nothing was sent: {}", error.what()));
    again.status = error.status;
    return again;
  }
  return context.redirect(assignment_path(context.parts.at(0)) + "/requests");
}

}  // namespace judge
