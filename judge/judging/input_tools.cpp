#include "base/log.h"
#include "base/text/unicode.h"
#include "check/compare.h"
#include "grammar/infer/infer.h"
#include "grammar/infer/names.h"
#include "judging/prepared_problem.h"
#include "judging/test_run.h"

namespace judge {
namespace {

constexpr Bytes most_inferred_from = mebibytes(256);

// The statement's, and then each validator's.
std::vector<Strings> names_given_by(const Problem& problem) {
  std::vector<Strings> names;
  if (!problem.statement.empty() && problem.statement.extension() != ".pdf")
    names.push_back(names_in_statement(read_file(problem.statement)));
  for (const fs::path& validator : problem.inputs.validators) {
    for (const fs::path& file : fs::is_directory(validator) ? visible_entries(validator) : std::vector{validator}) {
      if (fs::is_regular_file(file) && file.extension() != ".h") names.push_back(names_in_validator(read_file(file)));
    }
  }
  return names;
}

Bytes size_of(const Test* test) { return bytes(fs::file_size(test->input)); }

}  // namespace

std::string InputTools::run_generator(const PlannedTest& test, std::uint64_t seed, std::int64_t number) {
  Strings arguments(test.run.begin() + 1, test.run.end());
  for (std::string& argument : arguments)
    argument = replace_all(replace_all(argument, "{seed}", std::to_string(seed >> 33U)), "{i}", std::to_string(number));
  ToolRun run = prepared_.run_tool(prepared_.problem.folder / test.run.front(), arguments, "");
  if (!run.outcome.ending.clean())
    throw InputError(test.place, {R"(the generator of "{}" {}: {})", test.name, describe(run.outcome.ending),
                                  clipped(trim(run.outcome.errors), 400)});
  return std::move(run.output);
}

std::vector<const PlannedTest*> InputTools::generators() const {
  std::vector<const PlannedTest*> own;
  for (const PlannedTest& test : prepared_.problem.inputs.plan) {
    if (!test.run.empty() && !test.is_the_judges) own.push_back(&test);
  }
  return own;
}

const InputValidators& InputTools::validators() {
  return validators_.get([this] { return InputValidators(prepared_); });
}

const std::vector<const Test*>& InputTools::tests_by_size() {
  return tests_by_size_.get([this] {
    std::multimap<Bytes, const Test*> sorted;
    for (const Test& test : prepared_.problem.tests) sorted.emplace(size_of(&test), &test);
    std::vector<const Test*> smallest_first;
    for (const auto& [size, test] : sorted) smallest_first.push_back(test);
    return smallest_first;
  });
}

std::optional<std::string> InputTools::inferred_grammar() {
  std::vector<const Test*> chosen = tests_by_size();
  Bytes total;
  std::erase_if(chosen, [&](const Test* test) { return (total += size_of(test)) > most_inferred_from; });
  const InputValidators& checks = validators();

  Hasher key = checks.hasher;
  const std::vector<Strings> names = names_given_by(prepared_.problem);
  key.add(prepared_.engine.digest()).add(checks.are_complete()).add(names);
  for (const Test* test : chosen)
    key.add(prepared_.engine.cache.file_digest(test->input))
        .add(test->answer.empty() ? "" : prepared_.engine.cache.file_digest(test->answer));

  std::optional<std::string> text = prepared_.engine.cache.get("grammars", key.digest());
  if (!text) {
    std::vector<ExampleInput> inputs;
    for (const Test* test : chosen) {
      const Fd answer = open_data(test->answer);
      const std::optional<Cases> cases = compare(answer, answer, {}).cases;
      inputs.push_back({open_data(test->input).content(), cases ? std::optional(cases->total) : std::nullopt,
                        std::ranges::count(answer.content(), '\n')});
    }
    const Validates validates = [&](const std::string& input) { return !checks.refusal_in_every_group(input); };
    text = infer_grammar(inputs, checks.are_complete() ? validates : nullptr, names).value_or("");
    prepared_.engine.cache.put("grammars", key.digest(), *text);
  }
  return text->empty() ? std::nullopt : text;
}

const Grammar* InputTools::grammar() {
  if (prepared_.problem.inputs.grammar) return &*prepared_.problem.inputs.grammar;
  const std::optional<Grammar>& inferred = inferred_grammar_.get([this]() -> std::optional<Grammar> {
    const std::optional<std::string> text = validators().are_complete() ? inferred_grammar() : std::nullopt;
    if (!text) return std::nullopt;
    log_detail(fmt::format("{}: the grammar read off its tests is\n{}", prepared_.problem.id, *text));
    return Grammar::read(Yaml::parse(*text, "the inferred grammar")["input"]);
  });
  return inferred ? &*inferred : nullptr;
}

std::optional<std::string> InputTools::answer_for(std::string_view input) {
  if (prepared_.accepted().empty())
    throw InputError(prepared_.problem.folder / "submissions/accepted", "there is no solution to give answers",
                     "add one");
  const TestRun tried = try_input(prepared_, prepared_.solution(*prepared_.accepted().front()), input, std::nullopt,
                                  prepared_.time_limit() * 2);
  if (tried.result.verdict == Verdict::JE) throw Fault(tried.result.message);
  return tried.result.verdict == Verdict::AC ? std::optional(tried.output.content()) : std::nullopt;
}

}  // namespace judge
