// Splits the test files of the languages that use braces.
#include "unit/pieces.h"

namespace judge {
namespace {

using TokenSpan = std::span<const Token>;

bool is_identifier(const Token& token) { return token.kind == Token::Kind::word && !is_digit(token.text.front()); }

// To a semicolon, or to the brace that ends a body.
std::size_t declaration_length(TokenSpan tokens) {
  int depth = 0;
  bool has_value = false;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    depth += nesting_step(tokens[i]);
    if (depth > 0) continue;
    has_value = tokens[i] == "=" ? !has(tokens.first(i), "operator") && tokens.front() != "template" : has_value;
    const bool goes_on = i + 1 < tokens.size() && contains(";,{", tokens[i + 1].text);
    if (tokens[i] == ";" || (tokens[i] == "}" && !has_value && !goes_on)) return i + 1;
  }
  return tokens.size();
}

// The tokens before the first of `stops` that stands in no bracket.
TokenSpan head_of(TokenSpan tokens, std::string_view stops) {
  int depth = 0;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (depth == 0 && tokens[i].kind == Token::Kind::sign && contains(stops, tokens[i].text)) return tokens.first(i);
    depth += nesting_step(tokens[i]);
  }
  return tokens;
}

// The class that it opens or belongs to, or else each name that it declares.
Strings declared_in(TokenSpan tokens) {
  const TokenSpan head = head_of(tokens, "({=[;");
  Strings names;
  for (std::size_t i = 0; i + 1 < head.size(); ++i) {
    if (head[i] == "enum") {
      for (const Token& token : tokens) names.emplace_back(is_identifier(token) && token != "class" ? token.text : "");
    }
    if ((head[i] == "class" || head[i] == "struct") && (i == 0 || !contains("<,", head[i - 1].text)))
      return {std::string(head[i + 1].text)};
  }
  const std::size_t last = head.size() - 1;
  if (head.size() > 3 && head[last - 1] == ":") names.emplace_back(head[last - 3].text);
  if (!head.empty()) names.emplace_back(head.back().text);
  int depth = 0;
  for (std::size_t i = head.size(); i + 2 < tokens.size(); ++i) {
    depth += nesting_step(tokens[i]);
    if (depth == 0 && tokens[i] == "," && is_identifier(tokens[i + 1]) && contains("=,;[", tokens[i + 2].text))
      names.emplace_back(tokens[i + 1].text);
  }
  return names;
}

Piece cpp_directive(TokenSpan line) {
  if (line.size() > 2 && line[1] == "define") return {Piece::Kind::named, line, {std::string(line[2].text)}};
  return {line.size() > 1 && line[1] == "include" ? Piece::Kind::import : Piece::Kind::always, line};
}

Piece cpp_declaration(TokenSpan tokens) {
  static const Strings test_macros = words_of("TEST TEST_F TEST_P TYPED_TEST TYPED_TEST_P GTEST_TEST GTEST_TEST_F");
  const std::string_view first = tokens.front().text;
  const bool is_call = tokens.size() > 4 && tokens[1] == "(";
  if (is_call && has(test_macros, first)) {
    const std::string name = std::string(tokens[2].text) + "." + std::string(tokens[4].text);
    return {Piece::Kind::test, tokens, {name}, name.starts_with("DISABLED_") || contains(name, ".DISABLED_")};
  }
  if (is_call && first.starts_with("INSTANTIATE_")) return {Piece::Kind::named, tokens, {std::string(tokens[4].text)}};
  if (is_call && (first.starts_with("MATCHER") || contains(first, "TYPED_TEST_")))
    return {Piece::Kind::named, tokens, {std::string(tokens[2].text)}};
  const TokenSpan head = head_of(tokens, "({;");
  if (first == "using" && !has(head, "=")) return {Piece::Kind::import, tokens};
  if (has(head, "operator") || has(head, "PrintTo") || has(head, "main")) return {Piece::Kind::always, tokens};
  Piece piece{Piece::Kind::named, tokens, is_call ? Strings{} : declared_in(tokens)};
  const bool is_fixture = (first == "class" || first == "struct") && (has(head, "Test") || has(head, "TestWithParam"));
  if (!is_fixture || head.size() + 2 >= tokens.size() || tokens[head.size()] != "{") return piece;
  piece.tokens = tokens.first(head.size() + 1);
  piece.closing = "};";
  for (TokenSpan body = head_of(tokens.subspan(head.size() + 1), "}"); !body.empty();
       body = body.subspan(piece.members.back().tokens.size())) {
    const TokenSpan member = body.first(body.size() > 1 && body[1] == ":" &&
                                                !contains(":", body[std::min<std::size_t>(2, body.size() - 1)].text)
                                            ? 2
                                            : declaration_length(body));
    const TokenSpan start = head_of(member, "({=;");
    const bool is_hook = start.empty() || start.size() == member.size() || start.back() == piece.names.front() ||
                         start.back().text.starts_with("SetUp") || start.back().text.starts_with("TearDown") ||
                         (member[start.size()] == "(" && member.back() == ";") ||
                         (member.front() == "static" && member.back() == ";");
    piece.members.push_back(
        {is_hook ? Piece::Kind::always : Piece::Kind::named, member, declared_in(member), false, "  "});
  }
  return piece;
}

