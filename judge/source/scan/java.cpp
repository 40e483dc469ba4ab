#include "source/scan/java.h"

namespace judge {
namespace {

// Of several classes that have `main`, the likeliest to be meant ranks highest.
int rank_of(const std::string& main_class, const std::string& public_class) {
  if (main_class.empty()) return 0;
  const std::string name = main_class.substr(main_class.rfind('.') + 1);
  return 1 + (name == "Main" ? 2 : static_cast<int>(name == public_class));
}

bool declares_class(const std::vector<Token>& tokens, std::size_t at) {
  const Token& token = tokens[at];
  return (token == "class" || token == "interface" || token == "enum" || token == "record") &&
         tokens[at + 1].kind == Token::Kind::word && (at == 0 || tokens[at - 1] != ".");
}

}  // namespace

std::string package_in(const std::vector<Token>& tokens) {
  std::string package;
  for (std::size_t i = 1; i < tokens.size() && tokens.front() == "package" && tokens[i] != ";"; ++i)
    package += tokens[i].text;
  return package.empty() ? "" : package + ".";
}

void outline_java(const std::vector<Token>& tokens, Outline& outline) {
  constexpr std::size_t deepest_main = 8;
  const std::string package = package_in(tokens);
  Strings open_braces;  // For each, the class that it opens, or "".
  std::string declared;
  bool is_public = false;
  bool is_compact = false;
  for (std::size_t i = 0; i + 2 < tokens.size(); ++i) {
    const Token& token = tokens[i];
    if (token.kind == Token::Kind::word) outline.needs.emplace(token.text);
    is_public |= token == "public";
    if (declared.empty() && declares_class(tokens, i)) {
      outline.defines.insert(declared = tokens[i + 1].text);
      if (is_public && open_braces.empty() && outline.public_class.empty()) outline.public_class = declared;
    }
    const bool is_main = token == "void" && tokens[i + 1] == "main" && tokens[i + 2] == "(";
    if (is_main && !open_braces.empty() && open_braces.size() <= deepest_main && !has(open_braces, "")) {
      const std::string name = package + join(open_braces, "$");
      outline.main = Outline::Main::certain;
      if (rank_of(name, outline.public_class) > rank_of(outline.main_class, outline.public_class))
        outline.main_class = name;
    }
    is_compact |= is_main && open_braces.empty();
    if (token == "{") open_braces.push_back(declared);
    if (token == "}" && !open_braces.empty()) open_braces.pop_back();
    if (token == "{" || token == "}" || token == ";") {
      declared.clear();
      is_public = false;
    }
  }
  if (!is_compact) return;
  // Since Java 25, such a file is the body of a class that has the file's name. An older javac says so itself.
  outline.main = Outline::Main::certain;
  outline.public_class = outline.main_class = "CompactSource";
}

void arrange_java(Layout& layout, const Language& language) {
  constexpr std::size_t longest_class_name = 200;
  const bool is_stated = !layout.entry.empty();
  int best_rank = 0;
  for (NamedFile& file : layout.files) {
    if (!language.compiles(file.name)) continue;
    const Outline outline = outline_of(file.content, language);
    const bool nameable = !outline.public_class.empty() && outline.public_class.size() < longest_class_name;
    const std::string wanted = fs::path(file.name).replace_filename(outline.public_class + ".java");
    const bool taken = std::ranges::any_of(layout.files, [&](const NamedFile& other) { return other.name == wanted; });
    file.name = nameable && !taken ? wanted : fs::path(file.name).replace_extension(".java").string();
    if (const int rank = rank_of(outline.main_class, outline.public_class); !is_stated && rank > best_rank)
      std::tie(best_rank, layout.entry) = std::pair(rank, outline.main_class);
  }
  if (layout.entry.empty()) layout.error = "no class has `public static void main(String[] args)`";
}

}  // namespace judge
