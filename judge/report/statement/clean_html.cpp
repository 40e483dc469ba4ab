#include "report/statement/clean_html.h"

#include <fmt/core.h>
#include <gumbo.h>

#include <memory>
#include <regex>
#include <span>

#include <map>
#include "base/formats/data_url.h"
#include "base/text/strings.h"

namespace judge {
namespace {

constexpr int deepest_element = 100;

const Strings kept_elements = words_of(
    "p br hr b i u s em strong small sub sup code tt kbd var del pre blockquote center nobr span div a figure "
    "figcaption "
    "ul ol li dl dt dd table caption thead tbody tfoot tr th td h1 h2 h3 h4 h5 h6 "
    "math mi mn mo mrow mfrac msqrt mroot msub msup msubsup munder mover munderover mtext mtable mtr mtd");
// These go with what they hold. Of any other element, only the tags go.
const Strings dropped_elements =
    words_of("head script style template noscript iframe object textarea select button title annotation");

std::string attribute_of(const GumboElement& element, const char* name) {
  const GumboAttribute* found = ::gumbo_get_attribute(&element.attributes, name);
  return found == nullptr ? "" : found->value;
}

std::string name_of(const GumboElement& element) {
  if (element.tag != GUMBO_TAG_UNKNOWN) return ::gumbo_normalized_tagname(element.tag);
  GumboStringPiece written = element.original_tag;
  ::gumbo_tag_from_original_text(&written);
  return lower({written.data, written.length});
}

bool is_hidden(const GumboElement& element) {
  const std::string style = replace_all(lower(attribute_of(element, "style")), " ", "");
  return ::gumbo_get_attribute(&element.attributes, "hidden") != nullptr || contains(style, "display:none") ||
         contains(style, "visibility:hidden");
}

std::string width_of(const GumboElement& image) {
  static const std::regex length(R"((?:^|;)\s?width:\s?(\d{1,4}(?:\.\d{1,6})?)(px|%|cm|mm|in|pt|em)?\s?(;|$))");
  const std::string style =
      attribute_of(image, "style").substr(0, 200) + ";width:" + attribute_of(image, "width").substr(0, 20);
  std::smatch match;
  if (!std::regex_search(style, match, length)) return {};
  if (match.str(2) == "%") return fmt::format(R"( width="{}%")", match.str(1));
  // The server's content security policy allows no style, and the attribute takes only pixels.
  static const std::map<std::string, double> pixels{{"", 1},    {"px", 1},         {"cm", 96 / 2.54}, {"mm", 96 / 25.4},
                                                    {"in", 96}, {"pt", 96.0 / 72}, {"em", 15}};
  return fmt::format(R"( width="{:.0f}")", *parse_number<double>(match.str(1)) * pixels.at(match.str(2)));
}

class HtmlCleaner {
 public:
  HtmlCleaner(std::string_view html, const FileFinder& find_figure, const FileFinder& find_attachment)
      : html_(html), find_figure_(find_figure), find_attachment_(find_attachment) {}

  void add(const GumboNode& node, int depth) {
    if (node.type == GUMBO_NODE_TEXT || node.type == GUMBO_NODE_WHITESPACE || node.type == GUMBO_NODE_CDATA) {
      clean.text += escaped_html(node.v.text.text);
      has_text_ |= node.type != GUMBO_NODE_WHITESPACE;
    }
    if (node.type == GUMBO_NODE_ELEMENT && depth < deepest_element) add_element(node.v.element, depth);
  }

  CleanHtml clean;

