#pragma once

#include <set>

#include "judging/prepared_problem.h"
#include "judging/result_json.h"
#include "report/statement/clean_html.h"

namespace judge {

// A statement with its limits and samples.
struct RenderedStatement {
  Json view;                   // For the partial template "problem".
  std::set<fs::path> figures;  // The files that it shows.
  Strings notes;               // What the author should know.
  bool has_mathematics = false;
};

// Whether it is in Markdown, HTML, LaTeX or plain text.
bool can_render_statement(const Problem& problem);
// Its source, without what its author has commented out.
std::string statement_without_comments(const Problem& problem);
// The view of a problem without its text.
Json limits_and_samples(PreparedProblem& prepared);
// Throws InputError if it cannot be rendered, and a Fault if a converter is missing.
RenderedStatement render_statement(PreparedProblem& prepared, const FileFinder& find_attachment = {});

// One page that needs no other file. When it is printed, each statement starts a sheet.
std::string statements_page(const std::vector<RenderedStatement>& statements);

}  // namespace judge
