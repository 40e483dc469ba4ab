#pragma once

#include <span>
#include "base/store/fields.h"
#include "base/text/strings.h"

namespace judge {

// How a language marks what is not code. The defaults are C's.
struct Syntax {
  Strings line_comments{"//"};
  Strings block_comment{"/*", "*/"};  // Its start and its end, or nothing.
  Strings quotes{"\"", "'"};          // Of literals that end with their line,
  Strings long_quotes{R"(""")"};      // and of those that may span lines.
  Strings import_words{"import", "from", "mod"};

  JUDGE_FIELDS(line_comments, block_comment, quotes, long_quotes, import_words)
};

struct Token {
  enum class Kind { word, literal, sign };

  Kind kind;
  std::string_view text;  // A part of the scanned text. A literal has its quotes.
  bool starts_line = false;

  [[nodiscard]] std::string_view inside() const;  // A literal without its quotes.
  friend bool operator==(const Token& token, std::string_view spelling) { return token.text == spelling; }
};

// The source without its comments. A word is a name, a keyword or a number; a sign is one character.
std::vector<Token> tokens_of(std::string_view text, const Syntax& syntax);

// By one list for every language, so it may take a name for one.
bool is_keyword(std::string_view word);

// The source with its comments and the insides of its literals turned to spaces. Positions are unchanged.
std::string code_only(std::string_view text, const Syntax& syntax = {});

// The text from the first of some tokens to the last, without comments and blank lines. They come from one text.
std::string without_comments(std::span<const Token> tokens);

// The code between braces in a literal, as in f"{x}". Whether the literal is of that kind is for the caller to say.
std::vector<Token> interpolated_in(const Token& literal, const Syntax& syntax);

}  // namespace judge
