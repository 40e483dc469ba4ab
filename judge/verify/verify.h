#pragma once

#include "judging/prepared_problem.h"
#include "report/findings.h"

namespace judge {

struct Verification {
  Checklist list;
  Strings tests;
  std::vector<Result> results;  // Each named by its path under submissions/.
  std::string timing;           // The limit, and how the solutions stand to it.

  void warn(const std::string& check, const fs::path& file, const std::string& message) {
    list.findings.push_back({Finding::Severity::warning, check, {file, message}});
  }
  void fail(const std::string& check, const fs::path& file, const std::string& message) {
    list.findings.push_back({Finding::Severity::failure, check, {file, message}});
  }
};

// A problem that cannot be loaded or judged is a finding too, so that the next one still gets its turn.
Verification verify_problem(Engine& engine, const fs::path& path, const Request& request);
std::string verification_text(const Verification& verification, const Palette& palette);

// The checks, each in its own file.
void verify_inputs(Engine& engine, PreparedProblem& prepared, Verification& verification);
void verify_answers(Engine& engine, PreparedProblem& prepared, Verification& verification);
void verify_units(PreparedProblem& prepared, Verification& verification);
void verify_points(PreparedProblem& prepared, Verification& verification);
void verify_examples(Engine& engine, PreparedProblem& prepared, const Request& request, Verification& verification);

// Why the result breaks the rule; empty if it keeps it.
std::string breach_of(const Expectation& rule, const Result& result);

}  // namespace judge
