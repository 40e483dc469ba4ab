#include "explain/counterexample.h"

#include "base/log.h"
#include "grammar/infer/infer.h"
#include "grammar/reader.h"
#include "grammar/shrink/shrinker.h"
#include "judging/test_run.h"

namespace judge {
namespace {

constexpr std::int64_t runs_when_native = 1500;
constexpr std::int64_t runs_under_a_runtime = 300;  // Each costs tens of milliseconds to start.
constexpr std::int64_t runs_for_a_timeout = 300;

// An output validator may break on an input far smaller than its author ever tried. That input is passed over.
std::optional<Counterexample> failure_if_judged(PreparedProblem& prepared, Program& program, const std::string& input,
                                                const Test* like) {
  try {
    return failure_on(prepared, program, input, like);
  } catch (const Fault& fault) {
    log_detail(fmt::format("a smaller input could not be judged: {}", fault.what()));
    return std::nullopt;
  }
}

Counterexample as_shown(Counterexample found) {
  if (bytes(found.failing.input.size()) > largest_shown_counterexample) found.failing.level = Feedback::full;
  return found;
}

// Those that need nothing but their input, the smallest last.
std::vector<const Test*> plain_tests(PreparedProblem& prepared) {
  std::vector<const Test*> tests = prepared.inputs.tests_by_size();
  std::erase_if(tests, [&](const Test* test) { return !prepared.problem.has_open_surroundings(*test); });
  std::ranges::reverse(tests);
  return tests;
}

std::optional<std::string> take_spare_input(std::vector<const Test*>& spare,
                                            const std::function<bool(const std::string&)>& is_valid) {
  if (spare.empty()) return std::nullopt;
  std::string input = open_data(spare.back()->input).content();
  spare.pop_back();
  return is_valid(input) ? std::optional(std::move(input)) : std::nullopt;
}

}  // namespace

Hint several_cases_hint(const FailingInput& failing) {
  if (lines_of(failing.got).size() < lines_of(failing.expected).size()) {
    return {
        "Each case is right when it is alone, but together they give too few lines: print inside the loop over the "
        "cases, and end each line."};
  }
  return {
      "Each case is right when it is alone, so state is carried between cases: reset every variable and array at the "
      "start of each."};
}

bool can_find_counterexamples(PreparedProblem& prepared) {
  const Problem& problem = prepared.problem;
  return problem.checking.is_batch() && !prepared.accepted().empty() &&
         (problem.inputs.grammar || prepared.inputs.validators().are_complete());
}

bool can_hunt(PreparedProblem& prepared) {
  return !prepared.accepted().empty() && prepared.problem.runs_programs() &&
         (!prepared.inputs.generators().empty() || prepared.inputs.grammar() != nullptr);
}

std::optional<Counterexample> failure_on(PreparedProblem& prepared, Program& program, const std::string& input,
                                         const Test* like) {
  const bool is_batch =
      prepared.problem.checking.is_batch();  // If not, the validator alone decides, as in a generated test.
  const TestRun reference =
      try_input(prepared, prepared.solution(*prepared.accepted().front()), input,
                is_batch ? std::nullopt : std::optional<std::string_view>(""), prepared.time_limit() * 2, like);
  if (reference.result.verdict == Verdict::JE) throw Fault(reference.result.message);
  if (reference.result.verdict != Verdict::AC) return std::nullopt;
  const std::string answer = is_batch ? reference.output.content() : "";
  const TestRun tried = try_input(prepared, program, input, answer, prepared.time_limit(), like);
  const TestResult& result = tried.result;
  if (result.verdict == Verdict::JE) throw Fault(result.message);
  if (result.verdict == Verdict::AC) return std::nullopt;
  const std::string got =
      !tried.output ? "" : tried.output.head(bytes(answer.size() * 2) + largest_shown_counterexample);
  return Counterexample{{input, answer, got, result.message, result.texts->errors, "", Feedback::counterexample,
                         result.texts->transcript},
                        result.verdict,
                        result.mismatch,
                        result.cases ? result.cases->first_wrong : std::nullopt};
}

bool fits_stated_grammar(const Problem& problem, const std::string& input) {
  return !problem.inputs.grammar || !read_input(*problem.inputs.grammar, input).violation;
}

bool is_valid_input(PreparedProblem& prepared, const std::string& input, const Test* like) {
  const InputValidators& validators = prepared.inputs.validators();
  return !(like != nullptr ? validators.refusal(input, like->settings) : validators.refusal_in_every_group(input));
}

Counterexample shrink_failure(PreparedProblem& prepared, Program& program, Counterexample start, const Test* like,
                              const std::function<bool()>& gives_up, double share_of_effort) {
  if (start.verdict != Verdict::WA && start.verdict != Verdict::RTE) return as_shown(std::move(start));
  const bool is_native = program.language().allowance.time == Duration{};
  Effort effort(is_native ? std::llround(runs_when_native * share_of_effort) : runs_under_a_runtime, gives_up);
  int refusals = 0;
  const auto fails = [&](const std::string& candidate) {
    if (!is_valid_input(prepared, candidate, like)) {
      // A refusal spares the runtime's start, so only every fourth counts as a run.
      if (!is_native && ++refusals % 4 != 0) effort.spend_runs(-1);
      return false;
    }
    const std::optional<Counterexample> found = failure_if_judged(prepared, program, candidate, like);
    if (found && found->verdict == Verdict::TLE) effort.spend_runs(runs_for_a_timeout);
    if (!found || found->verdict != start.verdict) return false;
    start = *found;
    return true;
  };
  const Grammar* grammar = prepared.inputs.grammar();
  const bool has_validator = prepared.inputs.validators().are_complete();
  const auto is_read = [&] { return grammar != nullptr && !read_input(*grammar, start.failing.input).violation; };
  if (has_validator && grammar != nullptr && !is_read()) fails(with_plain_spacing(start.failing.input));
  const bool by_grammar = is_read();
  if (by_grammar) {
    start.needs_several_cases =
        shrink(*grammar, std::string(start.failing.input), start.first_wrong, fails, effort).needs_several_cases;
  } else if (has_validator) {
    shrink_text(std::string(start.failing.input), fails, effort);
  }
  start.is_searched = by_grammar || has_validator;
  return as_shown(std::move(start));
}

std::optional<Counterexample> hunt(PreparedProblem& prepared, Program& program, std::uint64_t seed,
                                   const std::function<bool(std::int64_t)>& goes_on, const Test* like) {
  const Grammar* grammar = prepared.inputs.grammar();
  // A student's counterexample never comes from the setter's generators, which may print a secret test.
  const std::vector<const PlannedTest*> generators =
      like == nullptr ? prepared.inputs.generators() : std::vector<const PlannedTest*>{};
  if (grammar == nullptr && generators.empty()) return std::nullopt;
  const Strings small = grammar == nullptr ? Strings{} : small_case_inputs(*grammar, 20);
  std::vector<const Test*> spare = like == nullptr ? plain_tests(prepared) : std::vector<const Test*>{};
  const auto is_valid = [&](const std::string& text) { return is_valid_input(prepared, text, like); };
  Random seeds(seed);
  std::set<Digest> generated;
  std::int64_t drawn = -std::ssize(small);
  std::int64_t runs = 0;
  for (std::int64_t round = 0; goes_on(round); ++round) {
    std::optional<std::string> valid;
    if (grammar == nullptr || (!generators.empty() && round % 2 == 1)) {
      const PlannedTest& entry = *generators[static_cast<std::size_t>(runs % std::ssize(generators))];
      std::string input =
          prepared.inputs.run_generator(entry, seeds.next(), 1 + runs++ / std::ssize(generators) % entry.count);
      if (generated.insert(digest_of(input)).second && fits_stated_grammar(prepared.problem, input) && is_valid(input))
        valid = std::move(input);
    } else {
      const std::string input = drawn < 0 ? small[static_cast<std::size_t>(drawn + std::ssize(small))]
                                          : generate_input(*grammar, hunting_style(drawn), seeds.next());
      ++drawn;
      if (read_input(*grammar, input).violation) continue;  // Packed small cases may miss a rule about the whole file.
      valid = accepted_cases(*grammar, input, is_valid, 12);
    }
    // A strict validator may refuse nearly all that is drawn, so the problem's own tests take those turns.
    if (!valid) valid = take_spare_input(spare, is_valid);
    if (!valid) continue;
    // With a failing test in hand, an input that cannot be judged is no loss. Otherwise the author should know of it.
    if (auto found = (like != nullptr ? failure_if_judged : failure_on)(prepared, program, *valid, like)) return found;
  }
  return std::nullopt;
}

}  // namespace judge
