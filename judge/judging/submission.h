#pragma once

#include "judging/prepared_problem.h"
#include "judging/result_cache.h"

namespace judge {

// A source, and the problem that it is for.
struct Submission {
  PreparedProblem* prepared;
  Source source;
  TestSet* own_tests = nullptr;  // In place of the problem's.

  [[nodiscard]] TestSet& tests() const { return own_tests != nullptr ? *own_tests : prepared->tests; }
};

// What a submission compiles to. Nothing is compiled until it is needed. Any thread may use it.
class SubmissionProgram {
 public:
  SubmissionProgram(Engine& engine, const Submission& submitted);

  const Build& build();
  // Throws a Fault if it does not compile.
  Program& program();
  // What is remembered of it, for one `purpose`.
  ResultCache open_cache(const Reuse& reuse, std::string_view purpose);

  const Submission& submission;
  const PreparedSource source;
  const Digest subject;  // The same for submissions that must get the same result.

 private:
  Engine& engine_;
  Lazy<Build> build_;
};

// The submissions that are one program on one set of tests, and so are worked on once.
struct Twins {
  std::unique_ptr<SubmissionProgram> program;
  std::vector<std::size_t> places;  // In the list of submissions.
};
std::vector<Twins> twins_among(Engine& engine, const std::vector<Submission>& submissions);

}  // namespace judge
