#include "source/scan/scanner.h"
#include <set>

namespace judge {
namespace {

constexpr std::size_t longest_raw_delimiter = 16;

bool is_word_char(char c) { return is_name_char(c) || c == '$' || static_cast<unsigned char>(c) >= 0x80; }

// The one of `marks` that `text` starts with; empty if there is none.
std::string_view opening(std::string_view text, const Strings& marks) {
  const auto found = std::ranges::find_if(marks, [&](const std::string& mark) { return text.starts_with(mark); });
  return found == marks.end() ? std::string_view() : *found;
}

std::size_t length_through(std::string_view text, std::string_view closer, std::size_t from) {
  const std::size_t found = text.find(closer, from);
  return found == std::string_view::npos ? text.size() : found + closer.size();
}

// Each of these gives the length of the thing that `text` starts with, or 0 if it starts with no such thing.

std::size_t comment_length(std::string_view text, const Syntax& syntax) {
  if (!opening(text, syntax.line_comments).empty()) return first_line(text).size();
  const Strings& block = syntax.block_comment;
  return !block.empty() && text.starts_with(block.front()) ? length_through(text, block.back(), block.front().size())
                                                           : 0;
}

std::size_t literal_length(std::string_view text, const Syntax& syntax) {
  const std::string_view long_quote = opening(text, syntax.long_quotes);
  const std::string_view quote = long_quote.empty() ? opening(text, syntax.quotes) : long_quote;
  if (quote.empty()) return 0;
  for (std::size_t end = quote.size(); end < text.size(); end += text[end] == '\\' ? 2 : 1) {
    if (text.substr(end).starts_with(quote)) return end + quote.size();
    if (text[end] == '\n' && long_quote.empty()) return end;
  }
  return text.size();
}

// C++'s R"x(...)x", from its first quote.
std::size_t raw_literal_length(std::string_view text) {
  const std::size_t bracket = text.substr(0, longest_raw_delimiter + 2).find_first_of("(\" \\\n", 1);
  if (!text.starts_with('"') || bracket == std::string_view::npos || text[bracket] != '(') return 0;
  return length_through(text, ")" + std::string(text.substr(1, bracket - 1)) + '"', bracket);
}

// An apostrophe inside a number separates its digits.
std::size_t word_length(std::string_view text) {
  const auto separates = [&](std::size_t at) {
    return text[at] == '\'' && is_digit(text.front()) && at + 1 < text.size() && is_name_char(text[at + 1]);
  };
  std::size_t length = 0;
  while (length < text.size() && (is_word_char(text[length]) || separates(length))) ++length;
  return length;
}

}  // namespace

std::string_view Token::inside() const {
  const std::size_t quote = std::min(text.find_first_not_of(text.front()), text.size() / 2);
  return text.substr(quote, text.size() - quote - (text.back() == text.front() ? quote : 0));
}

std::vector<Token> tokens_of(std::string_view text, const Syntax& syntax) {
  std::vector<Token> tokens;
  bool starts_line = true;
  while (!text.empty()) {
    if (const std::size_t skipped = is_space(text.front()) ? 1 : comment_length(text, syntax)) {
      starts_line |= text.front() == '\n' && (tokens.empty() || tokens.back() != "\\");
      text.remove_prefix(skipped);
      continue;
    }
    const bool after_r =
        !tokens.empty() && tokens.back().text.ends_with('R') && tokens.back().text.end() == text.begin();
    const std::size_t raw = after_r ? raw_literal_length(text) : 0;
    const std::size_t literal = raw > 0 ? raw : literal_length(text, syntax);
    const std::size_t word = word_length(text);
    const Token::Kind kind = literal > 0 ? Token::Kind::literal : (word > 0 ? Token::Kind::word : Token::Kind::sign);
    tokens.push_back({kind, text.substr(0, std::max<std::size_t>({literal, word, 1})), starts_line});
    starts_line = false;
    text.remove_prefix(tokens.back().text.size());
  }
  return tokens;
}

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

std::string code_only(std::string_view text, const Syntax& syntax) {
  std::string code(text);
  for (char& c : code) c = c == '\n' ? '\n' : ' ';
  for (const Token& token : tokens_of(text, syntax)) {
    const auto at = static_cast<std::size_t>(token.text.data() - text.data());
    if (token.kind != Token::Kind::literal) token.text.copy(&code[at], token.text.size());
    code[at] = token.text.front();
    code[at + token.text.size() - 1] = token.text.back();
  }
  return code;
}

std::string without_comments(std::span<const Token> tokens) {
  std::string text;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const std::string_view gap(tokens[i > 0 ? i - 1 : 0].text.end() - (i > 0 ? 0 : tokens[0].text.size()),
                               tokens[i].text.begin());
    const std::size_t line = gap.rfind('\n');
    if (i > 0 && tokens[i - 1] == "\\" && trim(gap).empty()) {
      text += gap;
    } else if (line != std::string_view::npos && (tokens[i].starts_line || tokens[i - 1] == "\\")) {
      const std::string_view indent = gap.substr(line + 1);
      text.append("\n").append(indent.substr(0, indent.find_first_not_of(" \t")));
    } else if (!gap.empty()) {
      text += ' ';
    }
    text += tokens[i].text;
  }
  return text;
}

std::vector<Token> interpolated_in(const Token& literal, const Syntax& syntax) {
  std::vector<Token> tokens;
  const std::string_view text = literal.inside();
  for (std::size_t open = 0; (open = text.find('{', open)) != std::string_view::npos;) {
    const std::size_t close = std::min(text.find('}', open), text.size());
    if (!text.substr(open).starts_with("{{"))
      append(tokens, tokens_of(text.substr(open + 1, close - open - 1), syntax));
    open = close;
  }
  return tokens;
}

}  // namespace judge
