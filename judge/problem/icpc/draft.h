#pragma once

// The reader of the ICPC problem package format, in its legacy version and in 2025-09.

#include "problem/problem.h"

namespace judge {

// A package's problem.yaml.
struct IcpcSpec {
  static IcpcSpec load(const fs::path& folder);

  Yaml spec;
  bool legacy = true;
};

// A problem while it is being read.
struct IcpcDraft : Problem, IcpcSpec {
  Yaml validator_flags;  // Those of problem.yaml, which every group has before its own.
  bool is_scored = false;
  std::map<std::string, double> time_shares;  // By group.
  bool legacy_groups = true;  // Its test groups follow the legacy rules, as those of some drafts of 2025-09 do too.
};

// The steps, in order. judge.yaml is read after the first.
void read_spec(IcpcDraft& problem);       // problem.yaml and DOMjudge's files
void find_programs(IcpcDraft& problem);   // validators and the grader
void read_test_data(IcpcDraft& problem);  // data/
void read_examples(IcpcDraft& problem);   // submissions/

// A key that looks like a slip for a known one is an error. Any other unknown key is a departure.
void check_keys(const Yaml& map, const Strings& known, const Strings& of_other_version, Problem& problem);

}  // namespace judge