 private:
  void add_element(const GumboElement& element, int depth) {
    std::string name = name_of(element);
    const std::string classes = attribute_of(element, "class");
    if (has(dropped_elements, name) || (name == "h1" && !has_text_) || contains(classes, "-button") ||
        classes.starts_with("footnote-back") || is_hidden(element))
      return;
    if (name == "img") return add_image(element);
    if (name == "svg") return add_drawing(element);
    clean.has_samples |= classes.starts_with("problem-io-wrapper") || classes == "sample-tests";
    if (name == "h1") name = "h2";
    if (classes.starts_with("footnotes")) name = "div";
    const bool is_kept = has(kept_elements, name);
    if (is_kept)
      clean.text += fmt::format("<{}{}>{}", name, attributes_for(element, classes), name == "pre" ? "\n" : "");
    for (const void* child : std::span(element.children.data, element.children.length))
      add(*static_cast<const GumboNode*>(child), depth + 1);
    if (is_kept && name != "br" && name != "hr") clean.text += fmt::format("</{}>", name);
  }

  [[nodiscard]] std::string attributes_for(const GumboElement& element, const std::string& classes) const {
    static const std::map<std::string, std::string> own_classes{
        {"sampleio-wrapper", "streams"}, {"sample-header-text", "soft"}, {"center", "center"}};
    std::string text;
    for (const char* name : {"colspan", "rowspan", "start"}) {
      if (const auto number = parse_number<int>(attribute_of(element, name)))
        text += fmt::format(R"( {}="{}")", name, *number);
    }
    const std::string link = attribute_of(element, "href");
    if (element.tag == GUMBO_TAG_A && (link.starts_with("https://") || link.starts_with("http://")))
      text += fmt::format(R"( href="{}" rel="noreferrer")", escaped_html(link));
    if (const auto own = element.tag == GUMBO_TAG_A && find_attachment_ ? find_attachment_(link) : std::nullopt)
      text += fmt::format(R"( href="{}")", escaped_html(*own));
    if (classes.starts_with("footnotes")) text += R"( class="footnotes")";
    if (own_classes.contains(classes)) text += fmt::format(R"( class="{}")", own_classes.at(classes));
    return text;
  }

  void add_image(const GumboElement& image) {
    const std::string source = attribute_of(image, "src");
    const std::optional<std::string> url = source.starts_with("data:image/") ? source : find_figure_(source);
    clean.text += url ? fmt::format(R"(<img src="{}" alt="{}"{}>)", escaped_html(*url),
                                    escaped_html(attribute_of(image, "alt")), width_of(image))
                      : fmt::format(R"(<span class="soft">[The figure {} is missing.]</span>)", escaped_html(source));
  }

  // As an image, where a browser runs no script and fetches nothing.
  void add_drawing(const GumboElement& svg) {
    if (svg.original_end_tag.length == 0 || svg.end_pos.offset < svg.start_pos.offset) return;
    std::string text(
        html_.substr(svg.start_pos.offset, svg.end_pos.offset + svg.original_end_tag.length - svg.start_pos.offset));
    if (attribute_of(svg, "xmlns").empty()) text.insert(4, R"( xmlns="http://www.w3.org/2000/svg")");
    clean.text += fmt::format(R"(<img src="{}" alt="">)", data_url("image/svg+xml", text));
  }

  std::string_view html_;
  const FileFinder& find_figure_;
  const FileFinder& find_attachment_;
  bool has_text_ = false;
};

}  // namespace

std::string escaped_html(std::string_view text) {
  return replace_all(replace_all(replace_all(replace_all(text, "&", "&amp;"), "<", "&lt;"), ">", "&gt;"), "\"",
                     "&quot;");
}

CleanHtml clean_html(std::string_view html, const FileFinder& find_figure, const FileFinder& find_attachment) {
  GumboOptions options = kGumboDefaultOptions;
  options.max_errors = 0;
  const auto destroy = [&](GumboOutput* output) { ::gumbo_destroy_output(&options, output); };
  const std::unique_ptr<GumboOutput, decltype(destroy)> parsed(
      ::gumbo_parse_with_options(&options, html.data(), html.size()), destroy);
  HtmlCleaner cleaner(html, find_figure, find_attachment);
  cleaner.add(*parsed->root, 0);
  return std::move(cleaner.clean);
}

}  // namespace judge
