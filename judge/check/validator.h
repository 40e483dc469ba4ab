#pragma once

#include "check/check.h"
#include "compile/program.h"

namespace judge {

enum class Convention {
  icpc,  // PROGRAM input answer feedback/ arguments < output. Exit code 42 accepts and 43 rejects.
  // PROGRAM input output answer, or as an interactor PROGRAM input report answer. 0 accepts. A checker is given the
  // arguments from --testset on. The judge itself reads those before: "points", by which quitp gives the problem's
  // points, or "out_of N", by which N is the whole.
  testlib,
};

// What the package's program at `path` wrote, with its file called by its own name and not the one it was compiled as.
std::string with_tool_name(std::string_view errors, const fs::path& path);

// A package's own output validator, at work on one test. Its feedback folder lasts from pass to pass.
class Validation {
 public:
  Validation(Program& validator, Convention convention, const Limits& limits, Strings arguments, const Fd& answer,
             fs::path path = "validator");

  Check check(const Fd& input, const Fd& output);

  // For an interactive run: the job that starts the validator, and then what its outcome means.
  Job begin(const Fd& input) { return job_for(input, true); }
  Check conclude(const Outcome& outcome);
  [[nodiscard]] Box& box() const { return runner_.box(); }
  // What a testlib interactor wrote for the checker.
  [[nodiscard]] std::string report() const { return runner_.written("test.out").value_or(""); }

 private:
  Job job_for(const Fd& input, bool is_interactor);
  void place(const char* name, const Fd& content) const;
  [[nodiscard]] std::optional<std::string> feedback(const char* name) const;
  [[nodiscard]] Verdict verdict_for(const Ending& ending) const;

  Program& validator_;
  Convention convention_;
  Limits limits_;
  Strings arguments_;
  fs::path path_;
  Program::Runner runner_;
};

}  // namespace judge
