#include "explain/timeouts.h"

#include <cmath>

#include "base/log.h"
#include "explain/counterexample.h"
#include "explain/growth.h"
#include "grammar/generate/plan.h"
#include "grammar/reader.h"
#include "grammar/shrink/shrinker.h"
#include "judging/batch_run.h"
#include "judging/test_run.h"

namespace judge {
namespace {

constexpr std::size_t largest_hang_shown = 200;
constexpr std::int64_t few_steps = 64;  // Up to here, a size rises in steps small enough for an exponential.

// The value whose growth is timed: the size with the widest range, or with no size, the number.
struct Scale {
  static std::optional<Scale> of(const Grammar& grammar) {
    std::optional<Scale> best;
    for (Slot slot = 0; slot < grammar.variables.size(); ++slot) {
      const Variable& variable = grammar.variables[slot];
      const bool is_text = variable.kind == Variable::Kind::text && !variable.long_range;
      if (slot == grammar.count || !variable.high.is_constant() || !variable.low.is_constant() ||
          variable.decimals > 0 || (!is_text && variable.kind != Variable::Kind::number))
        continue;
      const Range range{static_cast<std::int64_t>(variable.low.number),
                        static_cast<std::int64_t>(variable.high.number)};
      const Scale scale{is_text ? "len(" + variable.name + ")" : variable.name,
                        {range.simplest(), range.high},
                        is_text || variable.is_size};
      if (range.high > 8 &&
          (!best || std::pair(scale.is_size, range.high) > std::pair(best->is_size, best->range.high)))
        best = scale;
    }
    return best;
  }

  [[nodiscard]] Style style_at(std::int64_t size) const {
    const std::int64_t reach = size - range.low;
    return is_size ? Style{.cases = Fill::low, .sizes = Fill::high, .size_reach = reach, .share_sums = false}
                   : Style{.cases = Fill::low, .values = Fill::high, .value_reach = reach};
  }

  std::string name;
  Range range;
  bool is_size;
};

std::string roughly(double seconds) {
  for (const auto& [unit, name] : {std::pair(86400.0 * 365, "years"), std::pair(86400.0, "days"),
                                   std::pair(3600.0, "hours"), std::pair(60.0, "minutes")}) {
    if (seconds > 1000 * 86400.0 * 365) return "over a thousand years";
    if (seconds >= 3 * unit) return fmt::format("about {} {}", decimal(seconds / unit, 0), name);
  }
  return fmt::format("about {} s", decimal(seconds, seconds < 10 ? 1 : 0));
}

class TimeoutStudy {
 public:
  TimeoutStudy(PreparedProblem& prepared, Program& program, const Grammar& grammar, const Test& test,
               Duration time_limit)
      : prepared_(prepared),
        program_(program),
        reference_(prepared.solution(*prepared.accepted().front())),
        grammar_(grammar),
        test_(test),
        job_(prepared.job_for(test, false)),
        limit_(program.language().allowance.cpu_limit(time_limit)),
        left_(limit_) {}

  TimeoutCause run() {
    const std::optional<Scale> scale = Scale::of(grammar_);
    std::vector<Timing> timings = scale ? climb(*scale) : std::vector<Timing>{};
    if (scale && timings.size() > 2) measure_again(timings, *scale);
    if (auto hint = scale ? growth_hint(timings, *scale) : std::nullopt) return {.hint = std::move(hint)};
    if (const std::optional<std::string> input = smallest_hang()) return confirmed_hang(*input);
    if (!scale || timings.size() < 3) return {};
    left_ += limit_;  // No hang needs confirming, so its time goes to surer timings.
    measure_again(timings, *scale);
    measure_again(timings, *scale);
    return {.hint = growth_hint(timings, *scale)};
  }

 private:
  // Its CPU time; nothing if it was stopped.
  [[nodiscard]] std::optional<Duration> time_of(Program& program, const std::string& input, Duration most) const {
    Pool::stop_if_cancelled();
    const Limits limits{most, most + 200ms, job_.rules->memory + program.language().allowance.memory,
                        job_.rules->output};
    const Outcome outcome =
        BatchRun{job_, limits, limits.memory}(program, Fd::in_memory(input), output_file(limits.output));
    return outcome.ending.stop == Stop::cpu || outcome.ending.stop == Stop::wall ? std::nullopt
                                                                                 : std::optional(outcome.used.cpu);
  }

