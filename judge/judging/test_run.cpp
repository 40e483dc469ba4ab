#include "judging/test_run.h"

#include "base/text/encoding.h"
#include "base/text/unicode.h"
#include "check/compare.h"
#include "check/interaction.h"

#include "check/validator.h"
#include "judging/batch_run.h"
#include "judging/output_check.h"
#include "judging/prompts.h"
#include "judging/run_verdict.h"

namespace judge {
namespace {

constexpr std::size_t kept_of_streams = 600;
constexpr std::size_t kept_on_request = 64'000;

class TestRunner {
 public:
  TestRunner(PreparedProblem& prepared, Program& program, const TestJob& job, const Fd* answer, Duration time_limit,
             Overrun overrun = Overrun::full)
      : prepared_(prepared),
        rules_(*job.rules),
        program_(program),
        job_(job),
        answer_(answer),
        time_limit_(scaled(time_limit, job.time_share)),
        limits_(time_limit_, rules_.memory, rules_.output, program.language().allowance, overrun) {}

  TestRun run(const Fd& input) {
    Pool::stop_if_cancelled();
    const Pass* pass = &attempt(input, false);
    if (pass->doubtful) pass = &attempt(input, true);
    const Check& check = pass->check;
    TestResult result{.verdict = pass->of_run.verdict,
                      .cpu = most_.cpu,
                      .wall = most_.wall,
                      .memory = most_.memory,
                      .message = pass->of_run.message,
                      .near_limit = near_limit_};
    RunTexts texts;
    if (result.verdict == Verdict::AC) {
      result.verdict = check.verdict;
      result.message = check.message;
      result.mismatch = check.mismatch;
      texts.team_message = check.team_message;
      result.score = check.score;
      result.score_multiplier = check.score_multiplier;
      texts.transcript = check.transcript;
    }
    result.cases = check.cases;
    if (result.verdict != Verdict::AC) {
      texts.refused = pass->outcome.refused;
      result.exit_code = pass->outcome.ending.exit_code;
      result.level_limited = pass->outcome.level_limited;
    }
    if (result.verdict != Verdict::AC || job_.keeps_output) {
      const std::size_t kept = job_.keeps_output ? kept_on_request : kept_of_streams;
      texts.errors = clipped(program_.tidy(pass->outcome.errors), kept * 2);
      // Whether it got to print before it was stopped for its memory is a matter of chance.
      if (pass->output && result.verdict != Verdict::MLE)
        texts.output = clipped(pass->output.head(bytes(kept + 8)), kept);
    }
    result.texts = std::move(texts);
    return {std::move(result), std::move(rules_.interactive && last_.report ? last_.report : last_.output)};
  }

 private:
  struct Pass {
    Outcome outcome;
    Fd output;
    RunVerdict of_run;
    Check check;
    bool doubtful = false;
    Fd report;  // Of a testlib interactor.
  };

