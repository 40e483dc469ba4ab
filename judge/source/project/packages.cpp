#include "source/project/packages.h"

namespace judge {
namespace {

const NamedFile* file_named(const std::vector<NamedFile>& files, std::string_view name) {
  const auto found = std::ranges::find(files, name, &NamedFile::name);
  return found == files.end() ? nullptr : &*found;
}

bool has_module(const std::vector<NamedFile>& files, const std::string& path) {
  return std::ranges::any_of(
      files, [&](const NamedFile& file) { return file.name == path + ".py" || file.name.starts_with(path + "/"); });
}

// The first two names of an import statement: `from a.b import c`, `from a import b` and `import a.b` all give a, b.
// A relative import starts with an empty one.
Strings names_imported_by(std::string_view line) {
  const Strings words = words_of(replace_all(replace_all(line, ",", " "), "(", " "));
  if (words.size() < 2 || (words[0] != "from" && words[0] != "import")) return {};
  Strings names;
  for (const std::string_view part : split(words[1], '.')) names.emplace_back(part);
  if (words[0] == "from" && words.size() > 3) names.push_back(words[3]);
  return names;
}

}  // namespace

Strings folders_above(const std::string& name) {
  Strings folders;
  for (std::size_t end = name.size(); end > 0 && (end = name.rfind('/', end - 1)) != std::string::npos;)
    folders.push_back(name.substr(0, end + 1));
  folders.emplace_back();
  return folders;
}

bool needs_cargo(const std::vector<NamedFile>& files) {
  const NamedFile* manifest = file_named(files, "Cargo.toml");
  const auto says_more = [](const NamedFile& file) {
    return file.name == "build.rs" || file.name.ends_with("/lib.rs") || file.name.ends_with("/Cargo.toml") ||
           contains(file.content, "env!(\"CARGO_");
  };
  const auto is_other_edition = [](std::string_view line) {
    return trim(line).starts_with("edition") && !contains(line, "2021");
  };
  return manifest != nullptr &&
         (std::ranges::any_of(files, says_more) || std::ranges::any_of(lines_of(manifest->content), is_other_edition));
}

bool needs_go_module(const std::vector<NamedFile>& files) {
  const NamedFile* manifest = file_named(files, "go.mod");
  const Strings words = manifest != nullptr ? words_of(code_only(manifest->content, {.quotes = {}})) : Strings{};
  const auto module = std::ranges::find(words, "module");
  if (words.end() - module < 2) return false;
  const std::string path = '"' + replace_all(module[1], "\"", "");
  return std::ranges::any_of(files, [&](const NamedFile& file) {
    const bool imports_top = contains(file.name, "/") && contains(file.content, path + '"');
    return file.name.ends_with(".go") && (imports_top || contains(file.content, path + "/"));
  });
}

std::optional<std::string> folder_above_package(const NamedFile& start, const std::vector<NamedFile>& files) {
  const Strings folders = folders_above(start.name);
  std::optional<std::string> found;
  const std::string code = code_only(start.content, {{"#"}, {}, {"\"", "'"}, {R"(""")", "'''"}});
  for (const std::string_view line : lines_of(code)) {
    const Strings names = names_imported_by(line.starts_with(' ') || line.starts_with('\t') ? "" : line);
    if (names.size() < 2) continue;
    if (names[0].empty()) found = "..";
    for (const std::string& folder :
         names[0].empty() || has_module(files, folders.front() + names[0]) ? Strings{} : folders) {
      if (start.name.starts_with(folder + names[0] + "/") && has_module(files, folder + names[0] + "/" + names[1]))
        return folder;
    }
  }
  return found;
}

}  // namespace judge
