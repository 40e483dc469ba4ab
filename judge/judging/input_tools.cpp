#include "base/log.h"
#include "check/compare.h"
#include "grammar/infer/infer.h"
#include "judging/prepared_problem.h"
#include "judging/test_run.h"

namespace judge {
namespace {

constexpr Bytes most_inferred_from = mebibytes(256);

Bytes size_of(const Test* test) { return bytes(fs::file_size(test->input)); }

}  // namespace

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
  key.add(prepared_.engine.digest()).add(checks.are_complete());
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
    text = infer_grammar(inputs, checks.are_complete() ? validates : nullptr).value_or("");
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
