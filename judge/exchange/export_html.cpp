#include "base/text/encoding.h"
#include "exchange/export.h"
#include "judging/test_run.h"
#include "problem/programs.h"
#include "report/html.h"
#include "report/markdown.h"

namespace judge {
namespace {

// A sample's file as the statement shows it: NAME.in.statement stands in for NAME.in.
std::optional<std::string> shown_data(const Problem& problem, const fs::path& file) {
  if (const fs::path shown = file.string() + ".statement"; !file.empty() && fs::exists(shown))
    return open_data(shown).content();
  // The data of an interactive or multi-pass problem is the validator's, and may give the solution away.
  return problem.checking.is_batch() ? std::optional(open_data(file).content()) : std::nullopt;
}

Json samples_view(const Problem& problem) {
  Json samples = Json::array();
  const fs::path folder = problem.folder / "data/sample";
  for (const fs::path& file :
       !problem.checking.is_batch() && fs::is_directory(folder) ? files_below(folder) : std::vector<fs::path>{}) {
    if (file.extension() == ".interaction")
      samples.push_back({{"number", samples.size() + 1}, {"talk", Json{{"text", open_data(folder / file).content()}}}});
  }
  for (const Test& test : problem.tests) {
    const std::optional<std::string> input = test.is_sample() ? shown_data(problem, test.input) : std::nullopt;
    if (!input) continue;
    const Json data{{"input", *input}, {"output", shown_data(problem, test.answer).value_or("")}};
    samples.push_back({{"number", samples.size() + 1}, {"data", data}});
  }
  return samples;
}

}  // namespace

std::string statement_html(PreparedProblem& prepared) {
  const Problem& problem = prepared.problem;
  if (problem.statement.extension() != ".md" && problem.statement.extension() != ".txt") {
    throw InputError(problem.folder,
                     {"only a statement in Markdown can be rendered, and there is {}",
                      problem.statement.empty() ? "none" : "only " + problem.statement.filename().string()},
                     "add statement/problem.en.md");
  }
  Json view{{"title", problem.name},
            {"time", to_string(prepared.time_limit())},
            {"memory", to_string(problem.limits.memory)},
            {"samples", samples_view(problem)},
            {"statement", markdown_html(with_constants(read_text(problem.statement), problem))},
            {"source", problem.credit}};
  return render_page("statement", view);
}

Strings export_html(PreparedProblem& prepared, const fs::path& out) {
  const std::string page = statement_html(prepared);
  publish_file(out, page);
  Strings notes;
  if (contains(page, "<img ")) notes.emplace_back("the statement's pictures are not part of the page");
  if (!prepared.problem.checking.is_batch() && samples_view(prepared.problem).empty())
    notes.emplace_back("the page has no sample, as their data is the validator's; add data/sample/NAME.interaction");
  return notes;
}

}  // namespace judge
