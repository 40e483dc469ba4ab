#include "judging/run_verdict.h"

namespace judge {
namespace {

constexpr double full_overrun = 1.5;
constexpr double brief_overrun = 1.05;
constexpr double near_share = 0.7;

}  // namespace

RunLimits::RunLimits(Duration time, Bytes memory, Bytes output, const Allowance& allowance, Overrun overrun)

    : judged{allowance.cpu_limit(time), allowance.cpu_limit(time) * 2 + 1s, memory + allowance.memory, output},
      enforced(judged) {
  enforced.cpu = scaled(judged.cpu, overrun == Overrun::full ? full_overrun : brief_overrun);
}

// Limits come first: a program that was stopped for passing one also looks like a crash.
RunVerdict run_verdict(const RunLimits& limits, const Outcome& outcome, const MemorySigns& signs) {
  const Limits& limit = limits.judged;
  const Usage& used = outcome.used;
  const Stop stop = outcome.ending.stop;
  const auto complains = [&](const std::string& sign) { return contains(outcome.errors, sign); };
  const bool failed = !outcome.ending.clean();
  if (stop == Stop::starved)
    return {Verdict::JE, "the machine was too busy to run it; try again with less else running"};
  if (used.memory > limit.memory || stop == Stop::memory)
    return {Verdict::MLE, fmt::format("used more than the {} of memory allowed", to_string(limit.memory))};
  if (stop == Stop::huge_request)
    return {Verdict::MLE,
            fmt::format("asked for far more than the {} of memory allowed, at once", to_string(limit.memory))};
  if (signs.static_data > largest_request(limit.memory))
    return {Verdict::MLE, fmt::format("has {} of static data, far more than the {} allowed",
                                      to_string(signs.static_data), to_string(limit.memory))};
  if (failed && stop == Stop::none && std::ranges::any_of(signs.complaints, complains))
    return {Verdict::MLE, "ran out of memory for its heap or stack"};
  if (used.output > limit.output || stop == Stop::output)
    return {Verdict::OLE, fmt::format("wrote more than the {} of output allowed", to_string(limit.output))};
  if (used.cpu > limit.cpu || stop == Stop::cpu)
    return {Verdict::TLE, fmt::format("used more than the {} of CPU time allowed", to_string(limit.cpu))};
  if (stop == Stop::wall) {
    return {Verdict::TLE, fmt::format("was asleep or blocked: stopped after {} of wall time, with {} of CPU time used",
                                      to_string(limit.wall), to_string(used.cpu))};
  }
  if (!failed) return {};
  std::string refusal = outcome.refused.empty() ? "" : "; the sandbox refused " + outcome.refused;
  if (contains(", " + outcome.refused + ",", ", fork,") && !outcome.level_limited)
    refusal += R"( (a problem allows it with "processes" in judge.yaml))";
  return {Verdict::RTE, describe(outcome.ending) + refusal};
}

// An exception that is not caught ends Python and Java with code 1, but it is a crash all the same.
RunVerdict run_verdict(const RunLimits& limits, const Outcome& outcome, const MemorySigns& signs, int exit_code) {
  RunVerdict plain = run_verdict(limits, outcome, signs);
  const bool threw = contains(outcome.errors, "Traceback (most recent call last):") ||
                     contains(outcome.errors, "Exception in thread \"main\"");
  const bool has_exited = outcome.ending.stop == Stop::none && outcome.ending.signal == 0 && !threw;
  if (exit_code == 0 || !has_exited || (plain.verdict != Verdict::AC && plain.verdict != Verdict::RTE)) return plain;
  if (outcome.ending.exit_code == exit_code) return {};
  return {Verdict::WA, fmt::format("{}, but {} is expected", describe(outcome.ending), exit_code)};
}

bool needs_quiet_rerun(const RunLimits& limits, const Outcome& outcome) {
  const Stop stop = outcome.ending.stop;
  if (stop == Stop::wall) return outcome.used.waited > limits.judged.wall / 10;
  return stop == Stop::starved || (stop == Stop::none && outcome.used.cpu > limits.judged.cpu);
}

bool is_near_limit(const RunLimits& limits, const Outcome& outcome) {
  if (outcome.ending.stop != Stop::none) return false;
  return outcome.used.cpu > scaled(limits.judged.cpu, near_share) ||
         outcome.used.wall > scaled(limits.judged.wall, near_share);
}

}  // namespace judge
