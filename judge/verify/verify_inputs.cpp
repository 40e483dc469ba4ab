#include "base/text/unicode.h"
#include "grammar/reader.h"
#include "judging/test_run.h"
#include "problem/programs.h"
#include "testgen/validate.h"
#include "verify/verify.h"

namespace judge {
namespace {

void verify_invalid_inputs(const Problem& problem, const InputValidators& validators, Verification& verification) {
  const auto refused = [&](const std::string& input) {
    return (problem.inputs.grammar && read_input(*problem.inputs.grammar, input).violation) ||
           validators.refusal(input, problem.usual_settings());
  };
  if (!validators.not_run.empty() || (!validators.are_complete() && !problem.inputs.grammar)) return;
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
  const InputValidators& validators = prepared.inputs.validators();
  for (const Diagnostic& note : validators.not_run)
    verification.list.findings.push_back({Finding::Severity::warning, "input", note});
  if (problem.inputs.validators.empty() && !problem.inputs.grammar)
    verification.warn(
        "input", problem.folder,
        R"(nothing validates the input; add an "input:" section to judge.yaml, or let `judge infer --write` draft one)");
  std::vector<std::vector<Finding>> findings(problem.tests.size());
  std::vector<std::set<std::string>> reached(problem.tests.size());
  engine.pool.for_each(problem.tests.size(), [&](std::size_t i) {
    const Test& test = problem.tests[i];
    if (problem.inputs.grammar) findings[i] = validate_file(*problem.inputs.grammar, test.input, reached[i]);
    if (const auto refusal = problem.inputs.validators.empty()
                                 ? std::nullopt
                                 : validators.refusal(open_data(test.input).content(), test.settings))
      findings[i].push_back({Finding::Severity::failure, "input", {test.input, *refusal}});
  });
  for (const std::vector<Finding>& found : findings) append(verification.list.findings, found);
  for (const std::string& bound : problem.inputs.grammar ? declared_bounds(*problem.inputs.grammar) : Strings{}) {
    if (std::ranges::none_of(reached, [&](const std::set<std::string>& bounds) { return bounds.contains(bound); }))
      verification.warn("input", problem.folder / "judge.yaml", "no test reaches " + bound);
  }
  warn_of_duplicates(engine, prepared, verification);
  verify_invalid_inputs(problem, validators, verification);
}

}  // namespace judge
