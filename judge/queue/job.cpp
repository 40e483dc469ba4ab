#include "queue/job.h"

#include "course/stored_book.h"
#include "explain/explanation.h"
#include "intake/direct_upload.h"
#include "queue/trial.h"

namespace judge {
namespace {

Result run_in_pool(const SubmissionJob& job, const Submission& submission, ServedProblems& served, std::size_t problem,
                   const Request& request) {
  Engine& engine = submission.prepared->engine;
  if (job.kind == StoredSubmission::Kind::samples) return try_on_samples(submission, served.problems[problem], request);
  if (job.kind == StoredSubmission::Kind::own_input)
    return try_on_input(submission, served.problems[problem], job.input, job.level);
  std::vector<Result> results =
      job.to_explain ? std::vector{*job.to_explain} : served.grader.judge({submission}, request);
  if (job.to_explain) {
    explain_all(engine, {submission}, results, {.reuse = submission.prepared->reuse});
  } else if (needs_no_more_runs(results.front())) {
    explain_all(engine, {submission}, results, {});
  }
  return std::move(results.front());
}

}  // namespace

Source source_of(const SubmissionJob& job, ServedProblems& served, std::size_t problem) {
  return program_in_upload(job.upload, served.assignment, problem,
                           std::bind_front(&PreparedProblem::provided_files, &served.grader.prepared(problem)));
}

Result run_job(const SubmissionJob& job, const Source& source, ServedProblems& served, std::size_t problem,
               const std::stop_token& stop, const std::function<void(Verdict)>& on_test) {
  PreparedProblem& prepared = served.grader.prepared(problem);
  Request request;
  request.reuse.fresh = job.is_fresh;
  if (on_test) request.on_test = [&](std::size_t /*submission*/, const TestResult& test) { on_test(test.verdict); };
  try {
    Result result;
    prepared.engine.pool.run(
        [&] {
          result = run_in_pool(job, {&prepared, source}, served, problem, request);
        },
        {.priority = 1, .stop = stop, .takes_one_thread = true});
    return result;
  } catch (const std::runtime_error& error) {
    return judge_error(prepared.problem.id, error.what());
  }
}

}  // namespace judge
