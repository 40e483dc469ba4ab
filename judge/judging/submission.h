#pragma once

#include "judging/prepared_problem.h"
#include "judging/result_cache.h"

namespace judge {

// A source, and the problem that it is for.
struct Submission {
  PreparedProblem* prepared;
  Source source;
  TestSet* own_tests = nullptr;  // In place of the problem's.

  // Throws a Fault if they are unit tests that cannot be listed.
  [[nodiscard]] TestSet& tests() const;
};

// What a submission compiles to. Nothing is compiled until it is needed. Any thread may use it.
class SubmissionProgram {
 public:
  SubmissionProgram(Engine& engine, const Submission& submitted);

  enum class Part { program, unit, visible_unit };

  const Build& build(Part part = Part::program);
  // Throws a Fault if it does not compile.
  Program& program(Part part = Part::program);
  // What is remembered of it, for one `purpose`.
  ResultCache open_cache(const Reuse& reuse, std::string_view purpose);

  const Submission& submission;
  const PreparedSource source;
  const Digest subject;  // The same for submissions that must get the same result.

 private:
  Engine& engine_;
  std::array<Lazy<const Build*>, 3> parts_;
  Memo<Build> builds_;  // By their recipes, which parts may share.
};

// The submissions that are one program on one set of tests, and so are worked on once.
struct IdenticalSubmissions {
  std::unique_ptr<SubmissionProgram> program;
  std::vector<std::size_t> places;  // In the list of submissions.
};
std::vector<IdenticalSubmissions> identical_among(Engine& engine, const std::vector<Submission>& submissions);

}  // namespace judge
