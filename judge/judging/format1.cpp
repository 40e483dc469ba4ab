#include "judging/format1.h"

#include "base/store/resources.h"
#include "judging/run_verdict.h"
#include "problem/programs.h"

namespace judge::format1 {
namespace {

Hasher& add_files(Hasher& hasher, const std::vector<NamedFile>& files) {
  hasher.add(std::ssize(files));
  for (const NamedFile& file : files) hasher.add(file.name).add(file.content);
  return hasher;
}

Digest language_digest(const Language& row) {
  Hasher hasher;
  for (const Strings* list :
       {&row.aliases, &row.companions, &row.compile, &row.depends, &row.environment, &row.extensions, &row.locate,
        &row.needs, &row.out_of_memory, &row.precompile, &row.run, &row.sanitize, &row.version})
    hasher.add(*list);
  return hasher.add(row.id).add(row.tool).add(row.flags).add(row.entry).digest();
}

Digest recipe_digest(const Recipe& recipe) {
  Hasher hasher;
  add_files(hasher, recipe.layout.files).add(recipe.layout.entry).add(language_digest(recipe.language));
  hasher.add(recipe.limits.cpu).add(recipe.limits.memory);
  if (recipe.role != Role::submission) add_files(hasher, resources_below("reference/"));
  return hasher.digest();
}

Digest test_digest(PreparedProblem& prepared, std::size_t test) {
  const TestJob& job = prepared.tests.job(test);
  const RunRules& rules = *job.rules;
  Hasher problem;
  problem.add(rules.memory).add(rules.output).add(rules.validation.cpu).add(rules.validation.memory);
  problem.add(rules.validation.output).add(rules.passes);
  problem.add(fmt::format("{} {} {} {}", rules.interactive, rules.multi_pass, rules.testlib, rules.allows_writing));
  for (const ToolReference& validator : rules.validators) {
    const PreparedSource& compilable = prepared.prepared_tool(validator.path);
    problem.add(compilable.recipe ? recipe_digest(*compilable.recipe) : compilable.refusal);
  }
  Hasher hasher;
  hasher.add(problem.digest()).add(job.validator_arguments).add(job.arguments);
  return add_files(hasher, job.files).add(job.keeps_output).add(job.input.digest()).add(job.answer.digest()).digest();
}

}  // namespace

// A testlib checker's points were taken for full marks, and data files were out of a program's reach.
std::optional<Digest> subject(const Problem& problem, const Recipe& recipe) {
  if (problem.checking.testlib || !problem.submissions.encoding.empty() || !recipe.layout.data.empty() ||
      problem.streams != StreamRules{} || !problem.unit_tests.empty() || problem.limits.processes > 1 ||
      problem.autograder || recipe.runs_a_script)
    return std::nullopt;
  return Hasher().add(problem.id).add(recipe_digest(recipe)).digest();
}

Digest test_key(PreparedProblem& prepared, std::size_t test, Duration time_limit) {
  return Hasher().add(test_digest(prepared, test)).add(time_limit).add(prepared.tests.job(test).exit_code).digest();
}

bool stands(const TestResult& stored, const Problem& problem, const Language& language, Duration time_limit) {
  const Limits limits = RunLimits(time_limit, problem.limits.memory, problem.limits.output, language.allowance).judged;
  const auto names = [&](const std::string& limit) { return contains(stored.message, " " + limit + " "); };
  if (stored.verdict == Verdict::TLE)
    return names(to_string(limits.cpu)) || (names(to_string(limits.wall)) && contains(stored.message, "asleep"));
  if (stored.verdict == Verdict::MLE) return names(to_string(limits.memory));
  return stored.cpu <= limits.cpu && stored.memory <= limits.memory;
}

std::optional<Digest> time_limit_subject(PreparedProblem& prepared) {
  const Problem& problem = prepared.problem;
  const LanguageTable unchanged = LanguageTable::load();
  Hasher basis;
  for (const Example& example : problem.examples) {
    if (!example.bounds_time_below) continue;
    const Source source = load_example(example, problem);
    const Language* language = language_of(source, problem.submissions.languages);
    if (language != nullptr && language->digest() != language_of(source, unchanged)->digest()) return std::nullopt;
    add_files(basis, source.files);
  }
  for (std::size_t i = 0; i < problem.tests.size(); ++i) basis.add(test_digest(prepared, i));
  return basis.add("time limit").digest();
}

}  // namespace judge::format1
