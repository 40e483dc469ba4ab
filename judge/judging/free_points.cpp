#include "judging/free_points.h"

#include <map>

#include "base/text/unicode.h"
#include "check/label.h"
#include "judging/output_check.h"
#include "judging/prompts.h"
#include "judging/scoring.h"
#include "judging/test_run.h"

namespace judge {
namespace {

constexpr Bytes largest_guessed_answer = kibibytes(256);
constexpr double least_worth_a_warning = 0.1;  // Without groups. With them, any share is.
constexpr std::size_t most_guesses = 8;

// What a program prints without solving anything.
struct Guess {
  std::string text;
  bool in_each_case = false;  // After each case's label.

  friend bool operator<(const Guess& a, const Guess& b) {
    return std::tie(a.text, a.in_each_case) < std::tie(b.text, b.in_each_case);
  }

  [[nodiscard]] std::string output_beside(std::string_view answer) const {
    const std::optional<LabelStyle> style = in_each_case ? LabelStyle::of(first_line(answer)) : std::nullopt;
    if (!style) return text;
    std::string output;
    for (const std::string_view line : lines_of(answer)) {
      if (const auto label = style->at(line)) output += fmt::format("{} {}\n", label->text, text);
    }
    return output;
  }

  [[nodiscard]] std::string in_words() const {
    if (text.empty()) return "prints nothing";
    return fmt::format(R"({} "{}"{})", in_each_case ? "answers" : "always prints", clipped(printable_line(text), 40),
                       in_each_case ? " in every case" : "");
  }
};

class Guesser {
 public:
  Guesser(PreparedProblem& prepared, Scoring scoring)
      : prepared_(prepared), problem_(prepared.problem), scoring_(scoring) {
    for (const Test& test : problem_.tests) {
      const Fd answer = open_data(test.answer);
      std::optional<std::string>& text = answers_.emplace_back();
      if (answer.size() > largest_guessed_answer) continue;
      text = problem_.streams.ignores_prompts ? answer_without_prompts(prepared, test) : answer.content();
    }
  }

  // The usual ones, the samples' answers, and the answers that several tests or cases share.
  [[nodiscard]] std::vector<Guess> guesses() const {
    std::map<Guess, int> counts;
    for (std::size_t i = 0; i < answers_.size(); ++i) {
      const std::string answer = answers_[i].value_or("");
      const int weight = problem_.tests[i].is_sample() ? 2 : 1;
      counts[{std::string(trim(answer))}] += weight;
      const std::optional<LabelStyle> style = LabelStyle::of(first_line(answer));
      for (const std::string_view line : style ? lines_of(answer) : std::vector<std::string_view>{}) {
        if (const auto label = style->at(line)) ++counts[{std::string(trim(line.substr(label->text.size()))), true}];
      }
    }
    std::vector<Guess> shared;
    for (const auto& [guess, count] : counts) {
      if (count > 1 && !guess.text.empty()) shared.push_back(guess);
    }
    std::ranges::stable_sort(shared, std::greater(), [&](const Guess& guess) { return counts.at(guess); });
    shared.resize(std::min(shared.size(), problem_.checking.validators.empty() ? most_guesses : 1));
    shared.insert(shared.begin(), {{""}, {"0"}, {"-1"}});
    return shared;
  }

  double share_for(const Guess& guess) {
    Result result{.tests = std::vector<TestResult>(answers_.size())};
    prepared_.engine.pool.for_each(answers_.size(), [&](std::size_t i) { result.tests[i] = result_on(i, guess); });
    const auto failed = [](const TestResult& test) { return test.verdict != Verdict::AC; };
    if (std::ranges::any_of(result.tests, failed)) result.verdict = Verdict::WA;
    if (!problem_.scoring) return share_passed(result, scoring_);
    const std::vector<GroupResult> groups =
        problem_.scoring.is_weighted()
            ? weigh_groups(problem_, prepared_.tests, {result.tests.begin(), result.tests.end()})
            : score_groups(prepared_, {[&](std::size_t test) -> const TestResult& { return result.tests[test]; }});
    return share_of_best(prepared_, groups.back(), Role::example);
  }

 private:
  TestResult result_on(std::size_t index, const Guess& guess) {
    const Test& test = problem_.tests[index];
    const std::optional<std::string>& answer = answers_[index];
    if (!answer) return {.name = test.name, .verdict = Verdict::WA};
    const Check check = check_output(prepared_, test.settings, open_data(test.input), Fd::in_memory(*answer),
                                     Fd::in_memory(guess.output_beside(*answer) + "\n"));
    if (check.verdict != Verdict::AC) return {.name = test.name, .verdict = Verdict::WA, .cases = check.cases};
    return {.name = test.name, .cases = check.cases, .score = check.score, .score_multiplier = check.score_multiplier};
  }

  PreparedProblem& prepared_;
  const Problem& problem_;
  Scoring scoring_;
  std::vector<std::optional<std::string>> answers_;  // Nothing for one that is too long to guess.
};

}  // namespace

std::optional<Diagnostic> free_points(PreparedProblem& prepared, Scoring scoring) {
  const Problem& problem = prepared.problem;
  if (!problem.checking.is_batch() || !problem.unit_tests.empty() || problem.scoring.validator_scores ||
      std::ranges::all_of(problem.tests, &Test::is_sample))
    return std::nullopt;
  Guesser guesser(prepared, scoring);
  std::pair<double, Guess> best;
  for (const Guess& guess : guesser.guesses()) {
    if (const double share = guesser.share_for(guess); share > best.first) best = {share, guess};
  }
  if (best.first <= 0 || (!problem.scoring && best.first < least_worth_a_warning)) return std::nullopt;
  return Diagnostic(
      problem.folder,
      {"a program that {} would earn {}% of the points", best.second.in_words(), decimal(100 * best.first, 0)},
      problem.scoring ? "give each group a test with another answer, and score it all or nothing"
                      : R"(add tests with other answers, or put the tests in "groups")");
}

}  // namespace judge
