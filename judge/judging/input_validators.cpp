#include "judging/input_validators.h"

#include <set>

#include "base/text/unicode.h"
#include "judging/prepared_problem.h"
#include "problem/programs.h"

namespace judge {
namespace {

std::optional<std::string> refusal_in(const Outcome& outcome, const std::string& output, int accepting_code) {
  if (outcome.ending.exited_with(accepting_code)) return std::nullopt;
  return fmt::format("it {}: {}", describe(outcome.ending), clipped(trim(outcome.errors + output), 400));
}

Strings arguments_for(const fs::path& validator, const TestSettings& settings) {
  const Yaml& given = settings.input_validator_arguments;
  Strings arguments =
      given.is_map() ? (given["flags"] ? given["flags"] : given[validator.stem().native()]).words() : given.words();
  append(arguments, settings.arguments);
  return arguments;
}

// Checktestdata and VIVA scripts run as programs in a language of their own.
std::optional<InputValidators::Check> script_check(PreparedProblem& prepared, const fs::path& script) {
  const bool viva = script.extension() == ".viva";
  const Language language{.id = viva ? "viva" : "checktestdata",
                          .extensions = {script.extension()},
                          .tool = viva ? "viva" : "checktestdata",
                          .run = {"{tool}", "{program}/{entry}"},
                          .needs = {"/etc/java*", "/etc/python3*"},
                          .entry = EntryRule::main};
  if (find_on_path(language.tool).empty()) return std::nullopt;
  const std::shared_ptr<Program> program =
      prepared.engine.compiler.build({load_package_program(script, Role::tool, prepared.problem), language, {}})
          .program;
  const Limits limits = prepared.problem.limits.validation;
  return [program, limits](const std::string& input, const TestSettings& /*settings*/) {
    const Fd output = Fd::in_memory();
    return refusal_in(Program::Runner(*program, limits.memory, {.files = {{"test.in", input}}})
                          .run({.command = {"test.in"}, .limits = limits, .output = &output}),
                      output.content(), 0);
  };
}

}  // namespace

InputValidators::InputValidators(PreparedProblem& prepared) : prepared_(prepared) {
  const Problem& problem = prepared.problem;
  groups_ = {&problem.usual_settings()};
  std::set<std::string> seen{groups_.front()->input_validator_arguments.canonical()};
  for (auto test = problem.tests.size(); test-- > 0;) {
    const TestSettings& settings = problem.tests[test].settings;
    if (!problem.tests[test].is_sample() && seen.insert(settings.input_validator_arguments.canonical()).second)
      groups_.push_back(&settings);
  }
  hasher.add(join(Strings(seen.begin(), seen.end()), "\n"));
  for (const fs::path& path : problem.inputs.validators) {
    hasher.add(load_package_program(path, Role::tool, problem).files);
    if (!is_validator_script(path) && !prepared.prepared_tool(path).recipe) {
      not_run.emplace_back(path, "not run: " + prepared.prepared_tool(path).refusal);
    } else if (const std::string absence =
                   is_validator_script(path)
                       ? ""
                       : prepared.engine.compiler.absence_of(prepared.prepared_tool(path).recipe->language);
               !absence.empty()) {
      not_run.emplace_back(path, "not run: " + absence);
    } else if (!is_validator_script(path)) {
      programs_.push_back(path);
      checks_[path.filename()] = [&prepared, path](const std::string& input, const TestSettings& settings) {
        const ToolRun run = prepared.run_tool(path, arguments_for(path, settings), input);
        return refusal_in(run.outcome, run.output,
                          prepared.problem.checking.testlib && run.outcome.ending.exited_with(0) ? 0 : 42);
      };
    } else if (const auto check = script_check(prepared, path)) {
      checks_[path.filename()] = *check;
    } else {
      not_run.emplace_back(
          path, fmt::format("not run, as {} is not installed", path.extension() == ".viva" ? "viva" : "checktestdata"));
    }
  }
}

void InputValidators::compile() const {
  for (const fs::path& path : programs_) prepared_.tool(path);
}

std::optional<std::string> InputValidators::refusal_in_every_group(const std::string& input) const {
  std::optional<std::string> first = refusal(input, *groups_.front());
  const auto takes = [&](const TestSettings* settings) { return !refusal(input, *settings); };
  return first && std::any_of(groups_.begin() + 1, groups_.end(), takes) ? std::nullopt : first;
}

std::optional<std::string> InputValidators::refusal(const std::string& input, const TestSettings& settings) const {
  for (const auto& [name, check] : checks_) {
    if (const std::optional<std::string> why = check(input, settings))
      return fmt::format("{} refuses it: {}", name, *why);
  }
  return std::nullopt;
}

}  // namespace judge
