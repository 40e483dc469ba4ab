#include "judging/examiner.h"

#include "check/rules.h"
#include "check/validator.h"
#include "judging/trial.h"
#include "problem/programs.h"

namespace judge {

Examiner::Examiner(Engine& shared, const Problem& examined)
    : engine(shared), problem(examined), test_digests_(examined.tests.size()) {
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
  for (const NamedFile& file : included_.get(language->id, [&] { return included_files(problem, *language); })) {
    std::erase_if(source.files, [&](const NamedFile& own) { return own.name == file.name; });
    source.files.push_back(file);
    source.included.push_back(file.name);
  }
  return {Recipe(source, *language, problem.limits.compilation)};
}

Program& Examiner::compiled(const fs::path& path, const std::function<Source()>& load) {
  const Build& build = builds_.get(path, [&] {
    const Source source = load();
    const Preparation prepared = prepare(source);
    Build made = prepared.recipe ? engine.compiler.build(*prepared.recipe) : Build{.error = prepared.refusal};
    made.error = with_own_name(made.error, source);
    return made;
  });
  if (!build.program) throw Fault("{} does not compile: {}", path.string(), build.error);
  return *build.program;
}

Program& Examiner::tool(const fs::path& path) {
  return compiled(path, [&] { return load_package_program(path, Role::tool, problem); });
}

Program& Examiner::solution(const Example& example) {
  return compiled(example.path, [&] { return load_example(example, problem); });
}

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

Digest Examiner::program_digest(const fs::path& path) {
  const Preparation prepared = prepare(load_package_program(path, Role::tool, problem));
  return prepared.recipe ? prepared.recipe->digest() : prepared.refusal;
}

const Digest& Examiner::rules_digest() {
  return rules_digest_.get([this] {
    const ProblemLimits& limits = problem.limits;
    Hasher hasher;
    hasher.add(limits.memory)
        .add(limits.output)
        .add(limits.validation.cpu)
        .add(limits.validation.memory)
        .add(limits.validation.output)
        .add(limits.passes);
    hasher.add(
        fmt::format("{} {} {} {}", problem.interactive, problem.multi_pass, problem.testlib, problem.allows_writing));
    for (const fs::path& validator : problem.output_validators) hasher.add(program_digest(validator));
    return hasher.digest();
  });
}

const Digest& Examiner::test_digest(std::size_t index) {
  return test_digests_[index].get([&] {
    const Test& test = problem.tests[index];
    Hasher hasher;
    hasher.add(rules_digest())
        .add(test.settings.validator_arguments)
        .add(test.settings.arguments)
        .add(files_of(test))
        .add(static_cast<int>(test.settings.keeps_output));
    for (const fs::path& file : {test.input, test.answer})
      hasher.add(file.empty() ? "" : engine.cache.file_digest(file));
    return hasher.digest();
  });
}

}  // namespace judge
