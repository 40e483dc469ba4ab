#include "judging/prepared_problem.h"

#include "check/rules.h"
#include "check/validator.h"
#include "judging/autograded.h"
#include "judging/python_packages.h"
#include "judging/student_tests.h"
#include "judging/test_run.h"
#include "problem/programs.h"
#include "unit/unit_recipe.h"

namespace judge {

Digest PreparedSource::digest() const {
  if (!recipe) return refusal;
  return key.empty() ? recipe->digest() : key;
}

std::vector<NamedFile> PreparedSource::own_files(const Test& test) const {
  std::vector<NamedFile> files = recipe_for(test).layout.files;
  const auto stem_of = [](const NamedFile& file) { return fs::path(file.name).filename(); };
  std::erase_if(files, [&](const NamedFile& file) {
    if (file.name.starts_with("judge_") || suite == nullptr) return file.name.starts_with("judge_");
    const auto is_it = [&](const NamedFile& other) {
      return stem_of(other) == stem_of(file) || other.content == file.content;
    };
    return file.name == suite->suite.framework->runner || std::ranges::any_of(suite->suite.files, is_it);
  });
  return files;
}

PreparedProblem::PreparedProblem(Engine& shared, const Problem& loaded, Reuse own_reuse,
                                 std::optional<Duration> time_limit)
    : engine(shared),
      problem(loaded),
      reuse(std::move(own_reuse)),
      tests(*this, loaded.tests),

