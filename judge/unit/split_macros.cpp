// Finds the tests among the declarations of a file for Catch2, doctest, Unity, Check or cmocka.
#include "unit/pieces.h"

namespace judge {
namespace {

using Tokens = std::span<const Token>;

// To the bracket that closes the first one.
std::size_t length_with_brackets(Tokens tokens) {
  int depth = 0;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    depth += nesting_step(tokens[i]);
    if (depth == 0 && nesting_step(tokens[i]) < 0) return i + 1;
  }
  return tokens.size();
}

std::string name_of_case(Tokens tokens) {
  const Tokens call = tokens.first(length_with_brackets(tokens));
  std::string name = contains(tokens.front().text, "SCENARIO") ? "Scenario: " : "";
  for (auto part = std::ranges::find(call, Token::Kind::literal, &Token::kind);
       part != call.end() && part->kind == Token::Kind::literal; ++part)
    name += replace_all(replace_all(part->inside(), R"(\")", "\""), R"(\\)", "\\");
  return std::string(trim(name));
}

std::vector<Piece> named_cases(Tokens tokens) {
  std::vector<Piece> pieces = cpp_pieces(tokens);
  for (Piece& piece : pieces) {
    const std::string_view macro = piece.tokens.front().text;
    const std::size_t call = length_with_brackets(piece.tokens);
    const bool has_body = call + 1 < piece.tokens.size() && piece.tokens[call] == "{";
    if (has_body && (contains(macro, "TEST_CASE") || contains(macro, "SCENARIO"))) {
      piece.kind = Piece::Kind::test;
      piece.names = {name_of_case(piece.tokens)};
    } else if (has_body && macro.ends_with("TEST_SUITE")) {
      const Tokens body = piece.tokens.subspan(call + 1);
      piece.members = named_cases(body.first(length_with_brackets(piece.tokens.subspan(call)) - 2));
      piece.kind = Piece::Kind::always;
      piece.tokens = piece.tokens.first(call + 1);
      piece.closing = "}";
    } else if (has(piece.tokens, "StringMaker") || contains(macro, "REGISTER_") || macro.ends_with("TYPE_TO_STRING")) {
      piece.kind = Piece::Kind::always;
    }
  }
  return pieces;
}

// The function that a call registers; empty if these tokens start no such call.
std::string registered_by(Tokens tokens) {
  const std::string_view macro = tokens.front().text;
  if (tokens.size() < 4 || tokens[1] != "(") return {};
  if (macro == "RUN_TEST" || macro.starts_with("cmocka_unit_test")) return std::string(tokens[2].text);
  const bool is_of_check = macro.starts_with("tcase_add_") && contains(macro, "test");
  const Tokens call = tokens.first(length_with_brackets(tokens));
  const auto comma = std::find(call.begin(), call.end(), ",");
  return is_of_check && comma != call.end() && comma + 1 != call.end() ? std::string(comma[1].text) : "";
}

// Each registration becomes a member, and so does each stretch of code after one.
void split_registrations(std::string_view text, Piece& piece) {
  const Tokens whole = piece.tokens;
  std::size_t done = 0;
  const auto keep_up_to = [&](std::size_t end) {
    if (done == 0) piece.tokens = whole.first(end);
    if (done > 0 && done < end)
      piece.members.push_back({.kind = Piece::Kind::always,
                               .tokens = whole.subspan(done, end - done),
                               .indent = indent_of(whole[done], text)});
  };
  for (std::size_t at = 1; at < whole.size(); at = std::max(at + 1, done)) {
    const std::string name = registered_by(whole.subspan(at));
    if (name.empty()) continue;
    keep_up_to(at);
    done = at + length_with_brackets(whole.subspan(at));
    done += done < whole.size() && (whole[done] == ";" || whole[done] == ",") ? 1 : 0;
    piece.members.push_back(
        {Piece::Kind::test, whole.subspan(at, done - at), {name}, piece.is_disabled, indent_of(whole[at], text)});
  }
  keep_up_to(whole.size());
}

}  // namespace

std::vector<Piece> split_named_cases(std::string_view /*text*/, const std::vector<Token>& tokens) {
  return named_cases(tokens);
}

std::vector<Piece> split_registered(std::string_view text, const std::vector<Token>& tokens) {
  std::vector<Piece> pieces;
  for (Piece& piece : cpp_pieces(tokens)) {
    if (piece.tokens.front() == "END_TEST" && !pieces.empty()) {
      pieces.back().tokens = {pieces.back().tokens.begin(), piece.tokens.end()};
      continue;
    }
    if (piece.tokens.front() == "START_TEST" && piece.tokens.size() > 2)
      piece.names = {std::string(piece.tokens[2].text)};
    if (has(piece.names, "setUp") || has(piece.names, "tearDown")) piece.kind = Piece::Kind::always;
    if (piece.tokens.front() != "#") split_registrations(text, piece);
    pieces.push_back(std::move(piece));
  }
  return pieces;
}

}  // namespace judge
