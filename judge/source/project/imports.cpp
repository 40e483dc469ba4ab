#include "source/project/imports.h"

#include <regex>

namespace judge {
namespace {

// A package's __init__.py, a folder's mod.rs and its index.js go by their folder's name.
std::string module_name(const fs::path& path) {
  const bool stands_for_folder =
      has(Strings{"__init__", "mod", "index"}, path.stem().native()) && path.has_parent_path();
  return stands_for_folder ? path.parent_path().filename() : path.stem();
}

// <string.h> is the library's, unless the project has put its own where -I would point.
bool may_answer_brackets(const fs::path& file) {
  static const Strings standard = words_of(
      "assert complex ctype errno fenv float inttypes limits locale malloc math memory search signal stdarg stdbool "
      "stddef stdint stdio stdlib string strings time unistd wchar");
  return !has(standard, file.stem().native()) ||
         has(Strings{"include", "inc", "headers"}, lower(file.parent_path().filename().native()));
}

}  // namespace

std::string without_copy_number(const std::string& name) {
  fs::path path = name;
  const std::string stem = path.stem();
  if (stem.find_first_of("-(") == std::string::npos) return name;
  static const std::regex number(R"(( ?\(\d\d?\)|-[1-9]|-[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}){1,3}$)");
  const std::string plain = std::regex_replace(stem, number, "");
  return plain.empty() ? name : path.replace_filename(plain + path.extension().string()).string();
}

std::size_t shared_folders(const std::string& one, const std::string& other) {
  return static_cast<std::size_t>(std::count(one.begin(), std::ranges::mismatch(one, other).in1, '/'));
}

ImportFinder::ImportFinder(Strings names) : names_(std::move(names)) {
  for (std::size_t i = 0; i < names_.size(); ++i) {
    const fs::path path = lower(names_[i]);
    for (const std::string& stem :
         std::set<std::string>{path.stem(), module_name(path), module_name(without_copy_number(path))})
      by_stem_[stem].push_back(i);
  }
}

std::vector<std::size_t> ImportFinder::called(const std::string& name, std::size_t importer) const {
  const auto found = by_stem_.find(lower(fs::path(name).stem().native()));
  std::vector<std::size_t> files = found == by_stem_.end() ? std::vector<std::size_t>{} : found->second;
  std::erase(files, importer);
  return files;
}

ImportFinder::Found ImportFinder::find(const Import& import, std::size_t importer, bool any_case) const {
  const bool is_header = import.kind == Import::Kind::header || import.kind == Import::Kind::system_header;
  return is_header ? find_header(import, importer) : find_module(import, importer, any_case);
}

ImportFinder::Found ImportFinder::find_header(const Import& import, std::size_t importer) const {
  const std::string name = replace_all(import.name, "\\", "/");
  const std::string beside = (fs::path(names_[importer]).parent_path() / name).lexically_normal();
  const bool quoted = import.kind == Import::Kind::header;
  const auto ends_so = [&](std::size_t file) { return ("/" + names_[file]).ends_with("/" + name); };
  std::vector<std::size_t> files = called(name, importer);
  std::erase_if(files, [&](std::size_t file) {
    return lower_extension(names_[file]) != lower_extension(name) ||
           (!quoted && !(ends_so(file) && may_answer_brackets(names_[file])));
  });
  keep_best(files, [&](std::size_t file) {
    return std::tuple(
        names_[file] == beside, same_ignoring_case(names_[file], beside), ends_so(file),
        shared_folders(names_[file], names_[importer]),
        same_ignoring_case(fs::path(names_[file]).filename().native(), fs::path(name).filename().native()));
  });
  const bool as_written = quoted && name == import.name && !files.empty() && names_[files.front()] == beside;
  return {std::move(files), as_written};
}

ImportFinder::Found ImportFinder::find_module(const Import& import, std::size_t importer, bool any_case) const {
  const std::string wanted = fs::path(import.name).stem();
  const auto is_exact = [&](std::size_t file) {
    return module_name(names_[file]) == wanted || fs::path(names_[file]).stem() == wanted;
  };
  std::vector<std::size_t> files = called(import.name, importer);
  if (std::ranges::any_of(files, is_exact)) {
    std::erase_if(files, std::not_fn(is_exact));
    return {std::move(files), true};
  }
  std::erase_if(files, [&](std::size_t file) {
    return import.kind == Import::Kind::mention ||
           !(any_case || module_name(without_copy_number(names_[file])) == wanted);
  });
  keep_best(files, [&](std::size_t file) { return shared_folders(names_[file], names_[importer]); });
  return {std::move(files)};
}

}  // namespace judge
