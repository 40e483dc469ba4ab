#include "report/listing.h"

#include <fmt/format.h>

#include "base/text/unicode.h"
#include "source/language.h"

namespace judge {
namespace {

std::string escaped(std::string_view text) {
  return replace_all(replace_all(replace_all(text, "&", "&amp;"), "<", "&lt;"), ">", "&gt;");
}

// No span runs over the end of a line.
void add_piece(std::string& html, std::string_view text, std::string_view kind) {
  const std::string start = fmt::format(R"(<span class="{}">)", kind);
  html += kind.empty() ? escaped(text) : start + replace_all(escaped(text), "\n", "</span>\n" + start) + "</span>";
}

std::string_view class_of(const Token& token) {
  if (token.kind == Token::Kind::literal) return "literal";
  if (token.kind == Token::Kind::word && is_digit(token.text.front())) return "numeral";
  return is_keyword(token.text) ? "keyword" : "";
}

std::string highlighted(std::string_view source, const Syntax& syntax) {
  std::string html;
  const char* done = source.data();
  const auto add_gap = [&](const char* end) {
    add_piece(html, {done, end}, trim({done, end}).empty() ? "" : "comment");
  };
  for (const Token& token : tokens_of(source, syntax)) {
    add_gap(token.text.data());
    add_piece(html, token.text, class_of(token));
    done = token.text.data() + token.text.size();
  }
  add_gap(source.data() + source.size());
  return html;
}

}  // namespace

std::string listing_html(const NamedFile& file, const Syntax& syntax, const std::vector<LineNote>& notes,
                         const std::set<std::size_t>& marked) {
  const std::string_view text = std::string_view(file.content).substr(0, file.content.find_last_not_of('\n') + 1);
  const std::string whole = highlighted(printable(text), syntax);
  std::string html;
  std::size_t number = 0;
  for (const std::string_view line : lines_of(whole)) {
    ++number;
    html += fmt::format(R"(<div class="line{}" data-line="{}">{}</div>)", marked.contains(number) ? " marked" : "",
                        number, line);
    for (const LineNote& note : notes) {
      if (note.line == number && note.file == file.name)
        html += fmt::format(R"(<p class="note{}">{}</p>)", note.is_the_judges ? " judges" : "",
                            escaped(printable(note.text)));
    }
  }
  return html;
}

const Syntax& syntax_of(const fs::path& file) {
  static const LanguageTable languages = LanguageTable::load();
  static const Syntax of_c;
  const Language* language = languages.for_file(file);
  return language != nullptr ? language->syntax : of_c;
}

}  // namespace judge