  // From the first time limit. The second is kept for confirming a hang.
  std::optional<Duration> timed(const std::string& input, Duration most) {
    most = std::min(most, left_);
    const Duration start_up = quick_.empty() ? program_.language().allowance.time * 2 : quick_[quick_.size() / 2];
    const std::optional<Duration> time = time_of(program_, input, most + start_up);
    const Duration own = time ? std::max(*time - start_up, Duration{}) : most;
    if (time && own < clear_) quick_.insert(std::ranges::upper_bound(quick_, *time), *time);
    if (!time || own >= clear_) left_ -= own;
    return time ? std::optional(own) : std::nullopt;
  }

  [[nodiscard]] std::optional<std::string> drawn(const Style& style, std::uint64_t seed) const {
    try {
      std::string input = generate_input(grammar_, style, seed);
      return is_valid_input(prepared_, input, &test_) ? std::optional(std::move(input)) : std::nullopt;
    } catch (const InputError&) {
      return std::nullopt;
    }
  }

  // Ever larger inputs, until one takes a fair part of the limit. Returns the timings that stand clear of the noise.
  std::vector<Timing> climb(const Scale& scale) {
    std::vector<Timing> timings;
    for (std::int64_t size = scale.range.low; left_ > Duration{};) {
      const std::optional<std::string> input = drawn(scale.style_at(size), 1);
      const std::optional<Duration> time = input ? timed(*input, timings.empty() ? limit_ / 2 : limit_) : Duration{};
      if (!time && timings.empty()) stuck_on_ = input;
      if (time && input && *time < clear_) timings.clear();
      if (time && *time >= clear_) timings.push_back({static_cast<double>(size), to_seconds(*time)});
      const bool is_enough = timings.size() > 3 && timings.back().seconds > 8 * timings.front().seconds;
      if (!time || is_enough || size == scale.range.high || (timings.size() > 2 && *time > limit_ / 6)) break;
      size = scale.range.clamp(next_size(size, timings));
    }
    // The last size may have come too soon for a fit.
    for (int half = 0; half < 2 && !timings.empty() && timings.size() < 3 && timings.front().size > few_steps; ++half) {
      const auto size = static_cast<std::int64_t>(timings.front().size / 2);
      const std::optional<std::string> input = drawn(scale.style_at(size), 1);
      if (const auto time = input ? timed(*input, limit_) : std::nullopt; time && *time * 2 > clear_)
        timings.insert(timings.begin(), {static_cast<double>(size), to_seconds(*time)});
    }
    return timings;
  }

  // Noise only ever adds time, and most of all to the short runs. Some time is left for seeking a hang.
  void measure_again(std::vector<Timing>& timings, const Scale& scale) {
    for (std::size_t most = 1; most <= timings.size(); most += 2) {
      for (Timing& timing : std::span(timings).first(most)) {
        const std::optional<std::string> input = drawn(scale.style_at(static_cast<std::int64_t>(timing.size)), 1);
        if (!input || left_ - from_seconds(timing.seconds) < limit_ / 8) return;
        if (const auto time = timed(*input, limit_); time && *time * 2 > clear_)
          timing.seconds = std::min(timing.seconds, to_seconds(*time));
      }
    }
  }

  static Wide next_size(std::int64_t size, const std::vector<Timing>& timings) {
    // One flat step may be noise, and a leap after it would cost an exponential the whole limit.
    const bool is_flat = timings.size() > 2 && timings.back().seconds < 1.8 * timings[timings.size() - 3].seconds;
    if (size < few_steps && timings.empty()) return size + 2 + size / 32;
    if (size < few_steps) return size + (is_flat ? size / 3 : 1);
    return Wide{size} + (timings.empty() ? size / 2 : size * 2 / 5);
  }

