#pragma once

#include "course/served_problems.h"
#include "course/store/submissions.h"

namespace judge {

// What is to be done with one submission, on whichever machine.
struct SubmissionJob {
  StoredSubmission::Kind kind = StoredSubmission::Kind::graded;
  std::vector<NamedFile> upload;
  std::string input;                   // Of a trial on the student's own input.
  Feedback level = Feedback::samples;  // From `counterexample` up, that trial's output is checked.
  bool is_fresh = false;               // No earlier run is reused.
  std::optional<Result> to_explain;    // With this, it is not judged again.
};

Source source_of(const SubmissionJob& job, ServedProblems& served, std::size_t problem);

// The server and its workers all judge by this. A fault gives a JE. Throws Cancelled once `stop` is requested.
Result run_job(const SubmissionJob& job, const Source& source, ServedProblems& served, std::size_t problem,
               const std::stop_token& stop, const std::function<void(Verdict)>& on_test = {});

// Its hints come with the verdict, so it skips the explaining stage.
inline bool needs_no_more_runs(const Result& result) {
  return result.verdict == Verdict::AC || result.verdict == Verdict::CE;
}

}  // namespace judge
