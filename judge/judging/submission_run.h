#pragma once

#include "judging/judging.h"
#include "judging/result_cache.h"

namespace judge {

// The judging of one program on one problem. It compiles and runs only what the result cache cannot answer.
class SubmissionRun {
 public:
  SubmissionRun(const Submission& submission, const JudgingOptions& options);

  [[nodiscard]] const Digest& subject() const { return subject_; }
  // Null if there is nothing to compile, or if it has been judged before and may well need no compiling.
  [[nodiscard]] const Recipe* recipe_to_compile() const { return recipe_ && !cache_.exists() ? &*recipe_ : nullptr; }
  Result decide();

 private:
  void run_tests(const Recipe& recipe, Result& result);
  TestResult run_test(const Recipe& recipe, std::size_t index);
  std::optional<TestResult> stored_result(const Recipe& recipe, std::size_t index);
  const Build& build(const Recipe& recipe);
  Program& program(const Recipe& recipe);
  [[nodiscard]] Digest key_of(std::size_t test) const;

  // In explanation.cpp.
  void describe_first_failure(Result& result) const;
  [[nodiscard]] std::optional<std::size_t> test_to_explain(const Result& result) const;
  void explain(const Recipe& recipe, Result& result);
  void find_counterexample(const Recipe& recipe, std::size_t index, Result& result);

  PreparedProblem& prepared_;
  const Problem& problem_;
  const Source& source_;
  const JudgingOptions& options_;
  Duration time_limit_;
  std::string refusal_;
  std::optional<Recipe> recipe_;
  Digest subject_;
  ResultCache cache_;
  Lazy<Build> build_;
  std::vector<std::size_t> tests_run_;  // The index in the problem of each test in the result.
};

}  // namespace judge