  [[nodiscard]] std::string of_reference(const Scale& scale) const {
    std::vector<Timing> timings;
    std::optional<Duration> start_up;
    for (const std::int64_t size : {scale.range.low, scale.range.high / 8, scale.range.high / 3, scale.range.high}) {
      const std::optional<std::string> input = drawn(scale.style_at(scale.range.clamp(size)), 1);
      const std::optional<Duration> time = input ? time_of(reference_, *input, limit_) : std::nullopt;
      if (!time) return {};
      if (start_up) timings.push_back({static_cast<double>(size), std::max(to_seconds(*time - *start_up), 1e-4)});
      start_up = start_up.value_or(*time);
    }
    const std::optional<Growth> growth = timings.back().seconds > 0.01 ? Growth::fit(timings) : std::nullopt;
    const std::string time = to_string(from_seconds(timings.back().seconds) + start_up.value_or(Duration{}));
    return growth ? fmt::format("; the reference grows {}, and takes {}", growth->in_words(scale.name), time)
                  : fmt::format("; the reference takes {} there", time);
  }

  // Only if the law is enough to explain the timeout.
  [[nodiscard]] std::optional<Hint> growth_hint(const std::vector<Timing>& timings, const Scale& scale) const {
    for (const Timing& timing : timings) log_detail(fmt::format("size {}: {:.3} s", timing.size, timing.seconds));
    const std::optional<Growth> fitted = Growth::fit(timings);
    if (!fitted) return std::nullopt;
    const Growth& growth = *fitted;
    const double largest = growth.seconds_at(static_cast<double>(scale.range.high));
    const std::size_t cases = read_input(grammar_, open_data(test_.input).content()).cases.size();
    if (largest * static_cast<double>(std::max<std::size_t>(cases, 1)) < 0.7 * to_seconds(limit_)) return std::nullopt;
    return Hint{fmt::format("Its time grows {}, and would be {} {}at {} = {}{}.{}", growth.in_words(scale.name),
                            roughly(largest), cases > 1 ? "for one case " : "", scale.name, scale.range.high,
                            of_reference(scale),
                            growth.power == 1 ? " So each step is too slow, or there are too many." : "")};
  }

  std::optional<std::string> smallest_hang() {
    const Duration moment = std::max<Duration>(limit_ / 100, clear_ * 2);
    const auto hangs = [&](const std::string& input) {
      return left_ > moment && is_valid_input(prepared_, input, &test_) && !timed(input, moment);
    };
    Strings tries = small_case_inputs(grammar_, 6);
    for (std::uint64_t round = 0; round < 20; ++round)
      tries.push_back(drawn(hunting_style(static_cast<std::int64_t>(round)), round).value_or(""));
    append(tries, {stuck_on_.value_or(""), open_data(test_.input).content()});
    const auto start = std::ranges::find_if(
        tries, [&](const std::string& input) { return !read_input(grammar_, input).violation && hangs(input); });
    if (start == tries.end()) return {};
    Effort effort(300, [&] { return left_ <= moment; });
    std::string input = shrink(grammar_, *start, std::nullopt, hangs, effort).input;
    is_the_test_ = start + 1 == tries.end() && input == *start;
    return input.size() > largest_hang_shown ? std::nullopt : std::optional(std::move(input));
  }

  TimeoutCause confirmed_hang(const std::string& input) {
    const TestRun answer = try_input(prepared_, reference_, input, std::nullopt, limit_, &test_);
    if (answer.result.verdict != Verdict::AC || time_of(program_, input, limit_)) return {};
    const Feedback level =
        prepared_.problem.has_open_surroundings(test_) && !is_the_test_ ? Feedback::counterexample : Feedback::full;
    return {
        FailingInput{
            .input = input, .expected = answer.output.content(), .message = "it does not end in time", .level = level},
        Hint{"It runs out of time even on a tiny input, so size is not the cause. Look for a loop that never ends, "
             "or for long work that does not depend on the input."}};
  }

  PreparedProblem& prepared_;
  Program& program_;
  Program& reference_;
  const Grammar& grammar_;
  const Test& test_;
  const TestJob job_;
  const Duration limit_;
  Duration left_;
  const Duration clear_ = 4ms + program_.language().allowance.time / 2;  // Less than this is noise.
  std::vector<Duration> quick_;  // The runs that took no more, in order. Their median is the start-up.
  std::optional<std::string> stuck_on_;
  bool is_the_test_ = false;  // The smallest hang is the test itself.
};

}  // namespace

TimeoutCause explain_timeout(PreparedProblem& prepared, Program& program, const Test& test, Duration time_limit) {
  const Grammar* grammar = prepared.inputs.grammar();
  return grammar == nullptr ? TimeoutCause{} : TimeoutStudy(prepared, program, *grammar, test, time_limit).run();
}

}  // namespace judge
