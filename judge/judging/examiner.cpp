#include "judging/examiner.h"

#include "check/rules.h"
#include "check/validator.h"
#include "judging/trial.h"
#include "problem/programs.h"

namespace judge {

Examiner::Examiner(Engine& shared, const Problem& examined)
    : engine(shared), problem(examined), jobs_(examined.tests.size()), job_digests_(examined.tests.size()) {
  for (const Test& test : problem.tests) {
    try {
      if (problem.output_validators.empty()) Rules::from(test.settings.validator_arguments);
    } catch (const InputError& error) {
      throw InputError("{}: {}", test.settings.validator_arguments_place, error.what());
    }
  }
}

Preparation Examiner::prepare(Source source) {
  const LanguageTable& languages = problem.languages;
  const Language* language = is_scripted(source) ? &script_language() : language_of(source, languages);
  if (language == nullptr)
    return {.refusal = fmt::format("{} is in no language that the judge knows; those are {}", source.name,
                                   join(languages.allowed_ids(), ", "))};
  if (source.role == Role::tool) return {Recipe(source, *language, {})};
  if (source.role == Role::submission && !languages.allows(*language)) {
    return {.refusal =
                fmt::format("{} is not allowed here; use {}", language->name, join(languages.allowed_ids(), " or "))};
  }
  if (const auto& most = problem.limits.code; most && source.size() > *most) {
    return {.refusal = fmt::format("the source takes {}, but at most {} is allowed", to_string(source.size()),
                                   to_string(*most))};
  }
  for (const NamedFile& file : included(*language)) {
    std::erase_if(source.files, [&](const NamedFile& own) { return own.name == file.name; });
    source.files.push_back(file);
    source.included.push_back(file.name);
  }
  return {Recipe(source, *language, problem.limits.compilation)};
}

const std::vector<NamedFile>& Examiner::included(const Language& language) {
  return included_.get(language.id, [&] { return included_files(problem, language); });
}

const Preparation& Examiner::prepared_tool(const fs::path& path) {
  return preparations_.get(path, [&] { return prepare(load_package_program(path, Role::tool, problem)); });
}

const Preparation& Examiner::prepared_solution(const Example& example) {
  return preparations_.get(example.path, [&] { return prepare(load_example(example, problem)); });
}

Program& Examiner::compiled(const fs::path& path, const Preparation& prepared) {
  const Build& build = builds_.get(path, [&] {
    return prepared.recipe ? engine.compiler.build(*prepared.recipe) : Build{.error = prepared.refusal};
  });
  if (!build.program) throw Fault("{} does not compile: {}", path.string(), with_tool_name(build.error, path));
  return *build.program;
}

Program& Examiner::tool(const fs::path& path) { return compiled(path, prepared_tool(path)); }
Program& Examiner::solution(const Example& example) { return compiled(example.path, prepared_solution(example)); }

ToolRun Examiner::run_tool(const fs::path& path, const Strings& arguments, std::string_view input) {
  Limits limits = problem.limits.validation;
  limits.output = largest_input;
  const Fd in = sealed_input(input);
  const Fd out = Fd::in_memory();
  Program& program = tool(path);
  Outcome outcome = Program::Runner(program, limits.memory)
                        .run({.command = arguments, .limits = limits, .input = &in, .output = &out});
  outcome.errors = with_tool_name(program.tidy(outcome.errors), path);
  return {outcome, out.content()};
}

const std::vector<const Example*>& Examiner::accepted() {
  return accepted_.get([this] {
    std::vector<const Example*> quick;
    std::vector<const Example*> others;
    for (const Example& example : problem.examples) {
      const Language* language =
          example.is_accepted() ? language_of(load_example(example, problem), problem.languages) : nullptr;
      if (language != nullptr) (language->gcc_style ? quick : others).push_back(&example);
    }
    append(quick, others);
    return quick;
  });
}

std::optional<std::string> Examiner::answer_for(std::string_view input) {
  if (accepted().empty())
    throw InputError("{}: there is no solution to give answers; add one",
                     (problem.folder / "submissions/accepted").string());
  const Trial trial = try_input(*this, solution(*accepted().front()), input, std::nullopt, time_limit() * 2);
  if (trial.result.verdict == Verdict::JE) throw Fault(trial.result.message);
  return trial.result.verdict == Verdict::AC ? std::optional(trial.output.content()) : std::nullopt;
}

const RunRules& Examiner::rules() {
  return rules_.get([this] {
    const ProblemLimits& limits = problem.limits;
    RunRules rules{limits.memory,      limits.output,   limits.validation,      limits.passes,   problem.interactive,
                   problem.multi_pass, problem.testlib, problem.allows_writing, problem.encoding};
    for (const fs::path& path : problem.output_validators)
      rules.validators.push_back({path, prepared_tool(path).digest()});
    return rules;
  });
}

TestJob Examiner::job_for(const Test& test, bool data) {
  return {&rules(),
          test.settings.arguments,
          test.settings.validator_arguments,
          test.settings.keeps_output,
          files_of(test),
          data ? Snapshot(test.input, engine.cache) : Snapshot(),
          data ? Snapshot(test.answer, engine.cache) : Snapshot()};
}

const TestJob& Examiner::job(std::size_t index) {
  return jobs_[index].get([&] { return job_for(problem.tests[index]); });
}

const Digest& Examiner::job_digest(std::size_t index) {
  return job_digests_[index].get([&] { return key_for(job(index)); });
}

}  // namespace judge
