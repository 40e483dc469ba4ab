#include "judging/trial.h"

#include "base/encoding.h"
#include "base/unicode.h"
#include "check/compare.h"
#include "check/interaction.h"
#include "check/validator.h"
#include "judging/ruling.h"

namespace judge {
namespace {

constexpr std::size_t kept_of_streams = 600;
constexpr std::size_t kept_on_request = 64'000;

Validation validation_by(const fs::path& validator, Examiner& examiner, const TestSettings& settings,
                         const Fd& answer) {
  const Problem& problem = examiner.problem;
  return {examiner.tool(validator), problem.testlib ? Convention::testlib : Convention::icpc, problem.limits.validation,
          settings.validator_arguments, answer};
}

class TrialRun {
 public:
  TrialRun(Examiner& examiner, Program& program, const Test& test, const Fd* answer, Duration time_limit)
      : examiner_(examiner),
        problem_(examiner.problem),
        program_(program),
        test_(test),
        answer_(answer),
        limits_(time_limit, problem_.limits.memory, problem_.limits.output, program.language().allowance) {}

  Trial run(const Fd& input) {
    const Pass* pass = &attempt(input, false);
    if (pass->doubtful) pass = &attempt(input, true);
    const Check& check = pass->check;
    TestResult result{.name = test_.name,
                      .verdict = pass->ruling.verdict,
                      .cpu = most_.cpu,
                      .wall = most_.wall,
                      .memory = most_.memory,
                      .message = pass->ruling.message,
                      .near_limit = near_limit_};
    if (result.verdict == Verdict::AC) {
      result.verdict = check.verdict;
      result.message = check.message;
      result.mismatch = check.mismatch;
      result.team_message = check.team_message;
      result.score = check.score;
      result.score_multiplier = check.score_multiplier;
    }
    result.cases = check.cases;
    if (result.verdict != Verdict::AC) {
      result.refused = pass->outcome.refused;
      result.level_limited = pass->outcome.level_limited;
    }
    if (result.verdict != Verdict::AC || test_.settings.keeps_output) {
      const std::size_t kept = test_.settings.keeps_output ? kept_on_request : kept_of_streams;
      result.errors = clipped(program_.tidy(pass->outcome.errors), kept * 2);
      if (pass->output) result.output = clipped(pass->output.head(bytes(kept + 8)), kept);
    }
    return {std::move(result), std::move(last_.output)};
  }

 private:
  struct Pass {
    Outcome outcome;
    Fd output;
    Ruling ruling;
    Check check;
    bool doubtful = false;
  };

  // All the passes, as far as the first that fails.
  const Pass& attempt(const Fd& first_input, bool alone) {
    most_ = {};
    near_limit_ = false;
    if (problem_.is_batch() || answer_ == nullptr) return last_ = batch_pass(first_input, nullptr, alone);
    Validation validation = validation_by(problem_.output_validators.front(), examiner_, test_.settings, *answer_);
    Fd next_input;
    for (int number = 1;; ++number) {
      const Fd& input = next_input ? next_input : first_input;
      last_ = problem_.interactive ? interactive_pass(input, validation, alone) : batch_pass(input, &validation, alone);
      const std::optional<std::string>& next = last_.check.next_pass;
      if (!next || last_.ruling.verdict != Verdict::AC) return last_;
      if (!problem_.multi_pass || last_.check.verdict != Verdict::AC || number == problem_.limits.passes) {
        last_.check = {.verdict = Verdict::JE,
                       .message = fmt::format(
                           "the output validator asked for another pass after pass {}, which it may not", number)};
        return last_;
      }
      next_input = Fd::in_memory(*next);
    }
  }

  Pass batch_pass(const Fd& input, Validation* validation, bool alone) {
    Pass pass{.output = output_file(limits_.judged.output)};
    {
      const Program::Runner runner = new_runner();
      const Fd sealed = sealed_input(input);
      pass.outcome = runner.box().run(
          runner.prepare({test_.settings.arguments, limits_.enforced, &sealed, &pass.output}, problem_.limits.memory),
          alone);
    }
    weigh(pass);
    if (answer_ == nullptr) return pass;
    if (pass.ruling.verdict == Verdict::AC) {
      pass.check = validation != nullptr ? validation->check(input, pass.output)
                                         : check_output(examiner_, test_.settings, input, *answer_, pass.output);
    } else if (problem_.output_validators.empty()) {
      // Only to count the cases. None is credited, as how far a stopped program got is a matter of chance.
      pass.check.cases = compare(*answer_, Fd::in_memory(), {}).cases;
      if (pass.check.cases) pass.check.cases = {.total = pass.check.cases->total};
    }
    return pass;
  }

