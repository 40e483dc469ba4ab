#include "problem/scripts.h"

#include "base/text/encoding.h"
#include "source/project/assembly.h"
#include "source/project/imports.h"

namespace judge {
namespace {

std::string path_inside(const Yaml& value) {
  const fs::path path = fs::path(replace_all(value.text(), "\\", "/")).lexically_normal();
  if (path.empty() || path.is_absolute() || *path.begin() == "..")
    value.fail({R"("{}" is not in the working folder)", value.text()}, "give a path from there");
  return path;
}

// A script that was saved on Windows would not run.
std::vector<NamedFile> read_script_files(const Yaml& list, const Problem& problem) {
  std::vector<NamedFile> files = read_from_shared_folder(files_listed_in(list, problem), problem);
  for (NamedFile& file : files) {
    const bool is_script =
        file.name.ends_with(".sh") || file.name == "run_autograder" || file.content.starts_with("#!");
    if (is_script || is_build_file(file.name)) file.content = decode_text(file.content, problem.submissions.encoding);
  }
  return files;
}

}  // namespace

Strings files_listed_in(const Yaml& list, const Problem& problem) {
  Strings names;
  for (const std::string& written : list.texts()) {
    const std::string name = fs::path(replace_all(written, "\\", "/")).lexically_normal();
    const fs::path path = problem.folder / name;
    if (!is_within(full_path(path), full_path(problem.folder)) || !fs::exists(path))
      list.fail({R"(there is no "{}" in the problem's folder)", written}, "correct the path");
    if (!fs::is_directory(path)) names.push_back(name);
    for (const fs::path& file : fs::is_directory(path) ? files_below(path) : std::vector<fs::path>{}) {
      if (!contains(file.native(), "__pycache__")) names.push_back((name / file).lexically_normal());
    }
  }
  return names;
}

std::vector<NamedFile> read_from_shared_folder(const Strings& paths, const Problem& problem) {
  std::size_t shared = SIZE_MAX;
  for (const std::string& path : paths) shared = std::min(shared, shared_folders(path, paths.front()));
  std::vector<NamedFile> files;
  for (const std::string& path : paths) {
    const std::string_view first_own = split(path, '/')[shared];
    files.push_back({path.substr(static_cast<std::size_t>(first_own.data() - path.data())),
                     read_file(problem.folder / path, largest_source)});
  }
  return files;
}

void read_build(const Yaml& map, Problem& problem) {
  if (!map) return;
  map.allow_only({"run", "program", "files"});
  problem.submissions.build = {map.required("run", "make").text(), path_inside(map.required("program", "caesar")),
                               read_script_files(map["files"], problem)};
  if (std::ranges::count(problem.checks, Strings{}, &CodeCheck::forbidden) > 0)
    map.fail("leaks cannot be looked for in a program that a script builds", R"(remove "leaks" or "build")");
}

}  // namespace judge
