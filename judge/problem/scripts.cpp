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
std::vector<NamedFile> read_script_files(const Strings& paths, const Problem& problem) {
  std::vector<NamedFile> files = read_from_shared_folder(paths, problem);
  for (NamedFile& file : files) {
    const bool is_script =
        file.name.ends_with(".sh") || file.name == "run_autograder" || file.content.starts_with("#!");
    if (is_script || is_build_file(file.name)) file.content = decode_text(file.content, problem.submissions.encoding);
  }
  return files;
}

// The packages that its lines install, with those of requirements.txt.
Strings installed_by(const std::string& script, const std::vector<NamedFile>& files) {
  Strings packages;
  const std::string joined = replace_all(replace_all(script, "\\\n", " "), "&&", "\n");
  for (const std::string_view line : lines_of(joined)) {
    const Strings words = words_of(line.substr(0, line.find('#')));
    const auto verb = std::ranges::find(words, "install");
    for (auto word = verb == words.end() ? verb : verb + 1; word != words.end(); ++word) {
      const auto list = std::ranges::find(files, fs::path(*word).filename().string(), &NamedFile::name);
      const std::string listed = list != files.end() && word[-1] == "-r" ? decode_text(list->content) : *word;
      for (const std::string_view name : lines_of(listed)) {
        if (!trim(name).empty() && is_name_char(trim(name).front())) packages.emplace_back(trim(name));
      }
    }
  }
  return packages;
}

void adopt(Autograder grader, Problem& problem) {
  constexpr Duration usual_limit = 60s;
  if (!problem.limits.time) problem.limits.time = usual_limit;
  problem.submissions.languages.add_row_for(grader.submit);
  const auto setup = std::ranges::find(grader.files, "setup.sh", &NamedFile::name);
  if (grader.is_gradescopes && setup != grader.files.end()) {
    const Strings packages = installed_by(setup->content, grader.files);
    problem.remarks.unsupported.emplace_back(
        Place("setup.sh"),
        packages.empty() ? "it is never run" : "it is never run; it would install " + join(packages, ", "),
        "see that this machine has what the tests need");
  }
  problem.autograder = std::move(grader);
}

Autograder gradescope_autograder(std::vector<NamedFile> files) {
  Strings submit = submitted_names_in(files);
  return {std::move(files), "./run_autograder", "results/results.json", true, std::move(submit)};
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
                               read_script_files(files_listed_in(map["files"], problem), problem)};
  if (std::ranges::count(problem.checks, Strings{}, &CodeCheck::forbidden) > 0)
    map.fail("leaks cannot be looked for in a program that a script builds", R"(remove "leaks" or "build")");
}

Strings submitted_names_in(const std::vector<NamedFile>& files) {
  constexpr std::string_view folder = "/autograder/submission/";
  Strings names;
  for (const NamedFile& file : files) {
    const std::string_view text = file.name.ends_with(".md") ? std::string_view() : file.content;
    for (std::size_t at = 0; (at = text.find(folder, at)) != std::string::npos;) {
      at += folder.size();
      const std::string name(text.substr(at, text.find_first_of(" \t\r\n\"';)", at) - at));
      const bool is_plain =
          std::ranges::all_of(name, [](char c) { return is_name_char(c) || has(std::string_view("./-"), c); });
      if (is_plain && fs::path(name).has_extension() && !contains(name, "..") && !has(names, name))
        names.push_back(name);
    }
  }
  return names;
}

void read_autograder(const Yaml& map, Problem& problem) {
  if (!map) return;
  map.allow_only({"files", "run", "results", "submit", "visible", "points"});
  Autograder grader{read_script_files(files_listed_in(map["files"], problem), problem)};
  if (!map["run"] && std::ranges::count(grader.files, "run_autograder", &NamedFile::name) > 0) {
    grader = gradescope_autograder(std::move(grader.files));
  } else {
    grader.run = map.required("run", "sh grade.sh").text();
  }
  if (map["results"]) grader.results = path_inside(map["results"]);
  if (map["submit"]) grader.submit = map["submit"].texts();
  for (const std::string& name : grader.submit) {
    if (name.starts_with('/') || contains(name, "..")) map["submit"].fail({R"("{}" is not a file's name)", name});
  }
  grader.visible = map["visible"].texts();
  if (map["points"]) grader.points = map["points"].number(0.001, 1e9);
  adopt(std::move(grader), problem);
}

bool is_gradescope_folder(const fs::path& folder) { return fs::is_regular_file(folder / "run_autograder"); }

void read_gradescope_folder(Problem& problem) {
  Strings paths;
  for (const fs::path& file : files_below(problem.folder)) {
    if (*file.begin() != "__MACOSX") paths.push_back(file);
  }
  problem.name = problem.id;
  adopt(gradescope_autograder(read_script_files(paths, problem)), problem);
}

}  // namespace judge