// Its annotations, by their simple names, and the tokens after them.
std::pair<Strings, TokenSpan> java_annotations(TokenSpan tokens) {
  Strings names;
  const auto is_modifier = [](const Token& token) {
    return has(words_of("public private protected static final"), token.text);
  };
  while (tokens.size() > 2 && ((tokens.front() == "@" && tokens[1] != "interface") || is_modifier(tokens.front()))) {
    std::size_t end = 1;
    if (tokens.front() == "@") {
      for (end = 2; end + 2 < tokens.size() && tokens[end] == ".";) end += 2;
      names.emplace_back(tokens[end - 1].text);
      if (tokens[end] == "(") end = std::min(end + 2 + head_of(tokens.subspan(end + 1), ")").size(), tokens.size());
    }
    tokens = tokens.subspan(end);
  }
  return {names, tokens};
}

std::vector<Piece> java_members(std::string_view text, TokenSpan tokens, const std::string& owner);

Piece java_member(std::string_view text, TokenSpan tokens, const std::string& owner) {
  const auto [annotations, rest] = java_annotations(tokens);
  const TokenSpan head = head_of(rest, "({=;");
  Piece piece{.tokens = tokens,
              .is_disabled = has(annotations, "Disabled") || has(annotations, "Ignore"),
              .indent = indent_of(tokens.front(), text)};
  if (tokens.front() == "import" || tokens.front() == "package") return {Piece::Kind::import, tokens};
  const auto keyword =
      std::ranges::find_if(head, [](const Token& token) { return token == "class" || token == "interface"; });
  if (keyword != head.end() && keyword + 1 != head.end() && head.size() + 1 < rest.size()) {
    piece.names = {std::string(keyword[1].text)};
    piece.tokens = tokens.first(tokens.size() - rest.size() + head.size() + 1);
    const TokenSpan body = head_of(tokens.subspan(piece.tokens.size()), "}");
    piece.members = java_members(text, body, owner + piece.names.front() + ".");
    piece.closing = piece.indent + "}";
    return piece;
  }
  const auto is_test = [](const std::string& name) {
    return name.ends_with("Test") || name == "TestFactory" || name == "TestTemplate";
  };
  const bool is_of_junit3 =
      head.size() == 2 && head[0] == "void" && head[1].text.starts_with("test") && contains(text, "junit.framework");
  if (is_of_junit3 || (!head.empty() && std::ranges::any_of(annotations, is_test))) {
    piece.kind = Piece::Kind::test;
    piece.names = {owner + std::string(head.back().text)};
  } else if (!annotations.empty() || head.size() < 2) {  // It is called by the framework, or is a constructor.
    piece.kind = Piece::Kind::always;
  } else {
    piece.names = declared_in(rest);
    if (head.front() == "record" || head.front() == "enum") piece.names.emplace_back(head[1].text);
  }
  return piece;
}

std::vector<Piece> java_members(std::string_view text, TokenSpan tokens, const std::string& owner) {
  std::vector<Piece> pieces;
  for (std::size_t length = 0; !tokens.empty(); tokens = tokens.subspan(length))
    pieces.push_back(java_member(text, tokens.first(length = declaration_length(tokens)), owner));
  return pieces;
}

}  // namespace

int nesting_step(const Token& token) {
  if (token.kind != Token::Kind::sign) return 0;
  return static_cast<int>(contains("([{", token.text)) - static_cast<int>(contains(")]}", token.text));
}

std::string indent_of(const Token& token, std::string_view text) {
  const std::string_view before(text.begin(), token.text.begin());
  const std::string_view line = before.substr(before.rfind('\n') + 1);
  return std::string(line.substr(0, line.find_first_not_of(" \t")));
}

std::vector<Piece> split_cpp(std::string_view /*text*/, const std::vector<Token>& tokens) { return cpp_pieces(tokens); }

std::vector<Piece> cpp_pieces(TokenSpan tokens) {
  std::vector<Piece> pieces;
  std::vector<bool> conditions;                      // For each open #if, whether it is "#if 0".
  const auto length_of_last = [&](TokenSpan rest) {  // A fixture's own tokens end where its members start.
    return pieces.back().closing.empty() ? pieces.back().tokens.size() : declaration_length(rest);
  };
  for (TokenSpan rest = tokens; !rest.empty(); rest = rest.subspan(length_of_last(rest))) {
    const TokenSpan head = head_of(rest, "{;(=");
    if (rest.front() == "#") {
      const TokenSpan line(rest.begin(), std::find_if(rest.begin() + 1, rest.end(), std::mem_fn(&Token::starts_line)));
      if (line.size() > 2 && line[1].text.starts_with("if")) conditions.push_back(line[1] == "if" && line[2] == "0");
      if (line.size() > 1 && line[1].text.starts_with("el") && !conditions.empty()) conditions.back() = false;
      if (line.back() == "endif" && !conditions.empty()) conditions.pop_back();
      pieces.push_back(cpp_directive(line));
    } else if (rest.front() == "}" || rest.front() == "END_TEST") {
      pieces.push_back({Piece::Kind::import, rest.first(1)});
    } else if (head.size() < rest.size() && rest[head.size()] == "{" &&
               (rest.front() == "namespace" || (rest.front() == "extern" && head.size() == 2))) {
      pieces.push_back({Piece::Kind::import, rest.first(head.size() + 1)});
    } else {
      pieces.push_back(cpp_declaration(rest.first(declaration_length(rest))));
      pieces.back().is_disabled |= has(conditions, true);
    }
  }
  return pieces;
}

std::vector<Piece> split_java(std::string_view text, const std::vector<Token>& tokens) {
  return java_members(text, tokens, "");
}

}  // namespace judge
