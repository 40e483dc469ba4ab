#pragma once

#include <span>
#include <vector>

#include "base/os/memo.h"
#include "judging/test_job.h"
#include "problem/problem.h"

namespace judge {

class PreparedProblem;

// Tests, each held as it was when it was first asked for. Any thread may use it.
class TestSet {
 public:
  TestSet(PreparedProblem& prepared, std::span<const Test> tests)
      : all(tests), prepared_(prepared), jobs_(tests.size()), digests_(tests.size()) {}

  const TestJob& job(std::size_t index);
  const Digest& digest(std::size_t index);

  // For each of the problem's `groups`, the tests that it holds. Throws InputError if one holds none, or if a test is
  // not valid, so that it cannot be held against bounds.
  const std::vector<std::vector<std::size_t>>& members();

  const std::span<const Test> all;

 private:
  bool is_in(const PointGroup& group, std::size_t index);

  PreparedProblem& prepared_;
  std::vector<Lazy<TestJob>> jobs_;
  std::vector<Lazy<Digest>> digests_;
  Lazy<std::vector<std::vector<std::size_t>>> members_;
};

// Whether a glob picks the test, by its whole name or its last part.
bool picks(std::string_view glob, const Test& test);

// The tests that `globs` pick; all, if there are none. Throws InputError if one picks nothing.
std::vector<std::size_t> picked_tests(const std::string& problem, std::span<const Test> tests, const Strings& globs);

}  // namespace judge
