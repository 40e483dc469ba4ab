#include "web/course_setup.h"

#include "base/formats/archive.h"
#include "course/hosted/course_copy.h"
#include "web/forms.h"
#include "web/staff_actions.h"

namespace judge {
namespace {

const std::vector<KeyField> course_fields{
    {"name", "Name"}, {"timezone", "Time zone", "Europe/Berlin"}, {"slip_days", "Slip days for each student", "0"}};

// A map of the course file whose entries are rows of the form.
struct KeyTable {
  std::string key;
  Strings columns;
  Strings labels;  // That of the entry's name comes first.
};

const std::vector<KeyTable> course_tables{
    {"categories", {"weight", "drop_lowest"}, {"Category", "Weight", "Lowest scores to drop"}},
    {"accommodations", {"time", "days"}, {"Student's id", "Factor of an exam's time", "Extra days"}}};

FormRows rows_of_table(const KeyTable& table, const Json& keys) {
  FormRows rows;
  const Json entries = keys.value(table.key, Json::object());
  for (const auto& entry : entries.items()) {
    Strings& cells = rows.emplace_back(Strings{entry.key()});
    for (const std::string& column : table.columns) cells.push_back(entry.value().value(column, ""));
  }
  return rows;
}

void read_table(const KeyTable& table, Json& keys, const HttpRequest& request) {
  keys.erase(table.key);
  for (const Strings& cells : read_rows(table.key, table.labels.size(), request)) {
    Json& entry = keys[table.key][cells.front()] = Json::object();
    for (std::size_t i = 0; i < table.columns.size(); ++i) {
      if (!cells[i + 1].empty()) entry[table.columns[i]] = cells[i + 1];
    }
  }
}

std::string assignment_listed_by(const Json& entry) {
  return fs::path(entry.at("path").get<std::string>()).parent_path().filename();
}

void save_settings(const RequestContext& context) {
  const HostedCourse course = hosted_course(context);
  const Fd no_edits = context.site.course.folder.lock_courses();
  Json keys = course.keys();
  require_unchanged(keys, context.request);
  read_fields(course_fields, keys, context.request);
  for (const KeyTable& table : course_tables) read_table(table, keys, context.request);
  for (Json& entry : keys["assignments"]) {
    const std::string id = assignment_listed_by(entry);
    entry["category"] = typed_line(context.request, "category:" + id);
    if (!keys.contains("categories")) {
      entry.erase("category");
    } else if (!keys["categories"].contains(entry["category"].get<std::string>())) {
      throw InputError(nowhere, {"{} is in none of the categories", id}, "give it one");
    }
  }
  course.save(context.database(), keys);
  record_setup(context, course.id, "changed the course's settings");
}

Json settings_view(const HostedCourse& course, const HttpRequest& request) {
  const Json keys = course.keys();
  Json view{{"seen", version_of_keys(keys)}, {"fields", fields_view(course_fields, keys, request)}};
  for (const KeyTable& table : course_tables)
    view[table.key] = rows_view(table.key, table.labels, rows_of_table(table, keys), request);
  std::vector<KeyField> placings;
  Json placed = Json::object();
  for (const Json& entry : keys.at("assignments")) {
    const std::string id = assignment_listed_by(entry);
    placed[placings.emplace_back(KeyField{"category:" + id, "Category of " + id}).key] = entry.value("category", "");
  }
  view["placings"]["fields"] = fields_view(placings, placed, request);
  return view;
}

HttpResponse setup_page(const RequestContext& context, const std::string& error) {
  const ServedCourses& served = context.site.course;
  const std::string id = context.named_course();
  const std::optional<HostedCourse> hosted = HostedCourse::find(served.folder, id);
  Json view{
      {"title", course_name(served, id)},
      {"path", course_path(id)},
      {"once", random_token()},
      {"error", as_sentence(hosted ? hosted->tidy(error) : error)},
      {"staff", staff_view(context.database(), id)},
      {"staff_name", context.request.field("do") == "staff" ? context.request.field("name") : ""},
      {"kept_link", !context.request.field("kept").empty()},
      {"asks_if_same", context.request.field("do") == "staff" &&
                           find_person(context.database(), Person::Role::staff, typed_line(context.request, "name"))}};
  for (const std::shared_ptr<ServedAssignment>& one : served.assignments_of(id)) {
    const std::shared_ptr<AssignmentVersion> version = one->current();
    view["assignments"].push_back({{"id", one->id},
                                   {"name", version->assignment.name},
                                   {"page", assignment_path(one->id)},
                                   {"due", Calendar(version->assignment, version->assignment.due).due_text()},
                                   {"file", hosted ? "" : full_path(one->listed.path).string()}});
    if (!hosted) view["course_file"] = one->listed.course_file.string();
  }
  view["has_assignments"] = view.contains("assignments");
  if (!hosted) return context.page("setup", view);
  for (const Draft& draft : Draft::all_of(*hosted))
    view["drafts"].push_back({{"id", draft.id}, {"name", draft.keys().value("name", draft.id)}});
  view.update({{"is_hosted", true},
               {"has_roster", hosted->keys().contains("roster")},
               {"settings", settings_view(*hosted, context.request)}});
  return context.page("setup", view);
}

// A reload of the form that made a course is not to make another.
std::optional<HostedCourse> new_course(const RequestContext& context, const std::string& timezone) {
  bool is_reload = false;
  const std::string name = typed_line(context.request, "name");
  context.database().write([&] { is_reload = !name.empty() && is_time_zone(timezone) && is_repeated(context); });
  if (is_reload) return std::nullopt;
  return HostedCourse::create(context.site.course.folder, context.database(), name, timezone, *context.caller);
}

HttpResponse copy_course(const RequestContext& context) {
  ServedCourses& served = context.site.course;
  const std::string from = context.named_course();
  const std::optional<int> days = parse_number<int>(typed_line(context.request, "days"));
  if (!days || *days < 0 || *days > 3660)
    throw InputError(nowhere, "the number of days is not from 0 to 3660", "364 keeps the weekdays a year on");
  const auto own = served.assignments_of(from);
  const std::string zone = own.empty() ? "" : own.front()->current()->assignment.timezone;
  const Fd no_edits = served.folder.lock_courses();
  const std::optional<HostedCourse> copy = new_course(context, zone.empty() ? "UTC" : zone);
  if (copy) copy_to_next_term(served, from, *copy, std::chrono::days(*days));
  return context.redirect(copy ? course_path(copy->id) + "/setup" : "/");
}

HttpResponse open_draft(const RequestContext& context, bool is_new) {
  const HostedCourse course = hosted_course(context);
  const Fd no_edits = context.site.course.folder.lock_courses();
  const Draft draft = is_new ? Draft::create(course, context.site.course.folder, context.database(),
                                             typed_line(context.request, "name"))
                             : Draft::edit(course, context.request.field("assignment"));
  return context.redirect(course_path(course.id) + "/drafts/" + draft.id);
}

HttpResponse change_setup(const RequestContext& context) {
  const std::string action = context.request.field("do");
  if (action == "staff" || action == "remove") return change_staff(context);
  if (action == "links") return make_links(context);
  if (action == "copy") return copy_course(context);
  if (action == "new" || action == "edit") return open_draft(context, action == "new");
  if (action != "save") throw InputError(nowhere, "there is no such action", "reload the page");
  save_settings(context);
  take_up_edits(context, context.named_course());
  return context.redirect(course_path(context.named_course()) + "/setup");
}

}  // namespace

HostedCourse hosted_course(const RequestContext& context) {
  const std::optional<HostedCourse> course = HostedCourse::find(context.site.course.folder, context.named_course());
  if (!course)
    throw HttpError(Status::conflict, "this course lives in files on the server",
                    "edit those, or copy it to a new course");
  return *course;
}

std::string course_name(const ServedCourses& served, const std::string& course) {
  if (const std::optional<HostedCourse> hosted = HostedCourse::find(served.folder, course))
    return hosted->keys().value("name", course);
  const auto own = served.assignments_of(course);
  return own.empty() || course.empty() ? "Other assignments" : own.front()->listed.course_name;
}

void take_up_edits(const RequestContext& context, const std::string& course) {
  ServedCourses& served = context.site.course;
  if (served.follow_listing(true)) context.site.workers.resume();
  for (const std::shared_ptr<ServedAssignment>& one : served.assignments_of(course)) context.site.workers.refresh(*one);
  served.tidy_up();
}

HttpResponse post_course(RequestContext& context) {
  try {
    const Fd no_edits = context.site.course.folder.lock_courses();
    const std::optional<HostedCourse> course = new_course(context, typed_line(context.request, "timezone"));
    return context.redirect(course ? course_path(course->id) + "/setup" : "/");
  } catch (const InputError& error) {
    throw HttpError(Status::bad_request, error.what());
  }
}

HttpResponse get_setup(RequestContext& context) { return setup_page(context, ""); }

HttpResponse post_setup(RequestContext& context) {
  return or_page_again([&] { return change_setup(context); }, std::bind_front(setup_page, std::cref(context)));
}

HttpResponse get_course_files(RequestContext& context) {
  const TempDir folder;
  write_course_files(context.site.course, context.named_course(), folder / "files");
  publish_zip(folder / "files", folder / "files.zip");
  return download("files.zip", read_file(folder / "files.zip"), "application/zip");
}

HttpResponse get_as_student(RequestContext& context) {
  return context.redirect(Mount::viewing(context.named_course(), typed_line(context.request, "student")) + "/");
}

}  // namespace judge
