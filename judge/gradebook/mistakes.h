#pragma once

#include "judging/result.h"

namespace judge {

// What went wrong in one result, in a form that other students' results can share.
struct Mistake {
  enum class Kind { compile_error, crash, failing_input, failed_tests };

  // Nothing for AC and JE.
  static std::optional<Mistake> of(const Result& result);

  [[nodiscard]] std::string title() const;
  [[nodiscard]] Digest key() const { return key_for(problem, kind, what).substr(0, 16); }

  std::string problem;
  Kind kind{};
  std::string what;  // The cause of the crash, the input, or the tests' names.
};

}  // namespace judge
