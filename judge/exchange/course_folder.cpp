#include "exchange/course_folder.h"

#include "base/formats/archive.h"
#include "base/os/temp.h"
#include "base/text/encoding.h"
#include "source/source.h"

namespace judge {
namespace {

constexpr UnpackLimits course_folder_limits{mebibytes(256), largest_source, 10'000};

bool is_passed_over(const fs::path& path) {
  static const Strings names = words_of("__macosx __pycache__ node_modules venv gradle cmakefiles");
  const std::string name = lower(path.filename().native());
  const bool is_built = (name == "target" || name == "build") && fs::is_directory(path);
  return (name.starts_with('.') && name != ".meta" && name != ".docs") || has(names, name) || is_built ||
         name.ends_with('~') || has(Strings{".o", ".class", ".pyc", ".zip"}, lower_extension(name));
}

std::vector<NamedFile> files_of_course(const fs::path& top, const fs::path& given) {
  std::vector<NamedFile> files;
  Bytes size;
  for (fs::recursive_directory_iterator entry(top); entry != end(entry); ++entry) {
    if (is_passed_over(entry->path())) entry.disable_recursion_pending();
    if (is_passed_over(entry->path()) || !entry->is_regular_file()) continue;
    files.push_back({entry->path().lexically_relative(top), read_file(entry->path(), largest_source)});
    if ((size += bytes(files.back().content.size())) > course_folder_limits.total ||
        files.size() > course_folder_limits.entries)
      throw InputError(
          given,
          {"it has more than {} files or {}", course_folder_limits.entries, to_string(course_folder_limits.total)},
          "give the folder of one exercise");
  }
  std::ranges::sort(files, {}, &NamedFile::name);
  return files;
}

// The folder of solutions that a file lies in, and its name from there. Empty if it is no solution.
std::pair<std::string, std::string> as_solution(const fs::path& path) {
  static const Strings folders = words_of("solution solutions sol soln reference model answer instructor .meta");
  fs::path above;
  for (const fs::path& part : path.parent_path()) {
    above /= part;
    if (has(folders, lower(part.native()))) return {above.string() + "/", path.lexically_relative(above)};
  }
  const std::string stem = path.stem();
  if (has(Strings{"solution", "reference"}, lower(stem)) && lower_extension(path) != ".java")
    return {path, path.filename()};
  for (const std::string& end : words_of("_solution -solution .solution _sol _soln _reference _ref")) {
    if (lower(stem).ends_with(end)) return {path, stem.substr(0, stem.size() - end.size()) + path.extension().string()};
  }
  return {};
}

std::string statement_in(const std::vector<NamedFile>& files) {
  Strings parts;
  for (const std::string& name : words_of(".docs/introduction.md .docs/instructions.md .docs/instructions.append.md "
                                          "statement.md problem.md instructions.md assignment.md readme.md")) {
    const auto is_it = [&](const NamedFile& file) { return lower(file.name) == name; };
    const auto found = std::ranges::find_if(files, is_it);
    if (found != files.end() && (parts.empty() || name.starts_with('.'))) parts.push_back(decode_text(found->content));
  }
  return join(parts, "\n");
}

}  // namespace

CourseFolder CourseFolder::read(const fs::path& path, const LanguageTable& languages) {
  const TempDir unpacked;
  fs::path top = path;
  if (!fs::is_directory(path)) {
    unpack(path, top = unpacked.path(), course_folder_limits);
    std::vector<fs::path> entries = entries_of(top);
    std::erase_if(entries, is_passed_over);
    if (entries.size() == 1 && fs::is_directory(entries.front())) top = entries.front();
  }
  const std::vector<NamedFile> files = files_of_course(top, path);
  CourseFolder folder{.name = full_path(path).stem(), .statement = statement_in(files)};
  for (NamedFile file : files) {
    const bool is_code = languages.is_code(file.name);
    if (is_code) {
      SavedFile saved = SavedFile::of(file.name, file.content, "");
      file = {std::move(saved.name), std::move(saved.text)};
    }
    const auto [place, name] = is_code ? as_solution(file.name) : std::pair<std::string, std::string>();
    if (!place.empty()) folder.solution.push_back({name, file.content});
    if (!place.empty()) folder.solution_place = place;
    if (place.empty() && !file.name.starts_with('.')) folder.others.push_back(std::move(file));
  }
  return folder;
}

void ProblemDraft::add(const std::string& folder, const std::vector<NamedFile>& more) {
  for (const NamedFile& file : more) files.push_back({folder + file.name, file.content});
}

std::string names_of_files(const std::vector<NamedFile>& files) {
  constexpr std::size_t most_named = 8;
  Strings names;
  for (const NamedFile& file : std::span(files).first(std::min(files.size(), most_named))) names.push_back(file.name);
  return join(names, ", ") + (files.size() > most_named ? fmt::format(" and {} more", files.size() - most_named) : "");
}

}  // namespace judge
