#include "report/markdown.h"

#include <cmark-gfm-core-extensions.h>
#include <cmark-gfm.h>
#include <fmt/core.h>

#include <cstdlib>
#include <memory>

#include "base/text/strings.h"

namespace judge {
namespace {

template <typename Render>
std::string rendered(std::string_view markdown, Render render) {
  cmark_gfm_core_extensions_ensure_registered();
  const std::unique_ptr<cmark_parser, decltype(&cmark_parser_free)> parser(cmark_parser_new(CMARK_OPT_DEFAULT),
                                                                           cmark_parser_free);
  cmark_parser_attach_syntax_extension(parser.get(), cmark_find_syntax_extension("table"));
  cmark_parser_feed(parser.get(), markdown.data(), markdown.size());
  const std::unique_ptr<cmark_node, decltype(&cmark_node_free)> document(cmark_parser_finish(parser.get()),
                                                                         cmark_node_free);
  const std::unique_ptr<char, void (*)(void*)> text(
      render(document.get(), cmark_parser_get_syntax_extensions(parser.get())), std::free);
  return text.get();
}

// pdfLaTeX has no glyph for these.
std::string with_latex_signs(std::string latex) {
  const Strings signs =
      words_of(R"(≤ \le ≥ \ge ≠ \ne − - ⁰ {}^0 ¹ {}^1 ² {}^2 ³ {}^3 ⁴ {}^4 ⁵ {}^5 ⁶ {}^6 ⁷ {}^7 ⁸ {}^8 ⁹ {}^9 ᵢ {}_i)");
  for (std::size_t i = 0; i < signs.size(); i += 2)
    latex = replace_all(latex, signs[i], "\\ensuremath{" + signs[i + 1] + "}");
  return latex;
}

}  // namespace

std::string markdown_html(std::string_view markdown) {
  return rendered(markdown, [](cmark_node* document, cmark_llist* extensions) {
    return cmark_render_html(document, CMARK_OPT_DEFAULT, extensions);
  });
}

std::string markdown_latex(std::string_view markdown) {
  const auto stand_in = [](std::size_t number) { return fmt::format("JUDGEFORMULA{}X", number); };
  Strings formulas;
  std::string text;
  while (!markdown.empty()) {
    const std::string_view mark = markdown.starts_with("$$") ? "$$" : "$";
    const std::size_t close = markdown.starts_with('$') ? markdown.find(mark, mark.size()) : std::string_view::npos;
    const bool is_formula = close != std::string_view::npos && !contains(markdown.substr(0, close), "\n\n");
    const std::string_view piece =
        markdown.substr(0, is_formula ? close + mark.size() : (markdown.starts_with('\\') ? 2 : 1));
    text += is_formula ? stand_in(formulas.size()) : piece;
    if (is_formula) formulas.emplace_back(piece);
    markdown.remove_prefix(piece.size());
  }
  std::string latex = rendered(text, [](cmark_node* document, cmark_llist* /*extensions*/) {
    return cmark_render_latex(document, CMARK_OPT_DEFAULT, 0);
  });
  for (std::size_t i = 0; i < formulas.size(); ++i) latex = replace_all(latex, stand_in(i), formulas[i]);
  return with_latex_signs(replace_all(latex, "\\subsection{", "\\section*{"));
}

}  // namespace judge
