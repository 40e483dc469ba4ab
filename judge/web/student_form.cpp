#include "web/student_form.h"

#include "base/text/unicode.h"
#include "course/decisions.h"
#include "web/staff_pages.h"
#include "web/student_pages.h"
#include "web/team_pages.h"

namespace judge {
namespace {

const std::string shown_prefix = "was:";

// A form that was refused, to be shown again with all that was typed.
struct Refused {
  DecisionEdit edit;
  DecisionFields shown;  // What the touched fields held on that page.
  std::string error;

  [[nodiscard]] bool is_stale(const std::string& name, const DecisionFields& stored) const {
    const std::string now = as_typed(value_in(stored, name));
    return shown.contains(name) && now != shown.at(name) && now != edit.values.at(name);
  }
};

class StudentPage {
 public:
  StudentPage(const RequestContext& context, Refused refused)
      : context_(context),
        student_(named_student(context)),
        stored_(fields_of(student_.record().decisions)),
        refused_(std::move(refused)) {}

  [[nodiscard]] HttpResponse response() const {
    const Assignment& assignment = student_.assignment();
    const StudentWork& work = student_.record().work;
    const std::string saved = context_.request.field("saved");
    Json view{{"title", work.name.empty() ? work.id : work.name},
              {"student", work.id},
              {"assignment", assignment.name},
              {"path", student_.path()},
              {"total", points_of(student_.standing->total, assignment.total_points())},
              {"notes", student_.standing->notes},
              {"deadline", student_.calendar.due_text()},
              {"teaches", context_.may(Permission::teach)},
              {"due", field("due")},
              {"reason", field("reason")},
              {"seen", student_.record().newest()},
              {"once", random_token()},
              {"team", team_view(context_, student_)},
              {"person", student_.record().has_work() ? Json(student_.record().person.id) : Json()},
              {"columns", columns()},
              {"as_them", context_.may(Permission::teach)
                              ? Mount::viewing(student_.version->list.course, student_.record().person.login) + "/"
                              : ""},
              {"error", as_sentence(refused_.error)},
              {"saved", saved.empty() ? "" : (saved == "0" ? "Nothing was changed." : "Saved.")}};
    if (!stored_.contains("due") && work.due != assignment.due && !assignment.online.duration)
      view["due_in_file"] = true;
    for (const Attention& item : student_.standing->attention) view["attention"].push_back(as_sentence(item.reason));
    std::vector<Change> changes = changes_for(context_.database(), student_.record().person.id, assignment.id);
    std::ranges::reverse(changes);
    view.update({{"changes", changes_view(context_.database(), changes)}, {"has_changes", !changes.empty()}});
    return context_.page("student_record", view);
  }

 private:
  [[nodiscard]] Json field(const std::string& name) const {
    const std::string now = value_in(stored_, name);
    const DecisionFields& typed = refused_.edit.values;
    return {{"field", name},
            {"value", typed.contains(name) ? typed.at(name) : now},
            {"was", now},
            {"is_stale", refused_.is_stale(name, stored_)}};
  }

  [[nodiscard]] Json column(const std::string& target, const std::string& name,
                            const std::map<std::size_t, HandMark>& in_file, std::size_t index) const {
    const StudentRecord& record = student_.record();
    const auto needs_keeping = [&](const auto& entry) {
      return entry.second.target == target && record.is_for_replaced_code(entry.second, student_.assignment());
    };
    Json view{{"target", target},
              {"name", name},
              {"mark", field("mark:" + target)},
              {"comment", field("comment:" + target)},
              {"can_keep", std::ranges::any_of(record.decisions, needs_keeping)},
              {"is_kept", refused_.edit.kept.contains(target)}};
    if (in_file.contains(index))
      view["in_file"] = trim(exact_points(in_file.at(index).points) + " " + in_file.at(index).comment);
    return view;
  }