      stated_limit_(time_limit ? time_limit : loaded.limits.time) {
  for (const Test& test : problem.tests) {
    try {
      if (problem.checking.validators.empty()) Rules::from(test.settings.validator_arguments);
    } catch (const InputError& error) {
      throw error.at(test.settings.validator_arguments_place);
    }
  }
  make_unmade_tests();
}

PreparedSource PreparedProblem::prepare(Source source) {
  const LanguageTable& languages = problem.submissions.languages;
  const Language* language = is_scripted(source) ? &script_language() : language_of(source, languages);
  if (language == nullptr)
    return {.refusal = fmt::format("{} is in no language that the judge knows; those are {}", source.name,
                                   join(languages.allowed_ids(), ", "))};
  if (source.role == Role::tool) return {Recipe(source, *language, {})};
  PreparedSuite* suite = suite_for(*language);
  if ((source.role == Role::submission && !languages.allows(*language)) ||
      (suite == nullptr && !problem.runs_programs() && !problem.autograder)) {
    return {.refusal =
                fmt::format("{} is not allowed here; use {}", language->name, join(languages.allowed_ids(), " or "))};
  }
  if (const auto& most = problem.limits.code; most && source.size() > *most) {
    return {.refusal = fmt::format("the source takes {}, but at most {} is allowed", to_string(source.size()),
                                   to_string(*most))};
  }
  if (problem.autograder) return prepare_for_autograder(problem, std::move(source), *language);
  if (suite != nullptr && !suite->suite.student_tests.file.empty() && source.role == Role::submission)
    return prepare_student_tests(*this, *suite, std::move(source), *language);
  std::erase_if(source.files, [&](const NamedFile& file) {
    return file.name == problem.streams.output_file && !language->owns(file.name);  // Left from a run of their own.
  });
  for (const NamedFile& file : included_.get(language->id, [&] { return included_files(problem, *language); })) {
    std::erase_if(source.files, [&](const NamedFile& own) { return own.name == file.name; });
    source.files.push_back(file);
    source.included.push_back(file.name);
  }
  Recipe recipe = recipe_for_project(source, *language, problem.submissions.build, problem.limits.compilation);
  if (problem.streams.ignores_prompts && !recipe.runs_a_script && !language->unbuffering_source.empty())
    recipe.layout.add_apart({"judge_unbuffer" + language->extensions.front(), language->unbuffering_source});
  if (suite == nullptr) return {recipe};
  const auto with = [source, language, limits = problem.limits.compilation](const Suite& some) {
    return unit_recipe(source, *language, some, limits);
  };
  const UnitRecipe unit = with(suite->suite);
  return {problem.runs_programs() ? recipe : unit.recipe,
          "",
          suite,
          unit.recipe,
          [with](const Suite& some) { return with(some).recipe; },
          key_for(problem.runs_programs() ? recipe.digest() : unit.key, unit.key, with(suite->plain_cut).key),
          missing_files(source, *language, suite->suite)};
}

PreparedSuite* PreparedProblem::suite_for(const Language& language) {
  const UnitSuite* suite = problem.suite_for(language);
  return suite == nullptr ? nullptr : &suites_.get(language.id, [&] { return PreparedSuite(*this, *suite, language); });
}

const ProvidedFiles& PreparedProblem::provided_files(const Language& language) {
  return provided_files_.get(language.id, [&] { return provided_files_for(problem, language); });
}

const PreparedSource& PreparedProblem::prepared_tool(const fs::path& path) {
  return preparations_.get(path, [&] { return prepare(load_package_program(path, Role::tool, problem)); });
}

const PreparedSource& PreparedProblem::prepared_solution(const Example& example) {
  return preparations_.get(example.path, [&] { return prepare(load_example(example, problem)); });
}

Program& PreparedProblem::compiled(const fs::path& path, const PreparedSource& compilable) {
  const Build& build = builds_.get(path, [&] {
    return compilable.recipe ? engine.compiler.build(*compilable.recipe) : Build{.error = compilable.refusal};
  });
  if (!build.program) throw Fault("{} does not compile: {}", path.string(), with_tool_name(build.error, path));
  return *build.program;
}

Program& PreparedProblem::tool(const fs::path& path) { return compiled(path, prepared_tool(path)); }
Program& PreparedProblem::solution(const Example& example) {
  return compiled(example.path, prepared_solution(example));
}

ToolRun PreparedProblem::run_tool(const fs::path& path, const Strings& arguments, std::string_view input) {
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

const std::vector<const Example*>& PreparedProblem::accepted() {
  return accepted_.get([this] {
    std::vector<const Example*> quick;
    std::vector<const Example*> others;
    std::vector<const Example*> optional;
    for (const Example& example : problem.examples) {
      const Language* language =
          example.is_accepted() ? language_of(load_example(example, problem), problem.submissions.languages) : nullptr;
      if (language == nullptr || !engine.compiler.absence_of(*language).empty()) continue;
      (language->gives_answers ? quick : (language->optional ? optional : others)).push_back(&example);
    }
    append(quick, others);
    append(quick, optional);
    return quick;
  });
}

void PreparedProblem::require_packages(const Language& language) {
  if (language.entry != EntryRule::python) return;
  for (const std::string& name : problem.submissions.python_packages) {
    Language plain = *problem.submissions.languages.named(language.id);
    plain.usable = language.usable;  // It decides which Python is taken.
    const std::string& fault =
        package_faults_.get(key_for(plain, name), [&] { return fault_of_package(engine, plain, name); });
    if (!fault.empty()) throw Fault(fault);
  }
}

const RunRules& PreparedProblem::rules() {
  return rules_.get([this] {
    const ProblemLimits& limits = problem.limits;
    RunRules rules{limits.memory,
                   limits.output,
                   limits.validation,
                   limits.passes,
                   problem.checking.interactive,
                   problem.checking.multi_pass,
                   problem.checking.testlib,
                   problem.submissions.allows_writing,
                   problem.submissions.encoding};
    for (const fs::path& path : problem.checking.validators)
      rules.validators.push_back({path, prepared_tool(path).digest()});
    rules.streams = problem.streams;
    rules.processes = limits.processes;
    if (problem.streams.ignores_prompts && !accepted().empty())
      rules.prompter = prepared_solution(*accepted().front()).digest();
    return rules;
  });
}

TestJob PreparedProblem::job_for(const Test& test, bool data) {
  // However many tests there are, no more than 2 MiB of them is held in memory.
  const Bytes held = std::min(kibibytes(32), bytes(mebibytes(1).size() / (problem.tests.size() + 1)));

  return {&rules(),
          test.settings.arguments,
          test.settings.validator_arguments,
          test.settings.keeps_output,
          files_of(test),
          data ? Snapshot(test.input, engine.cache, held) : Snapshot(),
          data ? Snapshot(test.answer, engine.cache, held) : Snapshot(),
          test.unit,
          test.settings.time_share,
          {test.settings.exit_code}};
}

}  // namespace judge
