#pragma once

#include "base/store/snapshot.h"
#include "problem/problem.h"

namespace judge {

// One of a package's programs, with the digest of what it is compiled from.
struct ToolReference {
  fs::path path;
  Digest recipe;

  // Where the package lies makes no difference, but messages name the file.
  [[nodiscard]] auto fields() const { return std::tuple(path.filename().string(), recipe); }
};

// What a problem says about every run.
struct RunRules {
  Bytes memory;
  Bytes output;
  Limits validation;
  int passes = 0;
  bool interactive = false;
  bool multi_pass = false;
  bool testlib = false;
  bool allows_writing = false;
  std::string encoding;
  std::vector<ToolReference> validators;
  StreamRules streams;
  Digest prompter;  // Of the accepted solution, which shows where the answers have their prompts.
  int processes = 1;

  [[nodiscard]] bool is_batch() const { return !interactive && !multi_pass; }
  JUDGE_FIELDS(memory, output, validation, passes, interactive, multi_pass, testlib, allows_writing, encoding,
               validators, streams, prompter, processes)
};

// All that running a test consumes, apart from the program and the time limit. A run sees the problem through this
// alone, so its digest is the key of the run's result.
struct TestJob {
  const RunRules* rules = nullptr;
  Strings arguments;
  Strings validator_arguments;
  bool keeps_output = false;
  std::vector<NamedFile> files;
  Snapshot input;
  Snapshot answer;
  std::string unit;
  double time_share = 1;
  Newer<int> exit_code;

  JUDGE_FIELDS(rules, arguments, validator_arguments, keeps_output, files, input, answer, unit, time_share, exit_code)
};

}  // namespace judge
