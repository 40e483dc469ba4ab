#pragma once

#include <atomic>
#include "judging/submission.h"
#include "judging/unit_test_run.h"

namespace judge {

// The judging of one program on one problem. It compiles and runs only what the result cache cannot answer.
class SubmissionRun {
 public:
  SubmissionRun(Pool& pool, SubmissionProgram& program, const Request& request);

  // Null if there is nothing to compile, or if it has been judged before and may well need no compiling.
  [[nodiscard]] const Recipe* recipe_to_compile() const {
    return recipe_ && !is_judged_whole() && !cache_.exists() ? &*recipe_ : nullptr;
  }
  Result decide(const std::function<void(const TestResult&)>& on_test);

 private:
  [[nodiscard]] bool is_judged_whole() const { return program_.source.way != PreparedSource::Way::test_by_test; }
  void judge_whole(Result& result);
  bool compile(Result& result);
  void run_tests(Result& result, const std::function<void(const TestResult&)>& on_test);
  TestResult run_test(std::size_t index);
  TestResult run_program(const TestJob& job);
  std::optional<TestResult> stored_result(std::size_t index);
  void describe_failure(std::size_t index, TestResult& tried, Result& result) const;
  [[nodiscard]] Digest key_of(std::size_t test) const { return key_for(tests_->digest(test), time_limit_); }

  Pool& pool_;
  SubmissionProgram& program_;
  const Request& request_;
  PreparedProblem& prepared_;
  const Problem& problem_;
  TestSet* tests_ = nullptr;  // Set by `decide`, as listing unit tests can fail.
  const std::optional<Recipe>& recipe_;
  Duration time_limit_;
  UnitTestRun units_;
  ResultCache cache_;
  std::string program_error_;  // With both kinds of test, one part may compile and the other not.
  std::string unit_error_;
  std::atomic<Bytes> smallest_timeout_{Bytes{INT64_MAX}};  // Of the inputs.
};

}  // namespace judge
