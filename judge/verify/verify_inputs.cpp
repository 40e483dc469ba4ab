#include "base/text/unicode.h"
#include "grammar/reader.h"
#include "judging/test_run.h"
#include "problem/programs.h"
#include "testgen/validate.h"
#include "verify/verify.h"

namespace judge {
namespace {

// One of a package's input validators. Returns why it refuses an input; nothing if it takes it.
using InputCheck = std::function<std::optional<std::string>(const std::string& input, const TestSettings& settings)>;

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
std::optional<InputCheck> script_check(Engine& engine, PreparedProblem& prepared, const fs::path& script) {
  const bool viva = script.extension() == ".viva";
  const Language language{.id = viva ? "viva" : "checktestdata",
                          .extensions = {script.extension()},
                          .tool = viva ? "viva" : "checktestdata",
                          .run = {"{tool}", "{program}/{entry}"},
                          .needs = {"/etc/java*", "/etc/python3*"},
                          .entry = EntryRule::main};
  if (find_on_path(language.tool).empty()) return std::nullopt;
  const std::shared_ptr<Program> program =
      engine.compiler.build({load_package_program(script, Role::tool, prepared.problem), language, {}}).program;
  const Limits limits = prepared.problem.limits.validation;
  return [program, limits](const std::string& input, const TestSettings& /*settings*/) {
    const Fd output = Fd::in_memory();
    return refusal_in(Program::Runner(*program, limits.memory, {.files = {{"test.in", input}}})
                          .run({.command = {"test.in"}, .limits = limits, .output = &output}),
                      output.content(), 0);
  };
}

std::map<std::string, InputCheck> input_checks(Engine& engine, PreparedProblem& prepared, Verification& verification) {
  std::map<std::string, InputCheck> checks;
  for (const fs::path& path : prepared.problem.inputs.validators) {
    if (is_validator_script(path)) {
      if (const auto check = script_check(engine, prepared, path)) {
        checks[path.filename()] = *check;
      } else {
        verification.warn(
            "input", path,
            fmt::format("not run, as {} is not installed", path.extension() == ".viva" ? "viva" : "checktestdata"));
      }
    } else if (const PreparedSource compilable =
                   prepared.prepare(load_package_program(path, Role::tool, prepared.problem));
               !compilable.recipe) {
      verification.warn("input", path, "not run: " + compilable.refusal);
    } else {
      checks[path.filename()] = [&prepared, path](const std::string& input, const TestSettings& settings) {
        const ToolRun run = prepared.run_tool(path, arguments_for(path, settings), input);
        return refusal_in(run.outcome, run.output,
                          prepared.problem.checking.testlib && run.outcome.ending.exited_with(0) ? 0 : 42);
      };
    }
  }
  return checks;
}

void verify_invalid_inputs(const Problem& problem, const std::map<std::string, InputCheck>& checks,
                           Verification& verification) {
  const auto refused = [&](const std::string& input) {
    return (problem.inputs.grammar && read_input(*problem.inputs.grammar, input).violation) ||
           std::ranges::any_of(
               checks, [&](const auto& check) { return check.second(input, problem.usual_settings()).has_value(); });
  };
  if (checks.size() < problem.inputs.validators.size() || (checks.empty() && !problem.inputs.grammar)) return;
  for (const fs::path& path : entries_of(problem.folder / "data/invalid_input")) {
    if (path.extension() == ".in" && !refused(read_file(path)))
      verification.fail("input", path, "every input validator accepts it, though it is filed as invalid");
  }
  if (!refused("\x01\x7f junk ~~~\n\n\t?"))
    verification.fail("input", problem.folder, "the input validators accept junk; make one check the format");
}

void warn_of_duplicates(Engine& engine, PreparedProblem& prepared, Verification& verification) {
  std::map<Digest, const Test*> seen;
  for (const Test& test : prepared.problem.tests) {
    if (fs::is_symlink(test.input) || !test.files.empty()) continue;  // A link is a repeat on purpose.
    const Digest digest = Hasher()
                              .add(test.input.parent_path().native())
                              .add(test.settings.arguments)
                              .add(engine.cache.file_digest(test.input))
                              .digest();
    if (const auto [first, is_new] = seen.emplace(digest, &test); !is_new)
      verification.warn("input", test.input, fmt::format("it is the same as {}; remove one", first->second->name));
  }
}

}  // namespace

void verify_inputs(Engine& engine, PreparedProblem& prepared, Verification& verification) {
  const Problem& problem = prepared.problem;
  const std::map<std::string, InputCheck> checks = input_checks(engine, prepared, verification);
  if (problem.inputs.validators.empty() && !problem.inputs.grammar)
    verification.warn("input", problem.folder, R"(nothing validates the input; add an "input:" section to judge.yaml)");
  std::vector<std::vector<Finding>> findings(problem.tests.size());
  std::vector<std::set<std::string>> reached(problem.tests.size());
  engine.pool.for_each(problem.tests.size(), [&](std::size_t i) {
    const Test& test = problem.tests[i];
    if (problem.inputs.grammar) findings[i] = validate_file(*problem.inputs.grammar, test.input, reached[i]);
    for (const auto& [name, check] : checks) {
      if (const auto refusal = check(open_data(test.input).content(), test.settings))
        findings[i].push_back(
            {Finding::Severity::failure, "input", {test.input, {"{} refuses it: {}", name, *refusal}}});
    }
  });
  for (const std::vector<Finding>& found : findings) append(verification.list.findings, found);
  for (const std::string& bound : problem.inputs.grammar ? declared_bounds(*problem.inputs.grammar) : Strings{}) {
    if (std::ranges::none_of(reached, [&](const std::set<std::string>& bounds) { return bounds.contains(bound); }))
      verification.warn("input", problem.folder / "judge.yaml", "no test reaches " + bound);
  }
  warn_of_duplicates(engine, prepared, verification);
  verify_invalid_inputs(problem, checks, verification);
}

}  // namespace judge
