#pragma once

#include "course/problem_form.h"
#include "judging/prepared_problem.h"
#include "judging/result_json.h"

namespace judge {

// What the pages need of a problem.
struct ServedProblem {
  std::string fault;                       // Why nothing can be judged on it; empty if something can.
  std::map<std::string, Digest> versions;  // By language, of all that decides a grade in it.
  Json statement;                          // For the partial template "problem".
  bool has_mathematics = false;
  std::vector<Handout> handouts;
  std::vector<EditorChoice> editor_choices;
  Strings rules;
  Strings open_tests;  // The samples, as globs.
  bool has_visible_units = false;
  const TestSettings* own_input = nullptr;  // Null if students may not try an input of their own.

  [[nodiscard]] Digest version_for(const std::string& language) const {
    return versions.contains(language) ? versions.at(language) : "";
  }
  [[nodiscard]] bool is_current(const Digest& version) const {
    return version == version_for(version.substr(0, version.rfind(':')));
  }
  [[nodiscard]] bool has_samples() const { return !open_tests.empty() || has_visible_units; }
};

// All but its versions. A statement that cannot be shown is no bar to judging, and goes to `notes`.
ServedProblem make_ready(PreparedProblem& prepared, Strings& notes);
// Each is a language's id, a colon and a hash. `shared` covers what decides a grade in every language.
std::map<std::string, Digest> versions_of(PreparedProblem& prepared, const Digest& shared);
// Throws a Fault unless the programs that check a submission compile.
void compile_tools(PreparedProblem& prepared);

}  // namespace judge
