#include "course/store/changes.h"

namespace judge {
namespace {

template <typename... Values>
std::vector<Change> changes_where(Database& database, const std::string& condition, const Values&... values) {
  std::vector<Change> found;
  for (Query rows = database.query("SELECT * FROM changes WHERE " + condition, values...); rows.next();) {
    found.push_back({rows.integer(0),
                     {std::chrono::seconds(rows.integer(1)), std::chrono::seconds(rows.integer(2))},
                     rows.text(3),
                     rows.text(4),
                     rows.integer(5),
                     static_cast<Change::Kind>(rows.integer(6)),
                     rows.text(7),
                     rows.text(8),
                     rows.text(9),
                     rows.text(10),
                     rows.integer(11),
                     {rows.integer(5)}});
    for (const std::string& member : words_of(rows.text(12))) found.back().team.insert(*parse_number<PersonId>(member));
  }
  return found;
}

}  // namespace

void add_change(Database& database, const Change& change) {
  database.run("INSERT INTO changes VALUES (NULL, ?, ?, ?, ?, nullif(?, 0), ?, ?, ?, ?, ?, ?, ?)",
               change.made.utc.count(), change.made.offset.count(), change.author, change.assignment, change.student,
               change.kind, change.target, change.value, change.comment, change.course, change.seen_submission,
               fmt::format("{}", fmt::join(change.team, " ")));
  if (change.kind == Change::Kind::rubric_entry || change.kind == Change::Kind::published)
    database.run("UPDATE people SET revision = revision + 1");
}

std::vector<Change> changes_for(Database& database, PersonId student, std::string_view assignment) {
  return changes_where(database, "student = ? AND assignment = ? ORDER BY id", student, assignment);
}

std::vector<Change> changes_of_kind(Database& database, std::string_view assignment, Change::Kind kind) {
  return changes_where(database, "assignment = ? AND kind = ? ORDER BY id", assignment, kind);
}

std::optional<Moment> published_at(Database& database, std::string_view assignment) {
  const std::vector<Change> words = changes_of_kind(database, assignment, Change::Kind::published);
  return words.empty() || words.back().value.empty() ? std::nullopt : std::optional(words.back().made);
}

bool is_teams_mark(Change::Kind kind) {
  using enum Change::Kind;
  return kind == mark || kind == points || kind == tick || kind == line_comment;
}

bool is_for_whole_team(Change::Kind kind) { return kind == Change::Kind::extension || is_teams_mark(kind); }

std::vector<Change> marks_set_aside(Database& database, const std::set<PersonId>& team, std::string_view assignment) {
  std::vector<Change> marks;
  if (team.size() < 2) return marks;
  for (const PersonId member : team) {
    for (const auto& [key, change] : standing_changes(database, member, assignment)) {
      if (is_teams_mark(change.kind)) marks.push_back(change);
    }
  }
  if (std::ranges::all_of(marks, [&](const Change& mark) { return std::ranges::includes(mark.team, team); }))
    marks.clear();
  return marks;
}

StandingChanges standing_changes(Database& database, PersonId student, std::string_view assignment,
                                 const std::vector<PersonId>& teammates) {
  std::vector<Change> all = changes_for(database, student, assignment);
  for (const PersonId mate : teammates)
    std::ranges::copy_if(changes_for(database, mate, assignment), std::back_inserter(all), is_for_whole_team,
                         &Change::kind);
  std::ranges::sort(all, {}, &Change::id);
  std::set<PersonId> team(teammates.begin(), teammates.end());
  team.insert(student);
  if (!marks_set_aside(database, team, assignment).empty())
    std::erase_if(all, [](const Change& change) { return is_teams_mark(change.kind); });
  StandingChanges standing;
  for (const Change& change : all) {
    standing[{change.kind, change.target}] = change;
    if (change.value.empty() && change.comment.empty()) standing.erase({change.kind, change.target});
  }
  return standing;
}

std::vector<Change> latest_changes(Database& database, std::int64_t most, std::int64_t before,
                                   const std::function<bool(const Change&)>& is_wanted) {
  std::vector<Change> wanted;
  while (std::ssize(wanted) < most) {
    const std::vector<Change> next = changes_where(database, "id < ? ORDER BY id DESC LIMIT ?", before, most);
    if (next.empty()) break;
    std::ranges::copy_if(next, std::back_inserter(wanted), is_wanted);
    before = next.back().id;
  }
  wanted.resize(std::min(wanted.size(), static_cast<std::size_t>(most)));
  return wanted;
}

std::vector<Change> regrades_of(Database& database, std::string_view assignment) {
  return changes_where(database, "student IS NULL AND assignment = ? AND kind = ? ORDER BY id DESC", assignment,
                       Change::Kind::regrade);
}

// The points may move with each of a student's submissions. What is kept is where they started and where they are.
void note_regraded(Database& database, std::string_view assignment, const Regraded& moved) {
  if (const std::vector<Change> regrades = regrades_of(database, assignment); !regrades.empty())
    database.run(
        "INSERT INTO regraded VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET points_after = excluded.points_after",
        regrades.front().id, moved.student, moved.problem, moved.before, moved.after);
}

std::vector<Regraded> regraded_by(Database& database, const Change& regrade) {
  std::vector<Regraded> found;
  for (Query rows =
           database.query("SELECT * FROM regraded WHERE regrade = ? AND points_before IS NOT points_after", regrade.id);
       rows.next();)
    found.push_back({rows.integer(1), rows.text(2), rows.real(3), rows.real(4)});
  return found;
}

}  // namespace judge
