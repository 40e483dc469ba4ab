#include "source/scan/name_search.h"

#include <set>

#include "base/text/unicode.h"

namespace judge {
namespace {

// With the code inside f-strings and template strings.
std::vector<Token> code_tokens(std::string_view text, const Syntax& syntax) {
  std::vector<Token> tokens;
  for (const Token& token : tokens_of(text, syntax)) {
    const bool has_prefix = !tokens.empty() && tokens.back().text.end() == token.text.begin() &&
                            has(Strings{"f", "fr", "rf"}, lower(tokens.back().text));
    tokens.push_back(token);
    if (token.kind == Token::Kind::literal && (has_prefix || token.text.starts_with('`')))
      append(tokens, interpolated_in(token, syntax));
  }
  return tokens;
}

class NameSearch {
 public:
  NameSearch(std::string_view name, const std::vector<NamedFile>& files, const Language& language)
      : files_(files), is_typed_(!language.starts_at_a_file()) {
    Strings parts;
    for (const Token& token : tokens_of(name, {})) {
      if (token.kind == Token::Kind::word) parts.emplace_back(token.text);
    }
    name_ = parts.empty() ? "" : parts.back();
    if (parts.size() > 1) owners_ = {parts[parts.size() - 2]};
    for (const NamedFile& file : files)
      tokens_.push_back(language.owns(file.name) ? code_tokens(file.content, language.syntax) : std::vector<Token>{});
  }

  std::optional<NameUse> run() {
    each_token([this](std::size_t /*file*/) { learn(); });
    std::optional<NameUse> found;
    each_token([&](std::size_t file) {
      const std::optional<bool> is_certain = word(0) == name_ ? weigh() : std::nullopt;
      if (is_certain && (!found || (*is_certain && !found->is_certain))) found = use_in(files_[file], *is_certain);
    });
    return found;
  }

 private:
  template <typename Visit>
  void each_token(Visit visit) {
    for (std::size_t file = 0; file < tokens_.size(); ++file) {
      current_ = &tokens_[file];
      for (at_ = 0; at_ < std::ssize(*current_); ++at_) {
        if ((*current_)[static_cast<std::size_t>(at_)].starts_line || word(-1) == ";") statement_ = at_;
        visit(file);
      }
    }
  }

  [[nodiscard]] std::string_view word(std::ptrdiff_t offset) const {
    const std::ptrdiff_t index = at_ + offset;
    return index >= 0 && index < std::ssize(*current_) ? (*current_)[static_cast<std::size_t>(index)].text : " ";
  }

  [[nodiscard]] std::string_view opening(std::ptrdiff_t offset = 0) const { return word(statement_ - at_ + offset); }

  // What stands before a ".", "::" or "->" before the current token; empty if it has none of those.
  [[nodiscard]] std::string_view owner() const {
    if (word(-1) == ".") return word(-2);
    return (word(-1) == ":" && word(-2) == ":") || (word(-1) == ">" && word(-2) == "-") ? word(-3) : "";
  }

  // It is one of the names in "a, b =" or "for a, b in".
  [[nodiscard]] bool is_a_target() const {
    std::ptrdiff_t first = 0;
    std::ptrdiff_t after = 1;
    while (at_ + first > statement_ && word(first - 1) == ",") first -= 2;
    while (word(after) == ",") after += 2;
    return word(first - 1) == "for" || (at_ + first == statement_ && word(after) == "=" && word(after + 1) != "=");
  }

  [[nodiscard]] bool follows_lambda() const {
    std::ptrdiff_t first = 0;
    while (at_ + first > statement_ && word(first - 1) == ",") first -= 2;
    return word(first - 1) == "lambda";
  }

  // As in "self.max = n" or "Range(max=n)".
  [[nodiscard]] bool gives_member() const {
    const bool is_assigned = word(1) == "=" && word(2) != "=";
    if (owner().empty()) return is_assigned && contains("(,", word(-1));
    return is_assigned || ((owner() == "self" || owner() == "this") && word(1) != "(");
  }

  [[nodiscard]] bool is_definition() const {
    static const Strings before_a_use =
        words_of("return else new do case throw namespace using import static const typename");
    if (!owner().empty() || opening() == "import" || opening() == "from" || opening() == "#") return false;
    if (has(words_of("def class struct as function let var"), word(-1))) return true;
    if (!is_typed_) {
      const bool is_parameter = (opening() == "def" && contains("(,", word(-1))) || follows_lambda();
      const bool is_annotated = at_ == statement_ && word(1) == ":";
      return is_parameter || is_annotated || is_a_target() || (word(1) == ":" && word(2) == "=");
    }
    const bool after_a_type = (is_name_char(word(-1).back()) && !has(before_a_use, word(-1))) || word(-1) == "]" ||
                              (contains("*&>", word(-1)) && word(-2) != word(-1) && word(1) != "(");
    const bool is_written =
        (word(1) == "=" && word(2) != "=") || (word(-1) == ">" && word(-2) == ">" && word(1) != "(") ||
        (contains(",&", word(-1)) && contains(";,)", word(1)) && (word(-1) == "&" || word(1) == ";"));
    return is_written || (after_a_type && contains("(=;,[){:", word(1)));
  }

  void learn() {
    is_own_ |= word(0) == name_ && is_definition();
    is_own_member_ |= word(0) == name_ && gives_member();
    if (!owners_.contains(std::string(word(0)))) return;
    if (word(1) == "as") owners_.emplace(word(2));
    if (word(-1) == "=" && word(-3) == "namespace") owners_.emplace(word(-2));
    is_opened_ |=
        (word(-1) == "namespace" && word(-2) == "using") || ((word(1) == "." || word(1) == "import") && word(2) == "*");
    is_imported_from_ |= opening() == "from" && word(1) == "import";
  }

  // Nothing if this is no use of it; else whether that is certain.
  [[nodiscard]] std::optional<bool> weigh() const {
    const std::string_view before = owner();
    if (owners_.empty() && gives_member() && !is_definition()) return std::nullopt;
    if (owners_.empty()) return !(is_own_ || (is_own_member_ && !before.empty())) || before == "std";
    if (owners_.contains(std::string(before))) return true;
    if (!before.empty() || opening() == "#") return std::nullopt;
    if (is_imported_from_ && !is_own_) return true;
    if (!is_opened_) return std::nullopt;
    if (!is_own_) return true;
    return contains("<(", word(1)) ? std::optional(false) : std::nullopt;
  }

  [[nodiscard]] NameUse use_in(const NamedFile& file, bool is_certain) const {
    const std::string_view before(file.content.data(), word(0).data());
    const std::string_view line = first_line(std::string_view(file.content).substr(before.rfind('\n') + 1));
    return {file.name, static_cast<std::size_t>(std::ranges::count(before, '\n')) + 1, clipped(trim(line), 100),
            is_certain};
  }

  const std::vector<NamedFile>& files_;
  bool is_typed_;
  std::string name_;
  std::set<std::string> owners_;  // The part before the name, and its aliases.
  std::vector<std::vector<Token>> tokens_;
  const std::vector<Token>* current_ = nullptr;
  std::ptrdiff_t at_ = 0;
  std::ptrdiff_t statement_ = 0;
  bool is_own_ = false;
  bool is_own_member_ = false;
  bool is_opened_ = false;  // All the owner's names may stand alone.
  bool is_imported_from_ = false;
};

}  // namespace

std::optional<NameUse> find_use(std::string_view name, const std::vector<NamedFile>& files, const Language& language) {
  return NameSearch(name, files, language).run();
}

}  // namespace judge
