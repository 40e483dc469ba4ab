#include "course/store/submissions.h"

namespace judge {
namespace {

constexpr int most_trials_kept = 10;

template <typename... Values>
StoredSubmissions submissions_where(Database& database, const std::string& condition, const Values&... values) {
  StoredSubmissions found;
  const std::string columns =
      "id, person, assignment, problem, kind, arrived, utc_offset, digest, stage, verdict, score, version";
  for (Query rows = database.query(fmt::format("SELECT {} FROM submissions {}", columns, condition), values...);
       rows.next();) {
    found.push_back({rows.integer(0),
                     rows.integer(1),
                     rows.text(2),
                     rows.text(3),
                     static_cast<StoredSubmission::Kind>(rows.integer(4)),
                     {std::chrono::seconds(rows.integer(5)), std::chrono::seconds(rows.integer(6))},
                     rows.text(7),
                     static_cast<Stage>(rows.integer(8)),
                     verdict_from(rows.text(9)),
                     rows.real(10),
                     rows.text(11)});
  }
  return found;
}

}  // namespace

SubmissionId add_submission(Database& database, const StoredSubmission& submission, const std::vector<NamedFile>& files,
                            std::string_view input) {
  const SubmissionId id = database.number(
      "INSERT INTO submissions (person, assignment, problem, kind, arrived, utc_offset, digest, stage) "
      "VALUES (?, ?, ?, ?, ?, ?, ?, ?) RETURNING id",
      submission.person, submission.assignment, submission.problem, submission.kind, submission.arrived.utc.count(),
      submission.arrived.offset.count(), submission.digest, submission.stage);
  for (const NamedFile& file : files)
    database.run("INSERT INTO uploads VALUES (?, ?, ?)", id, file.name, Blob{file.content});
  if (submission.kind == StoredSubmission::Kind::own_input)
    database.run("INSERT INTO inputs VALUES (?, ?)", id, Blob{input});
  if (submission.is_trial())
    database.run(
        "DELETE FROM submissions WHERE id IN (SELECT id FROM submissions WHERE person = ? AND kind != ? "
        "ORDER BY id DESC LIMIT -1 OFFSET ?)",
        submission.person, StoredSubmission::Kind::graded, most_trials_kept);
  return id;
}

std::optional<StoredSubmission> find_submission(Database& database, SubmissionId id) {
  const StoredSubmissions found = submissions_where(database, "WHERE id = ?", id);
  return found.empty() ? std::nullopt : std::optional(found.front());
}

StoredSubmissions submissions_of(Database& database, PersonId person, std::string_view assignment,
                                 std::string_view problem, StoredSubmission::Kind kind, std::int64_t most,
                                 SubmissionId before) {
  return submissions_where(database,
                           "INDEXED BY submissions_of WHERE person = ? AND assignment = ? AND kind = ? AND problem = ? "
                           "AND id < ? ORDER BY id DESC LIMIT ?",
                           person, assignment, kind, problem, before, most);
}

StoredSubmissions unfinished_submissions(Database& database) {
  return submissions_where(database, "INDEXED BY submissions_unfinished WHERE stage > 0 ORDER BY id");
}

std::int64_t count_waiting(Database& database, PersonId person) {
  return database.number(
      "SELECT count(*) FROM submissions INDEXED BY submissions_unfinished WHERE stage > 0 AND stage IN (?, ?) AND "
      "person = ?",
      Stage::waiting, Stage::failed, person);
}

std::int64_t count_regrading(Database& database, std::string_view assignment) {
  return database.number(
      "SELECT count(*) FROM submissions INDEXED BY submissions_unfinished WHERE stage > 0 AND stage >= ? AND "
      "assignment "
      "= ?",
      Stage::regrading, assignment);
}

// From one name to the next in the index, so that the time does not grow with the number of submissions.
std::vector<std::pair<std::string, std::string>> problems_with_work(Database& database) {
  std::vector<std::pair<std::string, std::string>> found;
  const auto first = [&](const std::string& condition, const auto&... values) {
    return submissions_where(
        database,
        "INDEXED BY submissions_to WHERE kind = 0 AND (SELECT role FROM people WHERE id = person) = 0 AND " +
            condition + " ORDER BY assignment, problem LIMIT 1",
        values...);
  };
  for (StoredSubmissions next = first("1"); !next.empty();) {
    const auto [assignment, problem] = found.emplace_back(next.front().assignment, next.front().problem);
    next = first("assignment = ? AND problem > ?", assignment, problem);
    if (next.empty()) next = first("assignment > ?", assignment);
  }
  return found;
}

std::vector<NamedFile> files_of(Database& database, SubmissionId id) {
  std::vector<NamedFile> files;
  for (Query rows = database.query("SELECT name, content FROM uploads WHERE submission = ? ORDER BY rowid", id);
       rows.next();)
    files.push_back({rows.text(0), rows.text(1)});
  return files;
}

std::string input_of(Database& database, SubmissionId id) {
  Query rows = database.query("SELECT content FROM inputs WHERE submission = ?", id);
  return rows.next() ? rows.text(0) : "";
}

std::int64_t mark_for_regrade(Database& database, std::string_view assignment, std::string_view problem,
                              const std::function<bool(const Digest&)>& is_stale) {
  std::int64_t marked = 0;
  for (const StoredSubmission& submission :
       submissions_where(database, "WHERE assignment = ? AND problem = ? AND kind = ? AND stage IN (?, ?)", assignment,
                         problem, StoredSubmission::Kind::graded, Stage::done, Stage::explaining)) {
    if (!is_stale(submission.version)) continue;
    database.run("UPDATE submissions SET stage = ? WHERE id = ?", Stage::regrading, submission.id);
    ++marked;
  }
  return marked;
}

bool mark_for_rejudging(Database& database, SubmissionId id) {
  return database.number("UPDATE submissions SET stage = ? WHERE id = ? AND kind = ? AND stage IN (?, ?) RETURNING id",
                         Stage::rejudging, id, StoredSubmission::Kind::graded, Stage::done, Stage::explaining) != 0;
}

}  // namespace judge
