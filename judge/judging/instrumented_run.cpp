#include "judging/instrumented_run.h"

#include "base/text/unicode.h"
#include "judging/batch_run.h"

namespace judge {

Outcome run_instrumented(PreparedProblem& prepared, Program& program, const Test& like, const Fd& input,
                         Duration time_limit) {
  constexpr Bytes address_space = mebibytes(1LL << 26);  // ASan reserves terabytes that it never touches.
  const ProblemLimits& stated = prepared.problem.limits;
  const Duration time = program.language().allowance.cpu_limit(time_limit * 5 + 2s);
  const Limits limits{time, time * 2, stated.memory * 3 + mebibytes(512), stated.output};
  if (like.unit.empty())
    return BatchRun{prepared.job_for(like, false), limits, address_space}(program, input, output_file(limits.output));
  PreparedSuite& suite = *prepared.suite_for(program.language());
  SuiteRun run = suite_run(suite.suite, prepared.rules(), limits);
  run.mode = SuiteRun::Mode::only;
  run.keys = {suite.listed(like.unit).key};
  run.box_memory = address_space;
  return run(program).outcome;
}

std::optional<SourceLine> SourceLine::at(std::string_view file, std::string_view line,
                                         const std::vector<NamedFile>& files) {
  const auto number = parse_number<std::size_t>(line.substr(0, line.find_first_not_of("0123456789")));
  for (const NamedFile& own : files) {
    if (!number || fs::path(own.name).filename() != fs::path(file).filename()) continue;
    const std::vector<std::string_view> code = lines_of(own.content);
    if (*number >= 1 && *number <= code.size())
      return SourceLine{{own.name, *number}, clipped(trim(code[*number - 1]), 100)};
  }
  return std::nullopt;
}

}  // namespace judge
