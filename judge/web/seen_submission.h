#pragma once

#include "web/request_context.h"

namespace judge {

// The submission that a path's first blank names, as far as the caller may see it. Every page and route that shows a
// student a result gets it from here.
class SeenSubmission {
 public:
  // Throws HttpError unless it is the caller's own, or the caller may mark it.
  explicit SeenSubmission(const RequestContext& context);

  enum class State { queued, running, done };
  [[nodiscard]] State state() const;
  // While results are held, `result` holds only the samples, and its score means nothing.
  [[nodiscard]] bool is_withheld() const { return own.hidden.results && !stored.is_trial(); }
  [[nodiscard]] std::optional<Result> result() const;
  // The verdicts of the tests that have finished so far.
  [[nodiscard]] std::vector<Verdict> finished_tests() const;
  [[nodiscard]] std::optional<std::size_t> ahead() const;

  const StoredSubmission stored;
  const AssignmentView own;                  // The caller's, or for the staff, its author's.
  const std::optional<std::size_t> problem;  // Nothing if the assignment no longer has it.

 private:
  [[nodiscard]] Feedback level() const;

  const RequestContext& context_;
  const std::optional<std::vector<Verdict>> progress_;
};

// Of the submission that a path's first blank names. Throws HttpError if there is none.
std::string course_of_submission(const RequestContext& context);

}  // namespace judge
