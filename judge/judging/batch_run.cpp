#include "judging/batch_run.h"

namespace judge {

Outcome BatchRun::operator()(Program& program, const Fd& input, const Fd& output) const {
  const RunRules& rules = *job.rules;
  const StreamRules& streams = rules.streams;
  const bool types_input = console != Console::none;
  const bool uses_files = !job.files.empty() || !streams.input_file.empty() || !streams.output_file.empty();
  Surroundings around{job.files, rules.allows_writing, console, rules.processes, uses_files};
  if (!streams.input_file.empty()) {
    std::erase_if(around.files, [&](const NamedFile& file) { return file.name == streams.input_file; });
    around.files.push_back({streams.input_file, input.content()});
  }
  const Program::Runner runner(program, box_memory, around);
  const Fd sealed = streams.input_file.empty() ? sealed_input(input) : sealed_input("");
  const Job run{.command = job.arguments,
                .limits = limits,
                .input = &sealed,
                .output = &output,
                .environment = types_input ? program.language().unbuffered : Strings{},
                .types_input = types_input,
                .output_file = streams.output_file};
  Outcome outcome = runner.box().run(runner.prepare(run, rules.memory), alone);
  if (uses_files) outcome.errors = runner.tidy(outcome.errors);
  return outcome;
}

}  // namespace judge
