#pragma once

#include <span>
#include <string>
#include <vector>

#include "source/scan/scanner.h"

namespace judge {

// One declaration of a file of unit tests. It points into the file's tokens.
struct Piece {
  enum class Kind {
    import,  // It is always kept, and needs nothing.
    always,
    named,  // It is kept if something that is kept names it, or if it holds a test that is.
    test,
  };

  Kind kind = Kind::named;
  std::span<const Token> tokens;  // For a class or a namespace, only as far as its members.
  Strings names;                  // A test has one: "Stack.Pops".
  bool is_disabled = false;
  std::string indent;
  std::vector<Piece> members;
  std::string if_empty;  // What stands for the members if none is kept,
  std::string closing;   // and what follows them.
};

std::vector<Piece> split_cpp(std::string_view text, const std::vector<Token>& tokens);
// For Catch2 and doctest, whose tests are named by a literal.
std::vector<Piece> split_named_cases(std::string_view text, const std::vector<Token>& tokens);
// For the frameworks of C. There a test is the call that registers a function, such as RUN_TEST(pops).
std::vector<Piece> split_registered(std::string_view text, const std::vector<Token>& tokens);
std::vector<Piece> split_java(std::string_view text, const std::vector<Token>& tokens);
std::vector<Piece> split_python(std::string_view text, const std::vector<Token>& tokens);

std::vector<Piece> cpp_pieces(std::span<const Token> tokens);

// The spaces before a token on its line.
std::string indent_of(const Token& token, std::string_view text);

// 1 for an opening bracket of any kind, -1 for a closing one, and else 0.
int nesting_step(const Token& token);

}  // namespace judge
