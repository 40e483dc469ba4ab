#pragma once

#include "judging/prepared_problem.h"
#include "judging/run_verdict.h"

namespace judge {

// One program on one input.
struct TestRun {
  TestResult result;
  Fd output;  // Of an interactive run, only what a testlib interactor reports.
};

// The result has no name.
TestRun try_job(PreparedProblem& prepared, Program& program, const TestJob& job, Duration time_limit,
                Overrun overrun = Overrun::full);
TestRun try_test(PreparedProblem& prepared, Program& program, const Test& test, Duration time_limit);
// With no `answer`, the output is not checked.
TestRun try_input(PreparedProblem& prepared, Program& program, std::string_view input,
                  std::optional<std::string_view> answer, Duration time_limit, const Test* like = nullptr);

// A data file as programs get it: with plain line feeds. An empty path gives an empty file.
Fd open_data(const fs::path& path);
std::vector<NamedFile> files_of(const Test& test);

// The CPU time without the language's allowance: the figure to hold against the problem's limit.
inline Duration own_time(const TestResult& test, const Allowance& allowance) {
  return scaled(std::max(test.cpu - allowance.time, Duration{}), 1 / allowance.time_factor);
}

}  // namespace judge
