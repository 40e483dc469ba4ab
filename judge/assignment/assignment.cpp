#include "assignment/assignment.h"

#include <numeric>

#include "assignment/contest_keys.h"
#include "assignment/term_keys.h"
#include "base/formats/archive.h"
#include "base/text/unicode.h"

namespace judge {
namespace {

Timestamp read_timestamp(const Yaml& value, const std::string& locale) {
  const std::string& text = value.text();
  try {
    return parse_timestamp(text, locale);
  } catch (const InputError& error) {
    throw error.at(value.place());
  }
}

AssignedProblem read_problem(const Yaml& entry, const fs::path& folder, ProblemSettings settings,
                             const ProblemLocator& locate) {
  if (entry.is_map()) entry.allow_only({"path", "points", "files", "groups"});
  if (entry.is_map()) settings.groups = entry["groups"];
  const fs::path path = existing_path(entry.is_map() ? entry.required("path", "problems/sos") : entry, folder);
  AssignedProblem assigned{.problem = load_problem(locate(path), settings), .path = path};
  assigned.states_points = entry.is_map() && entry["points"];
  if (assigned.states_points) assigned.points = entry["points"].number(0, most_stated_points);
  if (entry.is_map()) assigned.files = entry["files"].texts();
  return assigned;
}

void read_lateness(const Yaml& file, Assignment& assignment) {
  if (file["timezone"]) assignment.timezone = read_timezone(file["timezone"]);
  if (file["due"]) assignment.due = read_timestamp(file["due"], assignment.locale);
  for (const Yaml& entry : file["extensions"].entries())
    assignment.extensions.push_back(
        {.place = entry.place(), .student = entry.key(), .due = read_timestamp(entry, assignment.locale)});
  for (const char* key : {"late", "extensions"}) {
    if (file[key] && !assignment.due)
      file[key].fail({R"("{}" needs a deadline)", key}, R"(add one, as in "due: 2026-03-01 23:59")");
  }
  const Yaml& late = file["late"];
  late.allow_only({"per_day", "per_hour", "grace", "max_days"});
  if (late["max_days"]) assignment.most_days = late["max_days"].integer(0, 10'000);
  if (late["per_day"]) assignment.share_per_day = read_percent(late["per_day"]);
  if (late["per_hour"]) assignment.share_per_hour = read_percent(late["per_hour"]);
  if (late["per_hour"] && late["per_day"]) late.fail(R"("per_day" and "per_hour" cannot both apply)", "keep one");
  if (late["grace"]) assignment.grace = read_span(late["grace"]);
}

void read_online_rules(const Yaml& file, Assignment& assignment) {
  OnlineRules& rules = assignment.online;
  if (file["opens"]) rules.opens = read_timestamp(file["opens"], assignment.locale);
  if (rules.opens && assignment.due &&
      clock_in(*rules.opens, assignment.timezone) >
          clock_in(*assignment.due, assignment.timezone) + assignment.due->span)
    file["opens"].fail("it opens after it is due", "correct one of the two dates");
  const Yaml& limits = file["submissions"];
  limits.allow_only({"max", "per_hour"});
  if (limits["max"]) rules.most_submissions = limits["max"].integer(1, 1'000'000);
  if (limits["per_hour"]) rules.most_per_hour = limits["per_hour"].integer(1, 1'000'000);
  if (file["counts"]) rules.counts = static_cast<Counts>(file["counts"].choice({"latest", "best"}));
  if (const Yaml& level = file["feedback_after_due"]) {
    if (!assignment.due)
      level.fail(R"("feedback_after_due" needs a deadline)", R"(add one, as in "due: 2026-03-01 23:59")");
    rules.feedback_after_due = static_cast<Feedback>(level.choice(feedback_names));
  }
}

void read_text_settings(const Yaml& file, Assignment& assignment) {
  assignment.locale = file["locale"].text_or("");
  if (file["locale"] && !is_locale(assignment.locale))
    file["locale"].fail({R"(unknown locale "{}")", assignment.locale}, "write a language's code, as in ru or en-GB");
  assignment.encoding = read_encoding(file["encoding"]);
}

Decision read_decision(const Yaml& entry, const Assignment& assignment) {
  Decision decision{.place = entry.place(), .student = entry.required("student", "s1001").text()};
  if (entry["problem"]) decision.problem = entry["problem"].choice(assignment.problem_ids());
  if (assignment.problems.size() == 1) decision.problem = 0;
  return decision;
}

Decision read_adjustment(const Yaml& entry, const Assignment& assignment) {
  entry.allow_only({"student", "problem", "points", "add", "days_late", "reason", "comment"});
  Decision decision = read_decision(entry, assignment);
  decision.reason = entry["reason"].text_or("");
  decision.comment = entry["comment"].text_or("");
  if (entry["comment"] && !entry["points"] && !entry["add"] && !entry["days_late"]) {
    decision.added = 0;
    if (!decision.problem) decision.problem = 0;
    return decision;
  }
  if (entry["days_late"]) {
    if (entry["points"] || entry["add"] || !assignment.file["late"])
      entry.fail(R"("days_late" goes in place of "points", and needs the rule under "late")");
    decision.days_late = entry["days_late"].integer(0, 10'000);
    return decision;
  }
  if (!decision.problem)
    entry.fail(R"("problem" is missing)", {R"(add it, as in "problem: {}")", assignment.problems.front().problem.id});
  if (entry["add"]) {
    if (entry["points"]) entry.fail(R"("points" replaces a student's points and "add" changes them)", "keep one");
    decision.added = entry["add"].number(-most_stated_points, most_stated_points);
    return decision;
  }
  const Yaml& points = entry.required("points", "35");
  if (points.text().starts_with('+') || points.text().starts_with('-'))
    points.fail(R"("points" replaces the student's points, so it takes no sign)",
                {R"(to change them, write "add: {}")", points.text()});
  decision.points = points.number(0, most_stated_points);
  return decision;
}

void require_free_column(const Yaml& entry, const std::string& name, const Assignment& assignment, const char* cure) {
  Strings taken{"student", "name", "total", "notes"};
  append(taken, assignment.problem_ids());
  for (const MarkedItem& item : assignment.items) taken.push_back(item.name);
  const auto is_it = [&](const std::string& other) {
    return assignment.items.empty() ? other == name : folded(other) == folded(name);
  };
  if (std::ranges::any_of(taken, is_it)) entry.fail({R"(the gradebook already has a column "{}")", name}, cure);
}

void read_items(const Yaml& file, const fs::path& folder, Assignment& assignment) {
  for (const Yaml& entry : file["items"].items()) {
    entry.allow_only({"name", "points", "rubric"});
    const MarkedItem item{entry.required("name", "style").text(),
                          entry.required("points", "10").number(0, most_stated_points), read_rubric(entry["rubric"])};
    require_free_column(entry, item.name, assignment, "rename the item");
    assignment.items.push_back(item);
  }
  if (file["marks"]) assignment.marks = existing_path(file["marks"], folder);
  assignment.comments = file["comments"].flag();
}

void read_decisions(const Yaml& file, Assignment& assignment) {
  for (const Yaml& entry : file["assign"].items()) {
    entry.allow_only({"file", "student", "problem"});
    assignment.placements.push_back(read_decision(entry, assignment));
    assignment.placements.back().file = entry.required("file", "upload.cpp").text();
  }
  for (const Yaml& entry : file["adjust"].items()) assignment.adjustments.push_back(read_adjustment(entry, assignment));
  assignment.ignored = file["ignore"].texts();
}

}  // namespace

fs::path existing_path(const Yaml& value, const fs::path& folder) {
  fs::path path = (folder / replace_all(value.text(), "\\", "/")).lexically_normal();
  if (!fs::exists(path)) value.fail({"there is no {}", path.string()}, "paths are relative to this file");
  return path;
}

std::string read_timezone(const Yaml& value) {
  if (!is_time_zone(value.text())) {
    value.fail({R"(unknown time zone "{}")", value.text()},
               "write it as in Europe/Berlin, capitals included (the zones come with the package tzdata)");
  }
  return value.text();
}

std::string Assignment::id_at(const fs::path& path) {
  if (fs::is_directory(path)) return full_path(path).filename();
  const Yaml file = read_keys(path);
  if (!file.is_map() || !file["id"]) return path.stem();
  const std::string& id = file["id"].text();
  if (id.empty() || id.starts_with('.') || contains(id, "/") || printable_line(id) != id)
    file["id"].fail("this cannot be part of an address", "use letters, digits and hyphens, as in hw1");
  return id;
}

bool Assignment::is_assignment_file(const fs::path& path) {
  return fs::is_regular_file(path) && !is_archive_name(path);
}

Yaml Assignment::read_keys(const fs::path& path) {
  return is_assignment_file(path) ? Yaml::load(path, {"assign", "adjust", "ignore"}) : Yaml();
}

double Assignment::total_points() const {
  double sum = 0;
  for (const AssignedProblem& assigned : problems) sum += assigned.points;
  for (const MarkedItem& item : items) sum += item.points;
  return sum;
}

Strings Assignment::problem_ids() const {
  Strings ids;
  for (const AssignedProblem& assigned : problems) ids.push_back(assigned.problem.id);
  return ids;
}

Assignment Assignment::load(const fs::path& path, const CourseDefaults& defaults, const ProblemLocator& locate) {
  Assignment assignment = load_draft(path, defaults, locate);
  if (assignment.problems.empty())
    assignment.file["problems"].fail("there are no problems", "add one, as in [{path: problems/sos}]");
  return assignment;
}

Assignment Assignment::load_draft(const fs::path& path, const CourseDefaults& defaults, const ProblemLocator& locate) {
  Assignment assignment{
      .id = id_at(path), .roster = defaults.roster, .timezone = defaults.timezone, .course = defaults};
  if (!fs::exists(path)) throw InputError(path, "no such file", "give a problem's folder or an assignment file");
  if (!is_assignment_file(path)) {
    assignment.name =
        assignment.problems.emplace_back(AssignedProblem{.problem = load_problem(locate(path)), .path = path})
            .problem.name;
    return assignment;
  }
  const Yaml& file = assignment.file = read_keys(path);
  if (path.filename() == "problem.yaml") file.fail("this is a problem's spec, not an assignment", "give its folder");
  file.allow_only({"name",
                   "problems",
                   "roster",
                   "column",
                   "languages",
                   "timezone",
                   "due",
                   "late",
                   "extensions",
                   "scoring",
                   "feedback",
                   "assign",
                   "adjust",
                   "ignore",
                   "locale",
                   "encoding",
                   "items",
                   "marks",
                   "comments",
                   "opens",
                   "submissions",
                   "counts",
                   "feedback_after_due",
                   "overwrite",
                   "id",
                   "earlier_terms",
                   "teams",
                   "duration",
                   "publish",
                   "results",
                   "slip_days",
                   "feedback_waits",
                   "scoreboard"});
  assignment.name = file["name"].text_or(path.stem().string());
  read_text_settings(file, assignment);
  for (const Yaml& entry : file.required("problems", "[{path: problems/sos}]").items()) {
    AssignedProblem assigned =
        read_problem(entry, path.parent_path(), {file["languages"], assignment.encoding}, locate);
    require_free_column(entry, assigned.problem.id, assignment, "rename the problem's folder");
    assignment.problems.push_back(std::move(assigned));
  }

  if (file["roster"]) assignment.roster = existing_path(file["roster"], path.parent_path());
  const Yaml& earlier = file["earlier_terms"];
  for (const Yaml& folder : earlier.is_text() ? std::vector{earlier} : earlier.items())
    assignment.earlier_terms.push_back(existing_path(folder, path.parent_path()));
  assignment.column = file["column"].text_or("");
  assignment.overwrites = file["overwrite"].flag();
  if (file["scoring"]) assignment.scoring = read_scoring(file["scoring"]);
  if (file["feedback"]) assignment.feedback = static_cast<Feedback>(file["feedback"].choice(feedback_names));
  read_items(file, path.parent_path(), assignment);
  read_lateness(file, assignment);
  read_decisions(file, assignment);
  read_online_rules(file, assignment);
  read_term_keys(file, assignment);
  if (file["scoreboard"]) read_scoreboard(file, assignment);
  return assignment;
}

}  // namespace judge
