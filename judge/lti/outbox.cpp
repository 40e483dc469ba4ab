#include "lti/outbox.h"

namespace judge {
namespace {

template <typename... Values>
std::vector<OwedScore> scores_where(Database& database, const std::string& condition, const Values&... values) {
  std::vector<OwedScore> found;
  for (Query rows = database.query("SELECT * FROM outbox WHERE " + condition + " ORDER BY id", values...);
       rows.next();) {
    found.push_back({rows.integer(0), rows.integer(1), rows.text(2), rows.real(3), *rows.real(4),
                     std::chrono::seconds(rows.integer(5)), static_cast<OwedScore::State>(rows.integer(6)),
                     rows.text(7), rows.integer(8)});
  }
  return found;
}

GradeForPlatform grade_of(const StudentStanding& standing, const Assignment& assignment, bool is_held,
                          const std::string& subject) {
  const StudentRecord& record = standing.record;
  GradeForPlatform grade{record.work.id, record.work.name, subject};
  if (subject.empty()) {
    grade.why_not = "they are nobody on the platform";
  } else if (!record.has_work() && standing.total.value_or(0) == 0 &&
             !record.calendar(assignment).is_closed(Moment::now())) {
    return grade;
  } else if (is_held) {
    grade.why_not = "it is not published";
  } else if (!standing.total || !standing.attention.empty()) {
    grade.why_not = standing.attention.empty() ? "it is not judged yet" : standing.attention.front().reason;
  } else {
    grade.score = {
        .subject = subject, .points = std::max(*rounded(standing.total), 0.0), .most = assignment.total_points()};
    for (const ProblemRecord& problem : record.problems) {
      if (problem.counted) grade.score->handed_in = std::max(grade.score->handed_in, problem.counted->arrived.utc);
    }
  }
  return grade;
}

}  // namespace

std::vector<LineItem> line_items_in(Database& database, const PlatformCourse& tie) {
  std::vector<LineItem> items;
  for (Query rows = database.query("SELECT id, url, assignment FROM line_items WHERE context = ? ORDER BY id", tie.id);
       rows.next();)
    items.push_back({rows.integer(0), rows.text(1), rows.text(2)});
  return items;
}

void store_line_item(Database& database, const PlatformCourse& tie, const std::string& url,
                     const std::string& assignment) {
  database.run("DELETE FROM line_items WHERE context = ? AND url = ? AND assignment != ?", tie.id, url, assignment);
  database.run(
      "INSERT INTO line_items SELECT NULL, ?1, ?2, ?3 WHERE NOT EXISTS (SELECT 1 FROM line_items WHERE context = ?1 "
      "AND url = ?2)",
      tie.id, url, assignment);
}

std::map<std::string, OwedScore> latest_scores(Database& database, const LineItem& item) {
  std::map<std::string, OwedScore> latest;
  for (const OwedScore& score :
       scores_where(database, "id IN (SELECT max(id) FROM outbox WHERE item = ? GROUP BY subject)", item.id))
    latest[score.subject] = score;
  return latest;
}

std::vector<OwedScore> scores_to_send(Database& database, const LineItem& item) {
  return scores_where(database, "state IN (?, ?) AND next_try <= ? AND +item = ?", OwedScore::State::waiting,
                      OwedScore::State::refused, Moment::now().utc.count(), item.id);
}

std::vector<GradeForPlatform> grades_for_platform(Database& database, AssignmentVersion& version,
                                                  const PlatformCourse& tie) {
  const ClassList& list = version.list;
  std::map<std::string, Identity> identities;  // By the id of their row in the gradebook.
  for (const Identity& who : identities_in(database, tie)) {
    if (who.student != 0 && who.is_active)
      identities[list.member(database, person_with_id(database, who.student)).handed.person.id] = who;
  }
  const bool is_held = static_cast<bool>(Withheld::of(database, version.assignment));
  std::vector<GradeForPlatform> grades;
  for (const ListedStudent& member : list.members(database)) {
    const Identity& who = identities[member.handed.person.id];
    if (who.subject.empty() || who.role == Identity::Role::learner)
      grades.push_back(grade_of(*version.standing(database, member), version.assignment, is_held, who.subject));
  }
  return grades;
}

void update_outbox(Database& database, const LineItem& item, const std::vector<GradeForPlatform>& grades) {
  using enum OwedScore::State;
  std::map<std::string, OwedScore> outdated = latest_scores(database, item);
  std::vector<OwedScore> added;
  for (const GradeForPlatform& grade : grades) {
    const auto last = outdated.find(grade.subject);
    std::optional<OwedScore> wanted = grade.score;
    // The assignment is open again for somebody who was sent a score, and has no work.
    if (!wanted && grade.why_not.empty() && last != outdated.end())
      wanted = {.subject = grade.subject, .most = last->second.most};
    if (!wanted) continue;
    const auto facts = [](const OwedScore& score) {
      return std::tuple(score.points, score.most, score.handed_in, score.state == replaced);
    };
    if (last != outdated.end() && facts(last->second) == facts(*wanted)) {
      outdated.erase(last);
    } else {
      added.push_back(*wanted);
    }
  }
  std::erase_if(outdated,
                [](const auto& entry) { return entry.second.state == sent || entry.second.state == replaced; });
  if (outdated.empty() && added.empty()) return;
  database.write([&] {
    for (const auto& [subject, score] : outdated)
      database.run("UPDATE outbox SET state = ? WHERE id = ?", replaced, score.id);
    for (const OwedScore& score : added)
      database.run("INSERT INTO outbox (item, subject, points, most, handed_in, state) VALUES (?, ?, ?, ?, ?, ?)",
                   item.id, score.subject, score.points, std::optional(score.most), score.handed_in.count(), waiting);
  });
}

std::optional<std::chrono::seconds> take_stamp(Database& database, const OwedScore& score) {
  const std::chrono::seconds now = Moment::now().utc;
  if (database.number("SELECT max(stamp) FROM outbox WHERE item = ? AND subject = ?", score.item, score.subject) >=
      now.count())
    return std::nullopt;
  database.write([&] { database.run("UPDATE outbox SET stamp = ? WHERE id = ?", now.count(), score.id); });
  return now;
}

void note_try(Database& database, const OwedScore& score, std::chrono::seconds until_next) {
  database.write([&] {
    database.run("UPDATE outbox SET state = ?, reason = ?, tries = tries + 1, next_try = ? WHERE id = ?", score.state,
                 score.reason, (Moment::now().utc + until_next).count(), score.id);
  });
}

void send_again_now(Database& database, const PlatformCourse& tie) {
  database.run("UPDATE outbox SET next_try = 0 WHERE item IN (SELECT id FROM line_items WHERE context = ?)", tie.id);
}

}  // namespace judge
