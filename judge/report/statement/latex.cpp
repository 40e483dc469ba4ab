#include "report/statement/latex.h"

#include "base/store/resources.h"
#include "base/text/encoding.h"
#include "base/text/unicode.h"
#include "problem/programs.h"
#include "report/markdown.h"
#include "sandbox/box.h"

namespace judge {
namespace {

// What the tool prints, in a folder that holds `files`.
std::string converted(Sandbox& sandbox, Command command, const char* package, const fs::path& subject,
                      std::vector<NamedFile> files) {
  const fs::path tool = fs::path("/usr/bin") / command.front();
  if (!fs::exists(tool))
    throw Fault("{} needs {}, which is not installed; to install it: sudo apt install {}", subject.string(),
                command.front(), package);
  command.front() = tool;
  View view{
      .readable = system_folders(), .author = Author::setter, .memory = mebibytes(2048), .data = std::move(files)};
  append(view.readable, {"/usr/share/pandoc", "/usr/share/poppler", "/usr/share/fonts", "/etc/fonts"});
  const Fd output = Fd::in_memory();
  const Outcome outcome =
      Box(sandbox, view).run({.command = command, .limits = {30s, 60s, view.memory, mebibytes(32)}, .output = &output});
  if (!outcome.ending.clean())
    throw InputError(
        subject, {"{} {}: {}", tool.filename().string(), describe(outcome.ending), clipped(trim(outcome.errors), 400)});
  return output.content();
}

std::string from_polygon(std::string text) {
  text = without_spans(without_spans(text, "\\begin{problem}", "\n"), "\\begin{example}", "\\end{example}");
  const std::pair<const char*, const char*> marks[] = {{"\\end{problem}", ""},
                                                       {"\\Examples\n", ""},
                                                       {"\\Example\n", ""},
                                                       {"\\InputFile\n", "\\section*{Input}\n"},
                                                       {"\\OutputFile\n", "\\section*{Output}\n"},
                                                       {"\\Interaction\n", "\\section*{Interaction}\n"},
                                                       {"\\Scoring\n", "\\section*{Scoring}\n"},
                                                       {"\\Notes\n", "\\section*{Notes}\n"},
                                                       {"\\Note\n", "\\section*{Note}\n"},
                                                       {"\\t{", "\\texttt{"},
                                                       {"\\bf{", "\\textbf{"},
                                                       {"\\it{", "\\textit{"}};
  for (const auto& [theirs, plain] : marks) text = replace_all(text, theirs, plain);
  // Its quotation marks, outside mathematics.
  Strings pieces;
  for (const std::string_view piece : split(text, '$'))
    pieces.emplace_back(pieces.size() % 2 == 0 ? replace_all(replace_all(piece, "<<", "``"), ">>", "''") : piece);
  return join(pieces, "$");
}

}  // namespace

std::string package_latex(const Problem& problem) {
  std::string text = with_constants(read_text(problem.statement), problem);
  if (problem.format != Problem::Format::polygon) return text;
  return fmt::format("\\problemname{{{}}}\n{}", trim(markdown_latex(problem.name)), from_polygon(text));
}

std::string latex_html(Sandbox& sandbox, const Problem& problem) {
  std::string text = package_latex(problem);
  for (const auto& [name, value] : problem.constants)
    text = replace_all(text, fmt::format("\\constant{{{}}}", name), value);
  // The definitions share its first line, so that pandoc's line numbers are the statement's.
  std::vector<NamedFile> files{{"judge.tex", replace_all(resource("pages/statement.tex"), "\n", "") + text}};
  for (const fs::path& other : visible_entries(problem.statement.parent_path())) {
    if (other.extension() == ".tex" && other.filename() != "judge.tex")
      files.push_back({other.filename(), read_text(other)});
  }
  return converted(
      sandbox,
      {"pandoc", "--from=latex", "--to=html", "--mathjax", "--no-highlight", "--shift-heading-level-by=1", "judge.tex"},
      "pandoc", problem.statement, std::move(files));
}

std::string pdf_as_svg(Sandbox& sandbox, const fs::path& figure) {
  return converted(sandbox, {"pdftocairo", "-svg", "-l", "1", "figure.pdf", "-"}, "poppler-utils", figure,
                   {{"figure.pdf", read_file(figure, mebibytes(16))}});
}

}  // namespace judge