  Pass interactive_pass(const Fd& input, Validation& validation, bool alone) {
    const Program::Runner runner = new_runner();
    Job validator = validation.begin(input);
    Job submission = runner.prepare({test_.settings.arguments, limits_.enforced}, problem_.limits.memory);
    if (alone) submission.limits.wall += problem_.limits.validation.cpu;
    validator.limits.wall += submission.limits.wall * 2;
    Exchange exchange;
    {
      const Sandbox::Turn turn(examiner_.engine.sandbox, alone);
      exchange = interact({runner.box(), submission}, {validation.box(), validator}, problem_.testlib ? 0 : 42);
    }
    Pass pass{.outcome = exchange.submission, .check = validation.conclude(exchange.validator)};
    weigh(pass);
    // It may only have been waiting for a slow validator.
    pass.doubtful |= pass.outcome.ending.stop == Stop::wall && exchange.validator.used.cpu > limits_.judged.wall / 4;
    // A rejection comes first if the validator reached it from what was written, and not from the writer's going away.
    const bool rejected_first = pass.check.verdict == Verdict::WA && !exchange.validator.ending.input_was_closed;
    const bool validator_failed = pass.check.verdict == Verdict::JE &&
                                  (pass.ruling.verdict == Verdict::AC || !exchange.validator.ending.input_was_closed);
    if (rejected_first || validator_failed) {
      pass.ruling = {};
      pass.doubtful = false;
    }
    if (pass.outcome.ending.stop == Stop::wall) pass.ruling.message += "; does it flush its output before it reads?";
    return pass;
  }

  [[nodiscard]] Program::Runner new_runner() const {
    return {program_, limits_.judged.memory, files_of(test_), problem_.allows_writing};
  }

  void weigh(Pass& pass) {
    const Usage& used = pass.outcome.used;
    pass.ruling = rule_on(limits_, pass.outcome, {program_.language().out_of_memory, program_.static_memory()});
    pass.doubtful = needs_quiet_rerun(limits_, pass.outcome);
    near_limit_ |= is_near_limit(limits_, pass.outcome);
    most_ = {.cpu = std::max(most_.cpu, used.cpu),
             .wall = std::max(most_.wall, used.wall),
             .memory = std::max(most_.memory, used.memory)};
  }

  Examiner& examiner_;
  const Problem& problem_;
  Program& program_;
  const Test& test_;
  const Fd* answer_;
  RunLimits limits_;
  Pass last_;
  Usage most_;
  bool near_limit_ = false;
};

}  // namespace

Fd open_data(const fs::path& path) { return path.empty() ? Fd::in_memory() : plain_data(Fd::for_reading(path)); }

std::vector<NamedFile> files_of(const Test& test) {
  std::vector<NamedFile> files;
  if (test.files.empty()) return files;
  for (const fs::path& name : files_below(test.files)) files.push_back({name, read_file(test.files / name)});
  return files;
}

Check check_output(Examiner& examiner, const TestSettings& settings, const Fd& input, const Fd& answer,
                   const Fd& output) {
  Check check;
  if (examiner.problem.output_validators.empty())
    return compare(answer, output, Rules::from(settings.validator_arguments));
  for (const fs::path& validator : examiner.problem.output_validators) {
    check = validation_by(validator, examiner, settings, answer).check(input, output);
    if (check.verdict != Verdict::AC) break;
  }
  return check;
}

Trial try_test(Examiner& examiner, Program& program, const Test& test, Duration time_limit) {
  const Fd answer = open_data(test.answer);
  const bool checked = !test.answer.empty() || !examiner.problem.is_batch();
  return TrialRun(examiner, program, test, checked ? &answer : nullptr, time_limit).run(open_data(test.input));
}

Trial try_input(Examiner& examiner, Program& program, std::string_view input, std::optional<std::string_view> answer,
                Duration time_limit, const Test* like) {
  const Test usual{.name = "input", .settings = examiner.problem.usual_settings()};
  const Fd expected = answer ? Fd::in_memory(*answer) : Fd();
  return TrialRun(examiner, program, like != nullptr ? *like : usual, answer ? &expected : nullptr, time_limit)
      .run(Fd::in_memory(input));
}

}  // namespace judge
