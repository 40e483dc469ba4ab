#include "report/statement/statement.h"

#include "base/formats/data_url.h"
#include "base/text/encoding.h"
#include "judging/test_run.h"
#include "problem/programs.h"
#include "report/html.h"
#include "report/markdown.h"
#include "report/statement/clean_html.h"
#include "report/statement/katex.h"
#include "report/statement/latex.h"

namespace judge {
namespace {

constexpr Bytes largest_statement = mebibytes(4);
constexpr Bytes largest_figure = mebibytes(16);
constexpr std::ptrdiff_t most_tags = 20'000;  // The parser's time grows with the square of their depth.

const std::map<std::string, std::string> media_types{
    {".png", "image/png"},   {".jpg", "image/jpeg"},    {".jpeg", "image/jpeg"},  {".gif", "image/gif"},
    {".webp", "image/webp"}, {".svg", "image/svg+xml"}, {".pdf", "image/svg+xml"}};

// A sample's file as the statement shows it: NAME.in.statement stands in for NAME.in.
std::optional<std::string> shown_data(const Problem& problem, const fs::path& file, const fs::path& stand_in) {
  if (!stand_in.empty()) return open_data(stand_in).content();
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
    const std::optional<std::string> input =
        test.is_sample() ? shown_data(problem, test.input, test.shown_input) : std::nullopt;
    if (!input) continue;
    const Json data{{"input", *input}, {"output", shown_data(problem, test.answer, test.shown_answer).value_or("")}};
    samples.push_back({{"number", samples.size() + 1}, {"data", data}});
  }
  return samples;
}

// Only a picture at or below the statement, so that a statement cannot draw a secret or a host's file into its page.
fs::path figure_named(const std::string& name, const Problem& problem) {
  const fs::path folder = full_path(problem.statement.parent_path());
  for (const char* extension : {"", ".png", ".jpg", ".jpeg", ".svg", ".pdf"}) {  // LaTeX leaves it out.
    fs::path path = full_path(folder / (replace_all(name, "%20", " ") + extension));
    std::error_code unusable;
    if (media_types.contains(lower_extension(path)) && is_within(path, folder) && fs::is_regular_file(path, unusable) &&
        is_within(fs::canonical(path), fs::canonical(problem.folder)))
      return path;
  }
  return {};
}

std::string source_as_html(PreparedProblem& prepared) {
  const Problem& problem = prepared.problem;
  if (problem.statement.extension() == ".tex") return latex_html(prepared.engine.sandbox, problem);
  const std::string text = with_constants(read_text(problem.statement, largest_statement), problem);
  return problem.statement.extension() == ".html" ? text : markdown_html(text);
}

// {{nextsample}} stands for one sample, and {{remainingsamples}} for the rest. Those that are placed leave `samples`.
std::string with_samples_placed(std::string_view html, Json& samples) {
  constexpr std::string_view next = "{{nextsample}}";
  constexpr std::string_view remaining = "{{remainingsamples}}";
  std::string placed;
  for (std::size_t at = 0; (at = html.find("{{")) != std::string_view::npos;) {
    const std::string_view mark = html.substr(at).starts_with(next) ? next : remaining;
    const bool is_mark = html.substr(at).starts_with(mark) && !html.substr(0, at).ends_with("<code>");
    placed += html.substr(0, is_mark ? at : at + 1);
    html.remove_prefix(at + (is_mark ? mark.size() : 1));
    if (!is_mark) continue;
    const auto end = mark == next && !samples.empty() ? samples.begin() + 1 : samples.end();
    const bool is_a_paragraph = placed.ends_with("<p>") && html.starts_with("</p>");
    if (is_a_paragraph) {
      placed.resize(placed.size() - 3);
      html.remove_prefix(4);
    }
    placed += render_page("samples", {{"samples", Json::array_t(samples.begin(), end)}});
    samples.erase(samples.begin(), end);
  }
  return placed.append(html);
}

}  // namespace

