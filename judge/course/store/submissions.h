#pragma once

#include "course/store/moment.h"
#include "course/store/people.h"
#include "judging/result.h"

namespace judge {

using SubmissionId = std::int64_t;

// What is stored of a submission, apart from its files and its result.
struct StoredSubmission {
  enum class Kind { graded, samples, own_input };  // The last two are trials, which count for nothing.
  enum class Stage {
    done,
    waiting,         // For its first verdict.
    explaining,      // It has its verdict.
    failed,          // It has a JE, and is to be tried again.
    regrading,       // Its old result stands until there is a new one.
    rejudging,       // The same, and no earlier run is reused.
    regrade_failed,  // Its old result stands. It is tried again as a regrade.
  };

  SubmissionId id = 0;
  PersonId person = 0;
  std::string assignment;
  std::string problem;
  Kind kind = Kind::graded;
  Moment arrived;
  Digest digest;  // Of what was sent.
  Stage stage = Stage::waiting;
  std::optional<Verdict> verdict;
  std::optional<double> score;  // Nothing while it has no grade.
  Digest version;               // Of the problem that it was judged on.

  [[nodiscard]] bool is_trial() const { return kind != Kind::graded; }
  [[nodiscard]] bool is_regraded() const { return stage >= Stage::regrading; }
  // A JE stays, as it is no grade.
  void withhold_result() {
    score.reset();
    if (verdict != Verdict::JE) verdict.reset();
    if (stage == Stage::explaining || is_regraded()) stage = Stage::done;
  }
  [[nodiscard]] bool uses_up_one() const { return verdict != Verdict::JE; }
};
using StoredSubmissions = std::vector<StoredSubmission>;
using Stage = StoredSubmission::Stage;

// Of a person's trials, only the last few are kept.
SubmissionId add_submission(Database& database, const StoredSubmission& submission, const std::vector<NamedFile>& files,
                            std::string_view input);
std::optional<StoredSubmission> find_submission(Database& database, SubmissionId id);
// The latest first, and no more than `most`, if that is given.
StoredSubmissions submissions_of(Database& database, PersonId person, std::string_view assignment,
                                 std::string_view problem, StoredSubmission::Kind kind, std::int64_t most = -1,
                                 SubmissionId before = INT64_MAX);
// The earliest first.
StoredSubmissions unfinished_submissions(Database& database);
// Of one person, those that have no verdict yet, or a JE.
std::int64_t count_waiting(Database& database, PersonId person);
// Each assignment and problem to which students have handed work in.
std::vector<std::pair<std::string, std::string>> problems_with_work(Database& database);

std::vector<NamedFile> files_of(Database& database, SubmissionId id);
std::string input_of(Database& database, SubmissionId id);

// Marks those whose version `is_stale`, and returns how many.
std::int64_t mark_for_regrade(Database& database, std::string_view assignment, std::string_view problem,
                              const std::function<bool(const Digest&)>& is_stale);
// Returns false if it is waiting to be judged already.
bool mark_for_rejudging(Database& database, SubmissionId id);
std::int64_t count_regrading(Database& database, std::string_view assignment);

}  // namespace judge
