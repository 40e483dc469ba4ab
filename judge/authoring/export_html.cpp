#include "authoring/export.h"
#include "base/encoding.h"
#include "judging/trial.h"
#include "problem/programs.h"
#include "report/html.h"
#include "report/markdown.h"

namespace judge {

std::string statement_html(Examiner& examiner) {
  const Problem& problem = examiner.problem;
  if (problem.statement.extension() != ".md" && problem.statement.extension() != ".txt") {
    throw InputError("{}: only a statement in Markdown can be rendered, and there is {}; add statement/problem.en.md",
                     problem.folder.string(),
                     problem.statement.empty() ? "none" : "only " + problem.statement.filename().string());
  }
  const Yaml& source = problem.spec["source"];
  Json view{{"title", problem.name},
            {"time", to_string(examiner.time_limit())},
            {"memory", to_string(problem.limits.memory)},
            {"samples", Json::array()},
            {"statement", markdown_html(with_constants(read_text(problem.statement), problem))},
            {"source", source.is_list() ? "" : (source.is_map() ? source["name"] : source).text_or("")}};
  for (const Test& test : problem.tests) {
    if (test.is_sample())
      view["samples"].push_back({{"number", view["samples"].size() + 1},
                                 {"input", open_data(test.input).content()},
                                 {"output", open_data(test.answer).content()}});
  }
  return render_page("statement", view);
}

Strings export_html(Examiner& examiner, const fs::path& out) {
  const std::string page = statement_html(examiner);
  publish_file(out, page);
  return contains(page, "<img ") ? Strings{"the statement's pictures are not part of the page"} : Strings{};
}

}  // namespace judge
