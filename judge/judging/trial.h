#pragma once

#include "judging/examiner.h"

namespace judge {

// One program on one input.
struct Trial {
  TestResult result;
  Fd output;  // Not for an interactive run.
};

// The result has no name.
Trial try_job(Examiner& examiner, Program& program, const TestJob& job, Duration time_limit);
Trial try_test(Examiner& examiner, Program& program, const Test& test, Duration time_limit);
// With no `answer`, the output is not checked.
Trial try_input(Examiner& examiner, Program& program, std::string_view input, std::optional<std::string_view> answer,
                Duration time_limit, const Test* like = nullptr);

// What the problem's validators, or else the default comparison, make of an output.
Check check_output(Examiner& examiner, const TestSettings& settings, const Fd& input, const Fd& answer,
                   const Fd& output);

// A data file as programs get it: with plain line feeds. An empty path gives an empty file.
Fd open_data(const fs::path& path);
std::vector<NamedFile> files_of(const Test& test);

// The CPU time without the language's allowance: the figure to hold against the problem's limit.
inline Duration own_time(const TestResult& test, const Allowance& allowance) {
  return scaled(std::max(test.cpu - allowance.time, Duration{}), 1 / allowance.time_factor);
}

}  // namespace judge
