#include "queue/trial.h"

#include "explain/hints.h"
#include "judging/own_input.h"

namespace judge {

// No counterexample is looked for: that would tell without limit what a submission is spent on.
Result try_on_samples(Submission submission, const ServedProblem& served, Request request) {
  const Problem& problem = submission.prepared->problem;
  request.tests = served.open_tests;
  for (const Test& test : submission.tests().all) {
    if (!test.unit.empty() && test.settings.full_feedback) request.tests.push_back(test.name);
  }
  if (request.tests.empty())
    return {.problem = problem.id,
            .submission = submission.source.name,
            .verdict = Verdict::CE,
            .message = "There are no samples for a program in this language."};
  // A student debugs by standard error, so it is kept even where a sample passes.
  std::vector<Test> samples;
  std::ranges::copy_if(problem.tests, std::back_inserter(samples), &Test::is_sample);
  for (Test& sample : samples) sample.settings.keeps_output = true;
  TestSet talkative(*submission.prepared, samples);
  if (problem.unit_tests.empty() && !problem.autograder) submission.own_tests = &talkative;
  Result result = judge_all(submission.prepared->engine, {submission}, request).front();
  if (const Language* language = problem.submissions.languages.named(result.language);
      language != nullptr && result.verdict != Verdict::JE)
    append(result.hints, classic_slips(submission.source, *language, problem, result));
  return result;
}

Result try_on_input(Submission submission, const ServedProblem& served, const std::string& input, Feedback level) {
  if (served.own_input == nullptr) throw Fault("the problem no longer takes an input of one's own");
  OwnInput own(*submission.prepared, input, "input", *served.own_input);
  std::string remark = "The output was not checked.";
  try {
    if (own.why_invalid())
      remark = "The output was not checked, as the input is not valid: " + own.why_invalid()->message;
    if (!own.why_invalid() && level >= Feedback::counterexample) own.find_answer();
  } catch (const InputError& error) {
    remark = "The output was not checked, as " + error.diagnostic.advice();
  }
  submission.own_tests = own.tests();
  Result result = judge_all(submission.prepared->engine, {submission}, {}).front();
  if (!own.has_answer() && result.verdict != Verdict::CE) result.hints.push_back({remark});
  if (own.has_answer() && result.verdict == Verdict::AC)
    result.hints.push_back({"The output is right for this input."});
  return result;
}

}  // namespace judge
