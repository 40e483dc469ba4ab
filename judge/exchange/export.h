#pragma once

#include "assignment/assignment.h"
#include "base/formats/yaml_writer.h"
#include "judging/prepared_problem.h"

namespace judge {

// Each writes `out`, whole or not at all, and returns what the user should know about it.
Strings export_kattis(PreparedProblem& prepared, const fs::path& out);
Strings export_domjudge(PreparedProblem& prepared, const fs::path& out);
Strings export_html(Engine& engine, const Reuse& reuse, const std::vector<AssignedProblem>& problems,
                    const fs::path& out);
Strings export_pdf(Engine& engine, const Reuse& reuse, const std::vector<AssignedProblem>& problems,
                   const fs::path& out);
Strings export_student(Engine& engine, const Reuse& reuse, const Assignment& assignment, bool with_validators,
                       const fs::path& out);
Strings export_gradescope(Engine& engine, const Reuse& reuse, const Assignment& assignment, const fs::path& out);

// The same problem as a folder in the ICPC format with a judge.yaml, which is what every export starts from.
Problem as_icpc_package(Engine& engine, const Reuse& reuse, const Problem& problem);

// Copies a file, or the files below a folder, following links.
void copy_tree(const fs::path& from, const fs::path& to);
// The value of "validation" for a problem that has an output validator.
std::string validation_words(const Problem& problem);
Strings type_words(const Problem& problem);
// Its `groups` as they were written, if it has any.
void add_point_groups(YamlOut& map, const Problem& problem);
// The package's problem.yaml, with the time limit stated even if it was inferred.
YamlOut spec_with_time_limit(PreparedProblem& prepared);

}  // namespace judge