  [[nodiscard]] Json columns() const {
    const Assignment& assignment = student_.assignment();
    const HandMarks& in_file = student_.record().marks_in_file;
    const std::vector<StudentStanding::Cell>& cells = student_.standing->cells;
    Json all = Json::array();
    std::set<std::string> targets;
    for (std::size_t i = 0; i < assignment.problems.size(); ++i) {
      const Problem& problem = assignment.problems[i].problem;
      targets.insert(problem.id);
      Json& view = all.emplace_back(column(problem.id, problem.name, in_file.problems, i));
      view.update({{"standing", points_of(cells[i].points, assignment.problems[i].points)},
                   {"given", field("points:" + problem.id)},
                   {"history", attempts_view(context_, student_, i)}});
      if (assignment.teams || stored_.contains("own:" + problem.id)) view["own"] = field("own:" + problem.id);
      view["history"]["page"] = student_path(assignment.id, student_.record().work.id) + "&";
    }
    for (std::size_t i = 0; i < assignment.items.size(); ++i) {
      const MarkedItem& item = assignment.items[i];
      targets.insert(item.name);
      all.emplace_back(column(item.name, item.name, in_file.items, i))["standing"] =
          points_of(cells[assignment.problems.size() + i].points, item.points);
    }
    for (const DecisionFields* fields : {&stored_, &refused_.edit.values}) {
      for (const auto& [name, value] : *fields) {
        const std::string target = name.substr(name.find(':') + 1);
        if (!contains(name, ":") || !targets.insert(target).second) continue;
        Json& view = all.emplace_back(column(target, target + " (no longer in the assignment)", {}, 0));
        if (stored_.contains("points:" + target)) view["given"] = field("points:" + target);
      }
    }
    return all;
  }

  const RequestContext& context_;
  const AssignmentView student_;
  const DecisionFields stored_;
  const Refused refused_;
};

// Throws HttpError, and saves nothing, if a value does not fit or a field is stale.
HttpResponse save(const RequestContext& context, const AssignmentView& student, const Refused& form) {
  Database& database = context.database();
  const Assignment& assignment = student.assignment();
  if ((form.edit.values.contains("due") || form.edit.values.contains("reason")) && !context.may(Permission::teach))
    throw HttpError(Status::forbidden, "only a teacher can extend a deadline, so nothing was saved");
  std::vector<Change> changes;
  database.write([&] {
    const StandingChanges standing = standing_now(database, student.version->list, student.record());
    const DecisionFields stored = fields_of(standing);
    if (std::ranges::any_of(form.shown, [&](const auto& field) { return form.is_stale(field.first, stored); }))
      throw HttpError(Status::conflict, "somebody has changed this since you opened the page, so nothing was saved",
                      "compare the two values below, and save again to keep yours");
    try {
      changes = changes_for_edit(form.edit, standing, assignment);
    } catch (const InputError& error) {
      throw HttpError(Status::bad_request, error.diagnostic.message + ", so nothing was saved", error.diagnostic.cure);
    }
    for (const Change& change : changes)
      record_decision(database, student.version->list, student.record(), change, context.caller->login);
  });
  return context.redirect(
      fmt::format("{}&saved={}", student_path(assignment.id, student.record().work.id), changes.empty() ? 0 : 1));
}

}  // namespace

HttpResponse get_student(RequestContext& context) { return StudentPage(context, {}).response(); }

HttpResponse post_student(RequestContext& context) {
  const AssignmentView student = named_student(context);
  const HttpRequest& request = context.request;
  Refused form{
      {.seen = std::min(parse_number<SubmissionId>(request.field("seen")).value_or(0), student.record().newest())}};
  for (const auto& [name, value] : request.fields) {
    if (name.starts_with("keep:")) form.edit.kept.insert(name.substr(name.find(':') + 1));
    if (!request.fields.contains(shown_prefix + name) ||
        as_typed(value) == as_typed(request.field(shown_prefix + name)))
      continue;
    form.edit.values[name] = as_typed(value);
    form.shown[name] = as_typed(request.field(shown_prefix + name));
  }
  try {
    return save(context, student, form);
  } catch (const HttpError& error) {
    form.error = error.what();
    HttpResponse again = StudentPage(context, form).response();
    again.status = error.status;
    return again;
  }
}

HttpResponse post_mark(RequestContext& context) {
  const AssignmentView student = named_student(context);
  const std::string target = context.request.field("target");
  const bool is_problem = student.version->problem_called(target).has_value();
  if (!is_problem && std::ranges::count(student.assignment().items, target, &MarkedItem::name) == 0)
    throw not_found("problem or item");
  DecisionEdit edit{.seen = student.record().newest()};
  for (const std::string name : {"mark", "comment", "points"}) {
    if (is_problem || name != "points")
      edit.values[fmt::format("{}:{}", name, target)] = trim(context.request.field(name));
  }
  if (edit.values.at("comment:" + target) == value_in(fields_of(student.record().decisions), "comment:" + target))
    edit.kept = {target};
  return save(context, student, {edit});
}

HttpResponse post_extension(RequestContext& context) {
  const std::string due(trim(context.request.field("due")));
  const std::string reason(due.empty() ? "" : trim(context.request.field("comment")));
  return save(context, named_student(context), {{{{"due", due}, {"reason", reason}}}});
}

}  // namespace judge
