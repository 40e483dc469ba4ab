#include "course/decisions.h"

namespace judge {
namespace {

constexpr std::size_t longest_staff_comment = 10'000;

Timestamp typed_deadline(const std::string& text, const Assignment& assignment) {
  if (assignment.online.duration) return parse_timestamp(text, assignment.locale);
  if (!assignment.due)
    throw InputError(nowhere, "the assignment has no deadline to extend", R"(add "due" to its file)");
  const Timestamp due = parse_timestamp(text, assignment.locale);
  if (assignment.timezone.empty() && due.offset.has_value() != assignment.due->offset.has_value())
    throw InputError(nowhere, "only one of this date and the class's deadline names a time zone",
                     {"write it like {}", deadline_text(*assignment.due)});
  if (is_before_the_deadline(due, assignment))
    throw InputError(nowhere,
                     {"{} is before the class's deadline, {}", deadline_text(due), deadline_text(*assignment.due)},
                     "give a later date");
  return due;
}

std::string checked_points(const std::string& text, const Change& change, const Assignment& assignment) {
  const auto is_it = [&](const AssignedProblem& assigned) { return assigned.problem.id == change.target; };
  const auto problem = std::ranges::find_if(assignment.problems, is_it);
  const auto item = std::ranges::find(assignment.items, change.target, &MarkedItem::name);
  const bool is_problem = problem != assignment.problems.end();
  if (!is_problem && (item == assignment.items.end() || change.kind != Change::Kind::mark))
    throw InputError(nowhere, {R"(the assignment has no "{}" to give {} for)", change.target, text},
                     "empty that field");
  const MarkedItem column = is_problem ? MarkedItem{change.target, problem->points} : *item;
  return decimal(mark_in(text, column, is_problem && change.kind != Change::Kind::points, nowhere), 6);
}

// The names of the fields that hold a change's value and its comment.
std::pair<std::string, std::string> field_names(Change::Kind kind, const std::string& target) {
  if (kind == Change::Kind::extension) return {"due", "reason"};
  if (kind == Change::Kind::mark) return {"mark:" + target, "comment:" + target};
  if (kind == Change::Kind::own_points) return {"own:" + target, ""};
  return {kind == Change::Kind::points ? "points:" + target : "", ""};
}

std::optional<Change> edited(Change change, const DecisionEdit& edit, const Assignment& assignment) {
  const Change before = change;
  const auto [value, comment] = field_names(change.kind, change.target);
  if (edit.values.contains(value) && (change.value = edit.values.at(value)) != before.value && !change.value.empty()) {
    change.value = change.kind == Change::Kind::extension ? deadline_text(typed_deadline(change.value, assignment))
                                                          : checked_points(change.value, change, assignment);
  }
  if (edit.values.contains(comment)) change.comment = edit.values.at(comment);
  if (change.kind == Change::Kind::extension && change.value.empty() && !before.value.empty()) change.comment.clear();
  if (change.kind == Change::Kind::extension && change.value.empty() && !change.comment.empty())
    throw InputError(nowhere, "there is a reason for an extension, but no date", "give the date, or empty the reason");
  if (change.comment.size() > longest_staff_comment)
    throw InputError(nowhere, {"a comment is longer than {} bytes", longest_staff_comment}, "shorten it");
  const bool is_kept = edit.kept.contains(change.target) && !change.value.empty() && edit.seen > before.seen_submission;
  if (change.value != before.value || is_kept) change.seen_submission = edit.seen;  // A comment alone settles nothing.
  change.made = Moment::now();
  return change.value != before.value || change.comment != before.comment || is_kept ? std::optional(change)
                                                                                     : std::nullopt;
}

}  // namespace

DecisionFields fields_of(const StandingChanges& standing) {
  DecisionFields fields;
  for (const auto& [key, change] : standing) {
    const auto [value, comment] = field_names(change.kind, change.target);
    fields[value] = change.value;
    fields[comment] = change.comment;
  }
  std::erase_if(fields, [](const auto& field) { return field.first.empty() || field.second.empty(); });
  return fields;
}

std::string value_in(const DecisionFields& fields, const std::string& name) {
  return fields.contains(name) ? fields.at(name) : "";
}

std::vector<Change> changes_for_edit(const DecisionEdit& edit, const StandingChanges& standing,
                                     const Assignment& assignment) {
  std::set<std::string> targets = edit.kept;
  for (const auto& [name, value] : edit.values) {
    if (contains(name, ":")) targets.insert(name.substr(name.find(':') + 1));
  }
  std::vector<Change> changes;
  const auto add = [&](Change::Kind kind, const std::string& target) {
    const Change before =
        standing.contains({kind, target}) ? standing.at({kind, target}) : Change{.kind = kind, .target = target};
    if (std::optional<Change> change = edited(before, edit, assignment)) changes.push_back(std::move(*change));
  };
  for (const std::string& target : targets) {
    add(Change::Kind::mark, target);
    add(Change::Kind::points, target);
    add(Change::Kind::own_points, target);
  }
  add(Change::Kind::extension, "");
  return changes;
}

std::set<PersonId> store_team(Database& database, const StudentRecord& record) {
  std::set<PersonId> team;
  for (const Person& mate : record.teammates) team.insert(add_person(database, Person::Role::student, mate.login).id);
  team.insert(record.person.id != 0 ? record.person.id
                                    : add_person(database, Person::Role::student, record.person.login).id);
  return team;
}

StandingChanges standing_now(Database& database, const ClassList& list, const StudentRecord& record) {
  const std::set<PersonId> team = store_team(database, record);
  const PersonId own = add_person(database, Person::Role::student, record.person.login).id;
  std::vector<PersonId> mates(team.begin(), team.end());
  std::erase(mates, own);
  return standing_changes(database, own, list.id, mates);
}

void record_decision(Database& database, const ClassList& list, const StudentRecord& record, Change change,
                     const std::string& author) {
  change.author = author;
  change.course = list.course;
  change.assignment = list.id;
  change.team = store_team(database, record);
  if (is_teams_mark(change.kind)) {
    for (const Change& old : marks_set_aside(database, change.team, list.id))
      add_change(database, {.author = author,
                            .assignment = list.id,
                            .student = old.student,
                            .kind = old.kind,
                            .target = old.target,
                            .course = list.course});
  }
  const std::set own{add_person(database, Person::Role::student, record.person.login).id};
  for (const PersonId person : is_for_whole_team(change.kind) ? change.team : own) {
    change.student = person;
    add_change(database, change);
  }
}

}  // namespace judge
