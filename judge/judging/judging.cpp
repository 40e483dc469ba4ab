#include "judging/judging.h"

#include <atomic>

#include "judging/hearing.h"

namespace judge {
namespace {

// Entries that have the same recipe for the same problem get one hearing.
struct Docket {
  std::vector<std::unique_ptr<Hearing>> hearings;
  std::vector<std::vector<std::size_t>> entries;  // Of each hearing.
};

Docket open_docket(const std::vector<Entry>& entries, const JudgingOptions& options) {
  Docket docket;
  std::map<std::pair<Examiner*, Digest>, std::size_t> places;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    auto hearing = std::make_unique<Hearing>(entries[i], options);
    const auto [place, is_new] =
        places.emplace(std::pair(entries[i].examiner, hearing->subject()), docket.hearings.size());
    if (is_new) {
      docket.hearings.push_back(std::move(hearing));
      docket.entries.emplace_back();
    }
    docket.entries[place->second].push_back(i);
  }
  return docket;
}

Result under_own_name(Result result, const Source& source) {
  result.submission = source.name;
  result.message = with_own_name(result.message, source);
  for (Hint& hint : result.hints) hint.text = with_own_name(hint.text, source);
  for (auto* sighting : {&result.first_failure, &result.counterexample}) {
    if (*sighting) (*sighting)->errors = with_own_name((*sighting)->errors, source);
  }
  return result;
}

std::vector<Result> judge_as_given(Engine& engine, const std::vector<Entry>& entries, const JudgingOptions& options) {
  Docket docket = open_docket(entries, options);
  std::vector<std::size_t> order;
  std::vector<std::size_t> unheard;
  std::vector<const Recipe*> recipes;
  for (std::size_t i = 0; i < docket.hearings.size(); ++i) {
    const Recipe* recipe = docket.hearings[i]->recipe_to_compile();
    (recipe != nullptr ? unheard : order).push_back(i);
    if (recipe != nullptr) recipes.push_back(recipe);
  }
  const Compiler::Plan plan = engine.compiler.plan(recipes);
  for (const std::size_t i : plan.order) order.push_back(unheard[i]);

  std::vector<Result> results(entries.size());
  std::atomic<std::size_t> done = 0;
  engine.pool.for_each(plan.header_jobs.size() + order.size(), [&](std::size_t job) {
    if (job < plan.header_jobs.size()) return plan.header_jobs[job]();
    const std::size_t i = order[job - plan.header_jobs.size()];
    const Result result = docket.hearings[i]->decide();
    docket.hearings[i].reset();
    for (const std::size_t entry : docket.entries[i]) results[entry] = under_own_name(result, entries[entry].source);
    if (options.progress) options.progress(++done, order.size());
  });
  return results;
}

auto merit_of(const Result& result) {
  return std::tuple(result.verdict != Verdict::JE, result.score, result.verdict == Verdict::AC, result.passed(),
                    result.verdict != Verdict::CE);
}

}  // namespace

std::vector<Result> judge_all(Engine& engine, const std::vector<Entry>& entries, const JudgingOptions& options) {
  std::vector<Result> results = judge_as_given(engine, entries, options);
  std::vector<Entry> others;
  std::vector<std::size_t> owners;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    if (results[i].verdict == Verdict::JE || (results[i].verdict == Verdict::AC && results[i].score >= 1)) continue;
    for (const std::vector<NamedFile>& files : entries[i].source.alternatives) {
      others.emplace_back(entries[i]).source.files = files;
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
      throw InputError(R"({} has no test "{}"; {})", problem.id, glob, suggestion(glob, names));
  }
  return picked;
}

}  // namespace judge
