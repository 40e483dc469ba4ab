#pragma once

#include "problem/problem.h"

namespace judge {

// The steps of load_problem, in order.
void read_spec(Problem& problem);        // problem.yaml and DOMjudge's files
void read_judge_file(Problem& problem);  // judge.yaml
void find_programs(Problem& problem);    // validators and the grader
void read_test_data(Problem& problem);   // data/
void read_examples(Problem& problem);    // submissions/

// A key that looks like a slip for a known one is an error. Any other unknown key is a departure.
void check_keys(const Yaml& map, const Strings& known, const Strings& of_other_version, Problem& problem);

// The entries of `folder`, without hidden ones.
std::vector<fs::path> visible_entries(const fs::path& folder);

}  // namespace judge