  // All the passes, as far as the first that fails.
  const Pass& attempt(const Fd& first_input, bool alone) {
    most_ = {};
    near_limit_ = false;
    if (rules_.is_batch() || answer_ == nullptr) return last_ = batch_pass(first_input, nullptr, alone);
    Validation validation = validation_by(rules_.validators.front(), prepared_, job_, *answer_);
    Fd next_input;
    for (int number = 1;; ++number) {
      const Fd& input = next_input ? next_input : first_input;
      last_ = rules_.interactive ? interactive_pass(input, validation, alone) : batch_pass(input, &validation, alone);
      const std::optional<std::string>& next = last_.check.next_pass;
      if (!next || last_.of_run.verdict != Verdict::AC) return last_;
      if (!rules_.multi_pass || last_.check.verdict != Verdict::AC || number == rules_.passes) {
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
    pass.outcome =
        BatchRun{job_, limits_.enforced, limits_.judged.memory, Console::none, alone}(program_, input, pass.output);
    weigh(pass);
    if (rules_.streams.ignores_prompts && rules_.streams.input_file.empty()) retry_with_typed_input(input, alone, pass);
    if (answer_ == nullptr) return pass;
    if (pass.of_run.verdict == Verdict::AC) {
      pass.check = validation != nullptr ? validation->check(input, pass.output) : check(input, pass);
    } else if (rules_.validators.empty()) {
      // Only to count the cases. None is credited, as how far a stopped program got is a matter of chance.
      pass.check.cases = compare(*answer_, Fd::in_memory(), {}).cases;
      if (pass.check.cases) pass.check.cases = {.total = pass.check.cases->total};
    }
    return pass;
  }

  // A program that makes a new reader for each question loses its input to the first, unless the input is typed.
  void retry_with_typed_input(const Fd& input, bool alone, Pass& pass) {
    if (!has(std::array{Verdict::RTE, Verdict::TLE, Verdict::OLE}, pass.of_run.verdict) || pass.doubtful) return;
    Pass typed{.output = output_file(limits_.judged.output)};
    typed.outcome =
        BatchRun{job_, limits_.enforced, limits_.judged.memory, Console::typed, alone}(program_, input, typed.output);
    if (run_verdict(limits_, typed.outcome, {}, job_.exit_code.value).verdict != Verdict::AC) return;
    most_ = {};
    weigh(pass = std::move(typed));
  }

  Check check(const Fd& input, const Pass& pass) {
    const StreamRules& streams = rules_.streams;
    Check plain = check_by(job_, prepared_, input, *answer_, pass.output);
    if (plain.verdict != Verdict::WA) return plain;
    if (pass.outcome.ending.lacks_output_file)
      plain.message = fmt::format("it wrote no file called {}", streams.output_file);
    if (!streams.ignores_prompts) return plain;
    return check_without_prompts(prepared_, program_, job_, time_limit_, input, *answer_).value_or(plain);
  }

  Pass interactive_pass(const Fd& input, Validation& validation, bool alone) {
    const Program::Runner runner(program_, limits_.judged.memory,
                                 {job_.files, rules_.allows_writing, Console::none, rules_.processes});
    Job validator = validation.begin(input);
    Job submission = runner.prepare({job_.arguments, limits_.enforced}, rules_.memory);
    if (alone) submission.limits.wall += rules_.validation.cpu;
    validator.limits.wall += submission.limits.wall * 2;
    Exchange exchange;
    {
      const Sandbox::Turn turn = runner.box().take_turn(alone);
      exchange = interact({runner.box(), submission}, {validation.box(), validator}, rules_.testlib ? 0 : 42);
    }
    Pass pass{.outcome = exchange.submission, .check = validation.conclude(exchange.validator)};
    weigh(pass);
    // It may only have been waiting for a slow validator.
    pass.doubtful |= pass.outcome.ending.stop == Stop::wall && exchange.validator.used.cpu > limits_.judged.wall / 4;
    // A rejection comes first if the validator reached it from what was written, and not from the writer's going away.
    const bool rejected_first = pass.check.verdict == Verdict::WA && !exchange.validator.ending.input_was_closed;
    const bool validator_failed = pass.check.verdict == Verdict::JE &&
                                  (pass.of_run.verdict == Verdict::AC || !exchange.validator.ending.input_was_closed);
    if (rejected_first || validator_failed) {
      pass.of_run = {};
      pass.doubtful = false;
    }
    if (rules_.testlib) pass.report = Fd::in_memory(validation.report());
    if (rules_.validators.size() > 1 && pass.of_run.verdict == Verdict::AC && pass.check.verdict == Verdict::AC)
      pass.check = validation_by(rules_.validators.back(), prepared_, job_, *answer_).check(input, pass.report);
    if (pass.outcome.ending.stop == Stop::wall) pass.of_run.message += "; does it flush its output before it reads?";
    return pass;
  }

  void weigh(Pass& pass) {
    const Usage& used = pass.outcome.used;
    const bool may_end_plainly = is_made_up_ && pass.outcome.ending.clean();
    pass.of_run = run_verdict(limits_, pass.outcome, {program_.language().out_of_memory, program_.static_memory()},
                              may_end_plainly ? 0 : job_.exit_code.value);
    pass.doubtful = needs_quiet_rerun(limits_, pass.outcome);
    near_limit_ |= is_near_limit(limits_, pass.outcome);
    most_ = {.cpu = std::max(most_.cpu, used.cpu),
             .wall = std::max(most_.wall, used.wall),
             .memory = std::max(most_.memory, used.memory)};
  }

  PreparedProblem& prepared_;
  const RunRules& rules_;
  Program& program_;
  const TestJob& job_;
  const Fd* answer_;
  Duration time_limit_;
  RunLimits limits_;
  bool is_made_up_ = !job_.input || answer_ == nullptr;  // The test's exit code need not apply to this input.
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

TestRun try_job(PreparedProblem& prepared, Program& program, const TestJob& job, Duration time_limit, Overrun overrun) {
  const Fd answer = plain_data(job.answer.open());
  const bool checked = job.answer || !job.rules->is_batch();
  TestRun tried = TestRunner(prepared, program, job, checked ? &answer : nullptr, time_limit, overrun)
                      .run(plain_data(job.input.open()));
  job.input.require_unchanged();
  job.answer.require_unchanged();
  return tried;
}

TestRun try_test(PreparedProblem& prepared, Program& program, const Test& test, Duration time_limit) {
  return try_job(prepared, program, prepared.job_for(test), time_limit);
}

TestRun try_input(PreparedProblem& prepared, Program& program, std::string_view input,
                  std::optional<std::string_view> answer, Duration time_limit, const Test* like) {
  const TestJob job =
      prepared.job_for(like != nullptr ? *like : Test{.settings = prepared.problem.usual_settings()}, false);
  const Fd expected = answer ? Fd::in_memory(*answer) : Fd();
  return TestRunner(prepared, program, job, answer ? &expected : nullptr, time_limit).run(Fd::in_memory(input));
}

}  // namespace judge
