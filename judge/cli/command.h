#pragma once

#include <variant>

#include "judging/engine.h"
#include "problem/problem.h"
#include "report/console.h"
#include "report/findings.h"

namespace judge {

enum class Exit { well = 0, failed = 1, unusable = 2, fault = 3 };

// Every value that a command line can give. Each command names the ones that it takes.
struct Arguments {
  std::string subject;
  std::string second;
  Strings paths;
  std::string out;
  Strings tests;
  std::string input;
  std::string save;
  std::string from;
  std::string to;
  std::string junit;
  std::string shard;
  Strings sbatch_arguments;
  Strings time_limits;
  std::string isolation;
  std::string jobs;
  std::string slurm;
  std::string seconds;
  std::string seed;
  bool json = false;
  bool fresh = false;
  bool verbose = false;
  bool quiet = false;
  bool no_shrink = false;
  bool strict = false;
  bool check = false;
  bool save_all = false;
  bool clear = false;
  bool with_validators = false;

  [[nodiscard]] EngineOptions engine_options() const;
  // Prints text for people, unless --json has standard output or -q wants none.
  void say(std::string_view text) const;
  [[nodiscard]] std::vector<fs::path> problem_paths() const;
};

struct Option {
  std::string names;  // "PROBLEM", "--out" or "-j,--jobs".
  std::string value;  // What follows a flag, such as "DIR".
  std::string help;
  std::variant<bool Arguments::*, std::string Arguments::*, Strings Arguments::*> field;
  bool required = false;
  Strings choices;

  [[nodiscard]] bool is_flag() const { return names.starts_with('-'); }
};

// The parser, the help, the man page and the completions are all drawn from these.
struct Subcommand {
  std::string name;
  std::string summary;
  std::string example;
  std::vector<Option> options;
  Exit (*run)(const Arguments&);
};

const std::vector<Subcommand>& subcommands();
// `own`, then the flags of every command that reports, and of every command that runs programs.
std::vector<Option> reporting(std::vector<Option> own);
std::vector<Option> running(std::vector<Option> own);

Subcommand run_command();
Subcommand grade_command();
Subcommand merge_command();
Subcommand verify_command();
Subcommand generate_command();
Subcommand validate_command();
Subcommand stress_command();
Subcommand mutate_command();
Subcommand new_command();
Subcommand export_command();
Subcommand doctor_command();
Subcommand cache_command();
Subcommand autograde_command();
Subcommand manual_command();

// Loads a problem that is about to be judged, and names whatever in it is not acted on.
Problem load_for_judging(const fs::path& path);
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
