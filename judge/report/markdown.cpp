#include "report/markdown.h"

#include <cmark-gfm-core-extensions.h>
#include <cmark-gfm.h>
#include <fmt/core.h>

#include <cstdlib>
#include <memory>

#include <map>
#include <regex>
#include <vector>
#include "base/text/strings.h"
#include "report/statement/clean_html.h"

namespace judge {
namespace {

std::vector<cmark_node*> nodes_of(cmark_node* document, cmark_node_type type) {
  const std::unique_ptr<cmark_iter, decltype(&cmark_iter_free)> walk(cmark_iter_new(document), cmark_iter_free);
  std::vector<cmark_node*> nodes;
  while (cmark_iter_next(walk.get()) != CMARK_EVENT_DONE) {
    if (cmark_node* node = cmark_iter_get_node(walk.get()); cmark_node_get_type(node) == type) nodes.push_back(node);
  }
  return nodes;
}

void replace_node(cmark_node* old, cmark_node_type type, const std::string& text) {
  cmark_node* node = cmark_node_new(type);
  type == CMARK_NODE_TEXT ? cmark_node_set_literal(node, text.c_str()) : cmark_node_set_on_enter(node, text.c_str());
  cmark_node_replace(old, node);
  cmark_node_free(old);
}

// Markdown takes vector<int>, and "a<b and c>d", for HTML.
void keep_false_tags_as_text(cmark_node* document) {
  static const std::regex tag(
      R"(</?(a|b|i|u|s|em|strong|sub|sup|br|img|span|code|tt|kbd|var|small|font|script)(\s+[-a-z]+=[^\n]*)?\s?/?>?)",
      std::regex::icase);
  for (cmark_node* node : nodes_of(document, CMARK_NODE_HTML_INLINE)) {
    const std::string text = cmark_node_get_literal(node);
    if (!text.starts_with("<!--") &&
        !std::regex_match(text.substr(0, std::min<std::size_t>(text.find('\n'), 100)), tag))
      replace_node(node, CMARK_NODE_TEXT, text);
  }
}

// Of other HTML, only the text between the tags is kept.
std::string html_as_latex(const std::string& html) {
  static const std::regex image(R"(<img [^>]{0,200}?src=["']([-\w./ ]{1,200})["'])");
  const std::map<std::string, std::string> marks{
      {"<sup>", "\\textsuperscript{"}, {"<sub>", "\\textsubscript{"}, {"</sup>", "}"}, {"</sub>", "}"}};
  if (marks.contains(html)) return marks.at(html);
  std::string latex;
  for (std::sregex_iterator match(html.begin(), html.end(), image), end; match != end; ++match)
    latex += "\\includegraphics{" + match->str(1) + "}";
  return latex;
}

// cmark-gfm writes no footnotes in LaTeX. By now it has numbered them, and put their texts last in that order.
void footnotes_into_latex(cmark_node* document) {
  Strings texts;
  std::vector<cmark_node*> definitions = nodes_of(document, CMARK_NODE_FOOTNOTE_DEFINITION);
  definitions.erase(std::unique(definitions.begin(), definitions.end()), definitions.end());  // Entered, then left.
  for (cmark_node* definition : definitions) {
    const std::unique_ptr<char, void (*)(void*)> text(cmark_render_latex(definition, CMARK_OPT_DEFAULT, 0), std::free);
    texts.emplace_back(trim(text.get()));
    cmark_node_free(definition);
  }
  std::vector<cmark_node*> references = nodes_of(document, CMARK_NODE_FOOTNOTE_REFERENCE);
  references.erase(std::unique(references.begin(), references.end()), references.end());
  for (cmark_node* reference : references) {
    const std::size_t index = parse_number<std::size_t>(cmark_node_get_literal(reference)).value_or(0) - 1;
    replace_node(reference, CMARK_NODE_CUSTOM_INLINE, index < texts.size() ? "\\footnote{" + texts[index] + "}" : "");
  }
}

template <typename Render>
std::string rendered(std::string_view markdown, Render render) {
  cmark_gfm_core_extensions_ensure_registered();
  const std::unique_ptr<cmark_parser, decltype(&cmark_parser_free)> parser(cmark_parser_new(CMARK_OPT_FOOTNOTES),
                                                                           cmark_parser_free);
  cmark_parser_attach_syntax_extension(parser.get(), cmark_find_syntax_extension("table"));
  cmark_parser_feed(parser.get(), markdown.data(), markdown.size());
  const std::unique_ptr<cmark_node, decltype(&cmark_node_free)> document(cmark_parser_finish(parser.get()),
                                                                         cmark_node_free);
  keep_false_tags_as_text(document.get());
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

// Markdown with each formula between dollar signs put aside, so that its _ and * are not taken for emphasis.
struct WithoutFormulas {
  explicit WithoutFormulas(std::string_view markdown) {
    while (!markdown.empty()) {
      const std::size_t formula = formula_length(markdown);
      const std::string_view piece = markdown.substr(0, formula > 0 ? formula : plain_length(markdown));
      text += formula > 0 ? stand_in(formulas.size()) : piece;
      if (formula > 0) formulas.emplace_back(piece);
      markdown.remove_prefix(piece.size());
    }
  }

  template <typename Form>
  [[nodiscard]] std::string restored(std::string_view made, Form form) const {
    std::string whole;
    for (std::size_t at = 0; (at = made.find(prefix)) != std::string_view::npos;) {
      const std::size_t end = std::min(made.find('X', at), made.size() - 1);
      const auto number = parse_number<std::size_t>(made.substr(at + prefix.size(), end - at - prefix.size()));
      whole.append(made.substr(0, at)).append(number && *number < formulas.size() ? form(formulas[*number]) : "");
      made.remove_prefix(end + 1);
    }
    return whole.append(made);
  }

  std::string text;
  Strings formulas;

 private:
  static constexpr std::string_view prefix = "JUDGEFORMULA";
  static constexpr std::size_t longest_formula = 4000;

  static std::string stand_in(std::size_t number) { return fmt::format("{}{}X", prefix, number); }

  // "$5 and $10" is none: as in pandoc, a closing sign has no digit after it.
  static std::size_t formula_length(std::string_view rest) {
    if (!rest.starts_with('$')) return 0;
    const std::string_view mark = rest.starts_with("$$") ? "$$" : "$";
    rest = rest.substr(0, longest_formula);
    rest = rest.substr(0, rest.find("\n\n"));
    const std::size_t close = rest.find(mark, mark.size());
    if (close == std::string_view::npos || (close + 1 < rest.size() && is_digit(rest[close + 1]))) return 0;
    const bool is_a_price = is_digit(rest[1]) && is_space(rest[close - 1]);
    return is_a_price || contains(rest.substr(0, close), "`") ? 0 : close + mark.size();
  }

  // An escaped sign, code between backticks, or one character.
  static std::size_t plain_length(std::string_view rest) {
    if (!rest.starts_with('`')) return rest.starts_with('\\') ? 2 : 1;
    const std::string_view ticks = rest.substr(0, rest.find_first_not_of('`'));
    const std::size_t close = rest.substr(0, longest_formula).find(ticks, ticks.size());
    return close == std::string_view::npos ? ticks.size() : close + ticks.size();
  }
};

}  // namespace

std::string markdown_html(std::string_view markdown) {
  const WithoutFormulas plain(markdown);
  const std::string html = rendered(plain.text, [&](cmark_node* document, cmark_llist* extensions) {
    // In indented code, a dollar sign is only that.
    for (cmark_node* node : nodes_of(document, CMARK_NODE_CODE_BLOCK))
      cmark_node_set_literal(node, plain.restored(cmark_node_get_literal(node), std::identity{}).c_str());
    return cmark_render_html(document, CMARK_OPT_UNSAFE, extensions);
  });
  return plain.restored(html, [](const std::string& formula) {
    return escaped_html(formula.starts_with("$$") ? formula : "\\(" + formula.substr(1, formula.size() - 2) + "\\)");
  });
}

std::string markdown_latex(std::string_view markdown) {
  const WithoutFormulas plain(markdown);
  const std::string latex = rendered(plain.text, [](cmark_node* document, cmark_llist* /*extensions*/) {
    for (cmark_node* node : nodes_of(document, CMARK_NODE_HTML_INLINE))
      replace_node(node, CMARK_NODE_CUSTOM_INLINE, html_as_latex(cmark_node_get_literal(node)));
    for (cmark_node* node : nodes_of(document, CMARK_NODE_HTML_BLOCK))
      replace_node(node, CMARK_NODE_CUSTOM_BLOCK, html_as_latex(cmark_node_get_literal(node)));
    footnotes_into_latex(document);
    return cmark_render_latex(document, CMARK_OPT_DEFAULT, 0);
  });
  std::string text = replace_all(plain.restored(latex, std::identity{}), "\\subsection{", "\\section*{");
  for (const char* mark : {"nextsample", "remainingsamples"})
    text = replace_all(text, fmt::format(R"(\{{\{{{}\}}\}})", mark), fmt::format("\\{}", mark));
  return with_latex_signs(text);
}

}  // namespace judge
