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
                     rows.text(9)});
  }
  return found;
}

}  // namespace

void add_change(Database& database, const Change& change) {
  database.run("INSERT INTO changes VALUES (NULL, ?, ?, ?, ?, nullif(?, 0), ?, ?, ?, ?)", change.made.utc.count(),
               change.made.offset.count(), change.author, change.assignment, change.student, change.kind, change.target,
               change.value, change.comment);
}

std::vector<Change> changes_for(Database& database, PersonId student, std::string_view assignment) {
  return changes_where(database, "student = ? AND assignment = ? ORDER BY id", student, assignment);
}

std::vector<Change> latest_changes(Database& database, std::int64_t most, std::int64_t before) {
  return changes_where(database, "id < ? ORDER BY id DESC LIMIT ?", before, most);
}

std::optional<Change> last_regrade(Database& database, std::string_view assignment) {
  const std::vector<Change> found =
      changes_where(database, "student IS NULL AND assignment = ? AND kind = ? ORDER BY id DESC LIMIT 1", assignment,
                    Change::Kind::regrade);
  return found.empty() ? std::nullopt : std::optional(found.front());
}

// The points may move with each of a student's submissions. What is kept is where they started and where they are.
void note_regraded(Database& database, std::string_view assignment, const Regraded& moved) {
  if (const std::optional<Change> regrade = last_regrade(database, assignment))
    database.run(
        "INSERT INTO regraded VALUES (?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET points_after = excluded.points_after",
        regrade->id, moved.student, moved.problem, moved.before, moved.after);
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
