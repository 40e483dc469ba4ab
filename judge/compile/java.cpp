#include "compile/java.h"

namespace judge {
namespace {

struct JavaOutline {
  std::string package;
  std::string public_class;
  Strings classes_with_main;  // As the JVM names them, without the package: Outer$Inner.
};

Strings java_tokens(std::string_view code) {
  const auto in_name = [](char c) {
    return is_name_char(c) || c == '$' || c == '.' || static_cast<unsigned char>(c) >= 0x80;
  };
  Strings tokens;
  while (!(code = trim(code)).empty()) {
    const auto* end = in_name(code.front()) ? std::ranges::find_if_not(code, in_name) : code.begin() + 1;
    code.remove_prefix(tokens.emplace_back(code.begin(), end).size());
  }
  return tokens;
}

JavaOutline outline_of(std::string_view text) {
  const Strings tokens = java_tokens(code_only(text));
  JavaOutline outline;
  Strings open_braces;  // For each, the class that it opens, or "".
  std::string declared;
  bool is_public = false;
  for (std::size_t i = 0; i + 2 < tokens.size(); ++i) {
    const std::string& token = tokens[i];
    if (token == "package" && open_braces.empty()) outline.package = tokens[i + 1];
    if (token == "public") is_public = true;
    if (has(Strings{"class", "interface", "enum", "record"}, token) && declared.empty() && tokens[i + 1] != "=") {
      declared = tokens[i + 1];
      if (is_public && open_braces.empty() && outline.public_class.empty()) outline.public_class = declared;
    }
    if (token == "void" && tokens[i + 1] == "main" && tokens[i + 2] == "(" && !has(open_braces, "")) {
      outline.classes_with_main.push_back(join(open_braces, "$"));
    }
    if (token == "{") open_braces.push_back(declared);
    if (token == "}" && !open_braces.empty()) open_braces.pop_back();
    if (token == "{" || token == "}" || token == ";") {
      declared.clear();
      is_public = false;
    }
  }
  return outline;
}

}  // namespace

void arrange_java(Layout& layout) {
  int best_rank = layout.entry.empty() ? 0 : 4;
  for (NamedFile& file : layout.files) {
    if (lower_extension(file.name) != ".java") continue;
    const JavaOutline outline = outline_of(file.content);
    const bool nameable =
        !outline.public_class.empty() && outline.public_class.size() < 200 && outline.public_class != "/";
    const std::string wanted = fs::path(file.name).replace_filename(outline.public_class + ".java");
    const bool taken = std::ranges::any_of(layout.files, [&](const NamedFile& other) { return other.name == wanted; });
    file.name = nameable && !taken ? wanted : fs::path(file.name).replace_extension(".java").string();
    for (const std::string& name : outline.classes_with_main) {
      const int rank = 1 + (name == "Main" ? 2 : static_cast<int>(name == outline.public_class));
      if (rank <= best_rank) continue;
      best_rank = rank;
      layout.entry = outline.package.empty() ? name : outline.package + "." + name;
    }
  }
  if (layout.entry.empty()) layout.error = "no class has `public static void main(String[] args)`";
}

}  // namespace judge
