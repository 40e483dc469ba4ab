#include "judging/judging.h"

#include <atomic>

#include "judging/submission_run.h"

namespace judge {
namespace {

// Entries that have the same recipe for the same problem get one run.
struct Batch {
  std::vector<std::unique_ptr<SubmissionRun>> runs;
  std::vector<std::vector<std::size_t>> submissions;  // Of each run.
};

Batch open_batch(const std::vector<Submission>& submissions, const JudgingOptions& options) {
  Batch batch;
  std::map<std::pair<PreparedProblem*, Digest>, std::size_t> places;
  for (std::size_t i = 0; i < submissions.size(); ++i) {
    auto run = std::make_unique<SubmissionRun>(submissions[i], options);
    const auto [place, is_new] = places.emplace(std::pair(submissions[i].prepared, run->subject()), batch.runs.size());
    if (is_new) {
      batch.runs.push_back(std::move(run));
      batch.submissions.emplace_back();
    }
    batch.submissions[place->second].push_back(i);
  }
  return batch;
}

Result under_own_name(Result result, const Source& source) {
  result.submission = source.name;
  result.message = with_own_name(result.message, source);
  for (Hint& hint : result.hints) hint.text = with_own_name(hint.text, source);
  for (auto* failing : {&result.first_failure, &result.counterexample}) {
    if (*failing) (*failing)->errors = with_own_name((*failing)->errors, source);
  }
  return result;
}

std::vector<Result> judge_as_given(Engine& engine, const std::vector<Submission>& submissions,
                                   const JudgingOptions& options) {
  Batch batch = open_batch(submissions, options);
  std::vector<std::size_t> order;
  std::vector<std::size_t> uncompiled;
  std::vector<const Recipe*> recipes;
  for (std::size_t i = 0; i < batch.runs.size(); ++i) {
    const Recipe* recipe = batch.runs[i]->recipe_to_compile();
    (recipe != nullptr ? uncompiled : order).push_back(i);
    if (recipe != nullptr) recipes.push_back(recipe);
  }
  const Compiler::Plan plan = engine.compiler.plan(recipes);
  for (const std::size_t i : plan.order) order.push_back(uncompiled[i]);

  std::vector<Result> results(submissions.size());
  std::atomic<std::size_t> done = 0;
  engine.pool.for_each(plan.header_jobs.size() + order.size(), [&](std::size_t job) {
    if (job < plan.header_jobs.size()) return plan.header_jobs[job]();
    const std::size_t i = order[job - plan.header_jobs.size()];
    const Result result = batch.runs[i]->decide();
    batch.runs[i].reset();
    for (const std::size_t submission : batch.submissions[i])
      results[submission] = under_own_name(result, submissions[submission].source);
    if (options.progress) options.progress(++done, order.size());
  });
  return results;
}

auto merit_of(const Result& result) {
  return std::tuple(result.verdict != Verdict::JE, result.score, result.verdict == Verdict::AC, result.passed(),
                    result.verdict != Verdict::CE);
}

}  // namespace

std::vector<Result> judge_all(Engine& engine, const std::vector<Submission>& submissions,
                              const JudgingOptions& options) {
  std::vector<Result> results = judge_as_given(engine, submissions, options);
  std::vector<Submission> others;
  std::vector<std::size_t> owners;
  for (std::size_t i = 0; i < submissions.size(); ++i) {
    if (results[i].verdict == Verdict::JE || (results[i].verdict == Verdict::AC && results[i].score >= 1)) continue;
    for (const std::vector<NamedFile>& files : submissions[i].source.alternatives) {
      others.emplace_back(submissions[i]).source.files = files;
      owners.push_back(i);
    }
  }
  JudgingOptions quiet = options;
  quiet.progress = nullptr;
  for (std::size_t i = 0; Result & result : judge_as_given(engine, others, quiet)) {
    Result& best = results[owners[i++]];
    if (merit_of(result) > merit_of(best)) best = std::move(result);
  }
  return results;
}

std::vector<std::size_t> picked_tests(const Problem& problem, const Strings& globs) {
  const auto picks = [](std::string_view glob, const Test& test) {
    if (glob.ends_with(".in")) glob.remove_suffix(3);
    if (glob.ends_with("data/" + test.name)) return true;
    return glob_matches(glob, test.name) || glob_matches(glob, fs::path(test.name).filename().native());
  };
  Strings names;
  std::vector<std::size_t> picked;
  for (std::size_t i = 0; i < problem.tests.size(); ++i) {
    if (!globs.empty()) names.push_back(problem.tests[i].name);
    if (globs.empty() ||
        std::ranges::any_of(globs, [&](const std::string& glob) { return picks(glob, problem.tests[i]); }))
      picked.push_back(i);
  }
  for (const std::string& glob : globs) {
    if (std::ranges::none_of(problem.tests, [&](const Test& test) { return picks(glob, test); }))
      throw InputError(nowhere, {R"({} has no test "{}")", problem.id, glob}, suggestion(glob, names));
  }
  return picked;
}

}  // namespace judge
