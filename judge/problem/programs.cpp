#include "problem/programs.h"

#include "base/text/encoding.h"
#include "source/scan/outline.h"

namespace judge {
namespace {

void add_headers_beside(Source& source, const fs::path& folder, const Language& language) {
  for (std::size_t i = 0; i < source.files.size() && i < most_source_files; ++i) {
    const std::string text = source.files[i].content;
    for (const Import& import : outline_of(text, language).imports) {
      const std::string& name = import.name;
      const bool beside = import.kind == Import::Kind::header && !contains(name, "..") && !name.starts_with('/') &&
                          fs::is_regular_file(folder / name);
      if (beside && std::ranges::count(source.files, name, &NamedFile::name) == 0)
        source.files.push_back({name, read_text(folder / name)});
    }
  }
}

}  // namespace

bool is_validator_script(const fs::path& path) { return path.extension() == ".ctd" || path.extension() == ".viva"; }

std::string with_constants(std::string text, const Problem& problem) {
  for (const auto& [name, value] : problem.constants) text = replace_all(text, fmt::format("{{{{{}}}}}", name), value);
  return text;
}

Source load_package_program(const fs::path& path, Role role, const Problem& problem) {
  Source source = load_source(path, role, problem.submissions.languages, problem.submissions.encoding);
  const std::size_t own = source.files.size();
  const Language* language = language_of(source, problem.submissions.languages);
  if (!fs::is_directory(path) && language != nullptr) add_headers_beside(source, path.parent_path(), *language);
  for (std::vector<NamedFile>& files : source.alternatives) {
    files.insert(files.end(), source.files.begin() + static_cast<std::ptrdiff_t>(own), source.files.end());
    for (NamedFile& file : files) file.content = with_constants(std::move(file.content), problem);
  }
  for (NamedFile& file : source.files) {
    file.content = with_constants(std::move(file.content), problem);
    const std::string_view shebang = first_line(file.content);
    if (language == nullptr || !shebang.starts_with("#!") || is_scripted(source) || !language->compiles(file.name))
      continue;
    for (const std::string& other : language->other_interpreters) {
      if (contains(shebang, other)) source.language = other;
    }
  }
  return source;
}

Source load_example(const Example& example, const Problem& problem) {
  Source source = load_package_program(example.path, Role::example, problem);
  if (!example.language.empty()) source.language = example.language;
  for (const UnitSuite& suite : problem.unit_tests) {
    const Language& language = *problem.submissions.languages.named(suite.language);
    const auto is_its = [&](const NamedFile& file) { return language.owns(file.name); };
    if (language_of(source, problem.submissions.languages) == nullptr && std::ranges::any_of(source.files, is_its))
      source.language = language.id;  // It is all headers.
  }
  source.entry = example.entry;
  return source;
}

std::vector<NamedFile> included_files(const Problem& problem, const Language& language) {
  const fs::path root = problem.folder / "include";
  const std::vector<fs::path> folders = visible_entries(root);
  const Language* twin =
      language.extensions.empty()
          ? nullptr
          : problem.submissions.languages.named(language.extensions.front().substr(1));  // PyPy takes Python's.
  const auto own = std::ranges::find_if(folders, [&](const fs::path& folder) {
    return language.is_called(folder.filename().native()) ||
           (twin != nullptr && twin->is_called(folder.filename().native()));
  });
  const fs::path folder = own != folders.end() ? *own : root / "default";
  std::vector<NamedFile> files;
  if (has(folders, folder)) files = load_package_program(folder, Role::example, problem).files;
  for (const fs::path& file : problem.submissions.included) {
    if (language.owns(file)) files.push_back({file.filename(), read_text(file)});
  }
  return files;
}

ProvidedFiles provided_files_for(const Problem& problem, const Language& language) {
  ProvidedFiles provided{included_files(problem, language)};
  if (problem.autograder) return {.submit = problem.autograder->submit, .takes_folder = true};
  provided.takes_folder = problem.submissions.build.has_value();
  for (const NamedFile& file : provided.takes_folder ? problem.submissions.build->files : std::vector<NamedFile>{})
    provided.files.push_back(file);
  const UnitSuite* suite = problem.suite_for(language);
  if (suite == nullptr) return provided;
  if (!suite->student_tests.file.empty()) return {.submit = {suite->student_tests.file}, .is_unit = true};
  provided.submit = suite->submit;
  provided.is_unit = !problem.runs_programs();
  if (provided.is_unit) append(provided.files, suite->files);
  return provided;
}

}  // namespace judge
