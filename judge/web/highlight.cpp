#include "web/highlight.h"

#include <fmt/format.h>

#include <set>

namespace judge {
namespace {

// One list serves every language: a name that is coloured by mistake does no harm.
bool is_keyword(std::string_view word) {
  static const Strings words = words_of(
      "and as auto begin bool boolean break case catch char class const constexpr continue def default define delete "
      "do double elif else end enum except "
      "extends false False final finally float fn for from fun func function if impl implements import in include int "
      "interface lambda let long loop match "
      "mut namespace new nil None not null nullptr or package pass private protected pub public raise return short "
      "static struct switch template then this "
      "throw throws true True try typedef typename unsigned use using val var void while with yield");
  static const std::set<std::string_view> keywords(words.begin(), words.end());
  return keywords.contains(word);
}

void add_piece(std::string& html, std::string_view text, std::string_view kind) {
  const std::string escaped = replace_all(replace_all(replace_all(text, "&", "&amp;"), "<", "&lt;"), ">", "&gt;");
  html += kind.empty() ? escaped : fmt::format(R"(<span class="{}">{}</span>)", kind, escaped);
}

std::string_view class_of(const Token& token) {
  if (token.kind == Token::Kind::literal) return "literal";
  if (token.kind == Token::Kind::word && is_digit(token.text.front())) return "numeral";
  return is_keyword(token.text) ? "keyword" : "";
}

}  // namespace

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

}  // namespace judge
