#pragma once

#include "assignment/assignment.h"
#include "judging/prepared_problem.h"

namespace judge {

// Each writes `out`, whole or not at all, and returns what the user should know about it.
Strings export_kattis(PreparedProblem& prepared, const fs::path& out);
Strings export_domjudge(PreparedProblem& prepared, const fs::path& out);
Strings export_html(PreparedProblem& prepared, const fs::path& out);
Strings export_student(Engine& engine, const Assignment& assignment, bool with_validators, const fs::path& out);
Strings export_gradescope(Engine& engine, const Assignment& assignment, const fs::path& out);

// The statement with its limits and samples, as one page. Only for a statement in Markdown or plain text.
std::string statement_html(PreparedProblem& prepared);

// Copies a file, or the files below a folder, following links.
void copy_tree(const fs::path& from, const fs::path& to);
// The keys of `map` but for those `left_out`, as YAML.
std::string keys_except(const Yaml& map, const Strings& left_out);
// The "limits" key, with the time limit stated even if it was inferred.
std::string limits_with_time(PreparedProblem& prepared);

}  // namespace judge