bool can_render_statement(const Problem& problem) {
  return has(Strings{".md", ".txt", ".html", ".tex"}, problem.statement.extension().string());
}

std::string statement_without_comments(const Problem& problem) {
  if (!can_render_statement(problem)) return read_file(problem.statement);
  std::string text = read_text(problem.statement);
  if (problem.statement.extension() != ".tex") return without_spans(text, "<!--", "-->");
  std::string kept;
  for (const std::string_view line : lines_of(text)) {
    std::size_t end = 0;
    while (end < line.size() && line[end] != '%') end += line[end] == '\\' ? 2 : 1;
    kept.append(line.substr(0, end + 1)).append("\n");
  }
  return without_spans(without_spans(kept, "\\iffalse", "\\fi"), "\\begin{comment}", "\\end{comment}");
}

Json limits_and_samples(PreparedProblem& prepared) {
  const Problem& problem = prepared.problem;
  return {{"title", problem.name},
          {"time", to_string(prepared.time_limit())},
          {"memory", to_string(problem.limits.memory)},
          {"input_file", problem.streams.input_file},
          {"output_file", problem.streams.output_file},
          {"samples", samples_view(problem)},
          {"source", problem.credit}};
}

RenderedStatement render_statement(PreparedProblem& prepared, const FileFinder& find_attachment) {
  const Problem& problem = prepared.problem;
  if (!can_render_statement(problem)) {
    throw InputError(problem.folder,
                     {"a statement in Markdown, HTML or LaTeX is needed, and there is {}",
                      problem.statement.empty() ? "none" : "only " + problem.statement.filename().string()},
                     "add statement/problem.en.md");
  }
  RenderedStatement statement;
  const std::string html = source_as_html(prepared);
  if (std::ranges::count(html, '<') > most_tags)
    throw InputError(problem.statement, {"it has more than {} tags", most_tags}, "shorten it");
  const CleanHtml body = clean_html(
      html,
      [&](const std::string& name) -> std::optional<std::string> {
        const fs::path path = figure_named(name, problem);
        if (path.empty()) {
          statement.notes.push_back(
              fmt::format("{}: the figure {} is left out, as it is no picture in the statement's folder",
                          problem.statement.string(), name));
          return std::nullopt;
        }
        statement.figures.insert(path);
        return data_url(media_types.at(lower_extension(path)), lower_extension(path) == ".pdf"
                                                                   ? pdf_as_svg(prepared.engine.sandbox, path)
                                                                   : read_file(path, largest_figure));
      },
      find_attachment);
  if (problem.statement.extension() == ".tex" && contains(read_text(problem.statement), "\\begin{tikzpicture}"))
    statement.notes.push_back(problem.statement.string() + ": a drawing in TikZ is left out; save it as a picture");
  statement.view = limits_and_samples(prepared);
  if (!problem.checking.is_batch() && statement.view["samples"].empty() && !body.has_samples)
    statement.notes.emplace_back(
        "the page has no sample, as their data is the validator's; add data/sample/NAME.interaction");
  statement.has_mathematics = has_mathematics(body.text);
  if (body.has_samples) statement.view["samples"] = Json::array();
  statement.view["statement"] = with_samples_placed(body.text, statement.view["samples"]);
  return statement;
}

std::string statements_page(const std::vector<RenderedStatement>& statements) {
  Json views = Json::array();
  for (const RenderedStatement& statement : statements) views.push_back(statement.view);
  const Digest nonce = digest_of(dump(views));  // No statement can hold its own digest.
  std::string page = render_page(
      "statement",
      {{"title", views.size() == 1 ? views[0].at("title") : "Problems"}, {"nonce", nonce}, {"problems", views}});
  if (std::ranges::any_of(statements, &RenderedStatement::has_mathematics))
    page += fmt::format("<style>{}</style>\n<script nonce=\"{}\">{}</script>\n", katex_style(), nonce, katex_script());
  return page;
}

}  // namespace judge
