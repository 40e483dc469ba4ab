#include "judging/unit_run.h"

#include <random>

#include "base/text/unicode.h"

namespace judge {
namespace {

constexpr std::size_t longest_assertion = 1500;

void take_entry(std::string_view entry, UnitReport& report) {
  const std::string_view line = first_line(entry);
  const std::string_view what = line.substr(0, line.find(' '));
  const std::string id(trim(line.substr(what.size())));
  if (what == "test") report.tests.push_back(id);
  if (what == "passed") report.passed.push_back(id);
  if (what == "skipped") report.skipped.push_back(id);
  report.is_done |= what == "done";
  if ((what != "failed" && what != "crashed") || std::exchange(report.has_failed, true)) return;
  report.has_crashed = what == "crashed";
  report.failure = trim(entry.substr(line.size()));
}

}  // namespace

UnitReport UnitRun::operator()(Program& program) const {
  std::random_device device;
  const std::string word = key_for(device(), device(), device(), device());
  Strings lines{word, id, std::string(suite.framework->id)};
  append(lines, suite.targets);
  const Fd order = sealed_input(join(lines, "\n") + "\n");
  const Fd output = output_file(limits.output);
  const Program::Runner runner(program, box_memory, {.writes = rules.allows_writing, .processes = rules.processes});
  UnitReport report{
      runner.box().run(runner.prepare({.limits = limits, .input = &order, .output = &output}, rules.memory), alone)};

  const std::string said = program.tidy(output.content());
  const std::string mark = word + " ";
  for (std::size_t at = said.find(mark); at != std::string::npos;) {
    const std::size_t start = at + mark.size();
    at = said.find(mark, start);
    take_entry(std::string_view(said).substr(start, at - start), report);
  }
  report.failure = clipped(report.failure.substr(report.failure.starts_with("./") ? 2 : 0), longest_assertion);
  return report;
}

}  // namespace judge
