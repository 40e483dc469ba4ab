#include "check/validator.h"

#include <cmath>

#include "base/text/unicode.h"
#include "check/testlib.h"
#include "source/layout.h"

namespace judge {
namespace {

constexpr std::size_t longest_feedback = 2000;

Check validator_failure(const std::string& what) {
  return {.verdict = Verdict::JE, .message = "the output validator " + what};
}

}  // namespace

std::string with_tool_name(std::string_view errors, const fs::path& path) {
  if (errors.empty()) return {};
  Source source;
  for (const fs::path& name : fs::is_directory(path) ? files_below(path) : std::vector{path.filename()})
    source.files.push_back({name});
  return with_own_name(errors, source);
}

Validation::Validation(Program& validator, Convention convention, const Limits& limits, Strings arguments,
                       const Fd& answer, fs::path path)
    : validator_(validator),
      convention_(convention),
      limits_(limits),
      arguments_(std::move(arguments)),
      path_(std::move(path)),
      runner_(validator, limits.memory) {
  make_folders(runner_.folder() / "feedback");
  place("test.ans", answer);
}

void Validation::place(const char* name, const Fd& content) const { publish_copy(runner_.folder() / name, content); }

Job Validation::job_for(const Fd& input, bool is_interactor) {
  place("test.in", input);
  const fs::path& folder = runner_.folder();
  fs::remove(folder / "feedback/nextpass.in");
  Command command = convention_ == Convention::icpc
                        ? Command{folder / "test.in", folder / "test.ans", folder / "feedback/"}
                        : Command{folder / "test.in", folder / "test.out", folder / "test.ans"};
  const auto first_passed =
      convention_ == Convention::icpc ? arguments_.begin() : std::ranges::find(arguments_, "--testset");
  if (convention_ == Convention::icpc || !is_interactor) command.insert(command.end(), first_passed, arguments_.end());
  return runner_.prepare({.command = command, .limits = limits_}, limits_.memory);
}

Check Validation::check(const Fd& input, const Fd& output) {
  if (convention_ == Convention::testlib) place("test.out", output);
  Job job = job_for(input, false);
  const Fd sealed = sealed_input(output);
  job.input = &sealed;
  return conclude(box().run(job));
}

std::optional<std::string> Validation::feedback(const char* name) const {
  return runner_.written(fs::path("feedback") / name);
}

Verdict Validation::verdict_for(const Ending& ending) const {
  const bool icpc = convention_ == Convention::icpc;
  if (ending.exited_with(icpc ? 42 : 0)) return Verdict::AC;
  // testlib: wrong answer, presentation error, extra output, early end.
  for (const int code : icpc ? std::vector{43} : std::vector{1, 2, 4, 8}) {
    if (ending.exited_with(code)) return Verdict::WA;
  }
  return Verdict::JE;
}

Check Validation::conclude(const Outcome& outcome) {
  const std::string errors = clipped(trim(with_tool_name(validator_.tidy(outcome.errors), path_)), longest_feedback);
  if (convention_ == Convention::testlib && gives_testlib_score(outcome)) {
    const bool has_scale = arguments_.size() >= 2 && arguments_.front() == "out_of";
    Check scored = testlib_score(outcome, has(arguments_, "points"),
                                 has_scale ? parse_number<double>(arguments_[1]).value_or(1) : 1);
    if (scored.verdict == Verdict::JE) return validator_failure(scored.message + ": " + errors);
    scored.message = errors;
    return scored;
  }
  Check check{.verdict = verdict_for(outcome.ending), .message = errors};
  if (check.verdict == Verdict::JE) {
    const bool strange_code = convention_ == Convention::icpc && outcome.ending.exited_with(outcome.ending.exit_code);
    return validator_failure(fmt::format("{}{}{}{}", describe(outcome.ending),
                                         strange_code ? " (42 accepts and 43 rejects)" : "", errors.empty() ? "" : ": ",
                                         errors));
  }
  if (const auto message = feedback("judgemessage.txt")) check.message = clipped(trim(*message), longest_feedback);
  check.team_message = clipped(trim(feedback("teammessage.txt").value_or("")), longest_feedback);
  if (check.verdict == Verdict::WA && check.message.empty())
    check.message = check.team_message.empty() ? "the output validator rejects it" : check.team_message;

  for (const auto& [text, field] : {std::pair(feedback("score.txt"), &Check::score),
                                    std::pair(feedback("score_multiplier.txt"), &Check::score_multiplier)}) {
    if (!text) continue;
    check.*field = parse_number<double>(trim(*text));
    const bool valid = check.*field && std::isfinite(*(check.*field));
    if (!valid && check.verdict == Verdict::AC)
      return validator_failure(fmt::format(R"(gave the score "{}", which is not a number)", clipped(trim(*text), 40)));
  }
  if (check.verdict == Verdict::WA && check.score_multiplier)
    return validator_failure("wrote score_multiplier.txt for an output that it rejects");
  check.next_pass = feedback("nextpass.in");
  return check;
}

}  // namespace judge
