#include "source/scan/outline.h"

#include <span>

#include "source/scan/java.h"

namespace judge {
namespace {

using Tokens = std::span<const Token>;

constexpr std::size_t longest_mention = 255;

bool is_word(const Token& token) { return token.kind == Token::Kind::word; }

Tokens rest_of_line(Tokens tokens) {
  return {tokens.begin(), std::find_if(tokens.begin() + 1, tokens.end(), std::mem_fn(&Token::starts_line))};
}

void add_include(Tokens line, Outline& outline) {
  if (line.size() < 3 || line[1] != "include") return;
  if (line[2].kind == Token::Kind::literal)
    return outline.imports.push_back({Import::Kind::header, std::string(line[2].inside()), line[2].text});
  if (line[2] != "<" || line.back() != ">") return;
  const std::string_view written(line[2].text.begin(), line.back().text.end());
  outline.imports.push_back({Import::Kind::system_header, std::string(written.substr(1, written.size() - 2)), written});
}

// One statement outside any function or class, without the `{` or `;` that ends it.
void add_declaration(const std::vector<Token>& statement, bool has_body, Outline& outline) {
  const auto says = [&](std::string_view word) { return has(statement, word); };
  const auto end = std::ranges::find_if(statement, [](const Token& token) { return contains("(=[", token.text); });
  const bool is_function = end != statement.end() && *end == "(";
  const auto type = std::find_if(statement.begin(), end, [](const Token& token) {
    return token == "class" || token == "struct" || token == "namespace";
  });
  if (has_body && end == statement.end() && type != end && type + 1 != end) outline.needs.emplace(type[1].text);
  const auto name = std::find_if(std::make_reverse_iterator(end), statement.rend(), is_word);
  if (name == statement.rend() || says("static") || says("using") || says("typedef")) return;
  if (has_body && end == statement.end()) return;

  std::string full(name->text);
  const auto owner = std::find_if(name + 1, statement.rend(), is_word);
  if (owner != statement.rend() && owner != name + 1 && *(owner - 1) == ":")
    full = std::string(owner->text) + "::" + full;
  const bool only_declared = is_function ? !has_body : says("extern");
  (only_declared ? outline.needs : outline.defines).insert(std::move(full));
}

// For C and its kin, whose files meet in the linker.
class LinkedOutliner {
 public:
  LinkedOutliner(Outline& outline, std::string_view main_name) : outline_(outline), main_name_(main_name) {}

  void run(Tokens tokens) {
    while (!tokens.empty()) {
      const bool is_directive = tokens.front().starts_line && tokens.front() == "#";
      const Tokens taken = is_directive ? rest_of_line(tokens) : tokens.first(1);
      is_directive ? directive(taken) : code(taken.front());
      tokens = tokens.subspan(taken.size());
    }
  }

 private:
  void directive(Tokens line) {
    add_include(line, outline_);
    if (line.size() > 1)
      conditions_ += static_cast<int>(line[1].text.starts_with("if")) - static_cast<int>(line[1] == "endif");
  }

  void code(const Token& token) {
    if (token == "(" && last_ == main_name_ && !has(Strings{".", ">", ":", "return"}, before_last_))
      outline_.main = std::max(outline_.main, conditions_ > 0 ? Outline::Main::conditional : Outline::Main::certain);
    before_last_ = std::exchange(last_, token.text);
    if (depth_ > 0) {
      depth_ += static_cast<int>(token == "{") - static_cast<int>(token == "}");
    } else if (token == "{" || token == ";" || token == "}") {
      add_declaration(statement_, token == "{", outline_);
      const bool is_transparent = !has(statement_, "(") && (has(statement_, "namespace") || has(statement_, "extern"));
      depth_ = static_cast<int>(token == "{" && !is_transparent);
      statement_.clear();
    } else {
      statement_.push_back(token);
    }
  }

  Outline& outline_;
  std::string_view main_name_;
  std::vector<Token> statement_;
  std::string_view last_;
  std::string_view before_last_;
  int depth_ = 0;
  int conditions_ = 0;
};

// Every word between an import word and the end of its statement may name a module.
void add_modules(Tokens tokens, const Syntax& syntax, Outline& outline) {
  bool importing = false;
  bool bracketed = false;
  for (const Token& token : tokens) {
    if (token == ";" || token == ")" || (token.starts_line && !bracketed)) importing = bracketed = false;
    bracketed |= importing && token == "(";
    if (has(syntax.import_words, token.text)) {
      importing = true;
    } else if (importing && is_word(token)) {
      outline.imports.push_back({Import::Kind::module, std::string(token.text), token.text});
    }
  }
}

void add_literal(const Token& literal, const Language& language, Outline& outline) {
  const std::string_view text = literal.inside();
  outline.has_foreign_literal |= !is_ascii(text);
  if (text.empty() || text.size() > longest_mention) return;
  const bool is_relative = language.starts_at_a_file() && (text.starts_with("./") || text.starts_with("../"));
  outline.imports.push_back(
      {is_relative ? Import::Kind::module : Import::Kind::mention, std::string(text), literal.text});
}

}  // namespace

Outline outline_of(std::string_view text, const Language& language) {
  const std::vector<Token> tokens = tokens_of(text, language.syntax);
  Outline outline;
  if (language.entry == EntryRule::linker) LinkedOutliner(outline, language.main_name).run(tokens);
  if (language.entry == EntryRule::java) outline_java(tokens, outline);
  if (language.starts_at_a_file()) add_modules(tokens, language.syntax, outline);
  for (const Token& token : tokens) {
    if (token.kind == Token::Kind::literal) add_literal(token, language, outline);
  }
  return outline;
}

}  // namespace judge
