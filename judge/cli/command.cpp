#include "cli/command.h"

#include "base/log.h"

namespace judge {
namespace {

const Strings isolation_names{"namespaces", "landlock", "none"};

}  // namespace

const std::vector<Subcommand>& subcommands() {
  static const std::vector<Subcommand> all{
      run_command(),    grade_command(),  serve_command(),    worker_command(),   invite_command(), submit_command(),
      backup_command(), verify_command(), generate_command(), validate_command(), infer_command(),  stress_command(),
      mutate_command(), time_command(),   new_command(),      export_command(),   merge_command(),  doctor_command(),
      cache_command(),  manual_command(), autograde_command()};
  return all;
}

std::vector<Option> ReportingOptions::after(std::vector<Option> own) {
  append(own, {{"--json", "", "Print the results document, alone, on standard output", &json},
               {"-v,--verbose", "", "Say what is being done, on standard error", &verbose},
               {"-q,--quiet", "", "Print only failures and errors", &quiet}});
  return own;
}

std::vector<Option> RunningOptions::after(std::vector<Option> own) {
  append(own, {{"-j,--jobs", "N", "Run this many programs at once (default: one for each core)", &jobs},
               {"--fresh", "", "Reuse no earlier result", &fresh},
               {"--isolation", "LEVEL", "Force one kind of sandbox; none applies only the limits", &isolation, false,
                isolation_names}});
  return ReportingOptions::after(std::move(own));
}

std::vector<Option> without(const Strings& flags, std::vector<Option> options) {
  std::erase_if(options, [&](const Option& option) { return has(flags, option.names); });
  return options;
}

EngineOptions RunningOptions::engine() const {
  EngineOptions options;
  if (!jobs.empty()) options.jobs = number_flag("-j", jobs, 1U, 1024U);
  if (!isolation.empty())
    options.isolation = static_cast<Isolation>(std::ranges::find(isolation_names, isolation) - isolation_names.begin());
  return options;
}

void ReportingOptions::say(std::string_view text) const {
  if (!json && !quiet) print(text);
}

std::vector<fs::path> problems_at(const Strings& paths) {
  std::vector<fs::path> problems;
  for (const std::string& path : paths.empty() ? Strings{"."} : paths) {
    const std::vector<fs::path> found = find_problems(path);
    if (found.empty())
      throw InputError(path, "there is no problem.yaml in it or below it",
                       "give a problem's folder, or start one with `judge new`");
    append(problems, found);
  }
  return problems;
}

Problem load_for_judging(const fs::path& path) {
  Problem problem = load_problem(path);
  for (const Diagnostic& note : problem.remarks.unsupported) log_warning(note.text());
  return problem;
}

Exit exit_for(const std::vector<Finding>& findings) {
  return findings.empty() ? Exit::well
                          : static_cast<Exit>(std::ranges::max_element(findings, {}, &Finding::severity)->severity);
}

Exit exit_for(Verdict verdict) {
  if (verdict == Verdict::JE) return Exit::fault;
  return verdict == Verdict::AC ? Exit::well : Exit::failed;
}

}  // namespace judge
