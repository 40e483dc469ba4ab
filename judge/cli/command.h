#pragma once

#include <variant>

#include "cli/terminal.h"
#include "judging/engine.h"
#include "problem/problem.h"
#include "report/findings.h"

namespace judge {

enum class Exit { well = 0, failed = 1, unusable = 2, fault = 3 };

struct Option {
  std::string names;  // "PROBLEM", "--out" or "-j,--jobs".
  std::string value;  // What follows a flag, such as "DIR".
  std::string help;
  std::variant<bool*, std::string*, Strings*> target;
  bool required = false;
  Strings choices;

  [[nodiscard]] bool is_flag() const { return names.starts_with('-'); }
};

// The flags of every command that reports. A command's own options derive from this or from RunningOptions.
struct ReportingOptions {
  bool json = false;
  bool verbose = false;
  bool quiet = false;

  // `own`, and then these.
  std::vector<Option> after(std::vector<Option> own);
  // Prints text for people, unless --json has standard output or -q wants none.
  void say(std::string_view text) const;
};

// The flags of every command that runs programs.
struct RunningOptions : ReportingOptions {
  std::string jobs;
  std::string isolation;
  bool fresh = false;

  std::vector<Option> after(std::vector<Option> own);
  [[nodiscard]] EngineOptions engine() const;
};

// For a command to which some of those flags do not apply.
std::vector<Option> without(const Strings& flags, std::vector<Option> options);

// The parser, the help, the man page and the completions are all drawn from these.
struct Subcommand {
  std::string name;
  std::string summary;
  std::string example;
  std::vector<Option> options;
  std::function<Exit()> run;
};

// `Options` has a member for each value that the command takes, and `list()` names them.
template <typename Options>
Subcommand subcommand(std::string name, std::string summary, std::string example, Exit (*run)(const Options&)) {
  const auto own = std::make_shared<Options>();
  return {std::move(name), std::move(summary), std::move(example), own->list(), [own, run] {
            set_verbosity(own->verbose ? Verbosity::verbose : (own->quiet ? Verbosity::quiet : Verbosity::normal));
            return run(*own);
          }};
}

const std::vector<Subcommand>& subcommands();

Subcommand run_command();
Subcommand grade_command();
Subcommand merge_command();
Subcommand serve_command();
Subcommand worker_command();
Subcommand invite_command();
Subcommand submit_command();
Subcommand backup_command();
Subcommand verify_command();
Subcommand generate_command();
Subcommand validate_command();
Subcommand infer_command();
Subcommand stress_command();
Subcommand mutate_command();
Subcommand time_command();
Subcommand new_command();
Subcommand export_command();
Subcommand doctor_command();
Subcommand cache_command();
Subcommand autograde_command();
Subcommand manual_command();

// Loads a problem that is about to be judged, and names whatever in it is not acted on.
Problem load_for_judging(const fs::path& path);
// The problems at or below each path, or the current folder.
std::vector<fs::path> problems_at(const Strings& paths);
Exit exit_for(const std::vector<Finding>& findings);
Exit exit_for(Verdict verdict);

// The value of `flag`. Throws InputError unless it is a number in the range.
template <typename Number>
Number number_flag(std::string_view flag, const std::string& text, Number least, Number most) {
  const std::optional<Number> number = parse_number<Number>(text);
  if (!number || !(*number >= least && *number <= most))
    throw InputError(nowhere, {R"({} is "{}", but must be a number from {} to {})", flag, text, least, most});
  return *number;
}

}  // namespace judge
