#include "problem/unit_suites.h"

#include "base/text/encoding.h"
#include "problem/programs.h"
#include "source/project/imports.h"

namespace judge {
namespace {

const Framework& framework_for(const Yaml& entry, const Language& language) {
  std::vector<const Framework*> fitting;
  Strings ids;
  for (const Framework& framework : frameworks()) {
    if (!has(language.extensions, framework.extension)) continue;
    fitting.push_back(&framework);
    ids.emplace_back(framework.id);
  }
  if (ids.empty()) entry.fail({"there is no test framework for {}", language.name}, "use cpp, python or java");
  return *fitting[entry.required("framework", ids.front()).choice(ids)];
}

Strings test_files_in(const Yaml& list, const Problem& problem) {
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

// Named from the folder that they share. The visible ones come first.
std::vector<NamedFile> read_test_files(const Yaml& entry, const Language& language, const Problem& problem) {
  const bool has_visible = !entry["visible_tests"].texts().empty();
  const Yaml list =
      has_visible ? entry["tests"] : entry.required("tests", "[unit/test_stack" + language.extensions.front() + "]");
  Strings names = test_files_in(entry["visible_tests"], problem);
  for (const std::string& name : test_files_in(list, problem)) {
    if (!has(names, name)) names.push_back(name);
  }
  if (std::ranges::none_of(names, [&](const std::string& name) { return language.compiles(name); }))
    (has_visible ? entry : list)
        .fail({"none of these is a source file in {}", language.name}, "name the file of tests");
  std::size_t shared = SIZE_MAX;
  for (const std::string& name : names) shared = std::min(shared, shared_folders(name, names.front()));
  std::vector<NamedFile> files;
  for (const std::string& name : names) {
    const std::vector<std::string_view> parts = split(name, '/');
    const std::string saved = read_file(problem.folder / name, largest_source);
    files.push_back(
        {name.substr(static_cast<std::size_t>(parts[shared].data() - name.data())),
         language.owns(name) ? with_constants(decode_text(saved, problem.submissions.encoding), problem) : saved});
    if (contains(files.back().content, "import org.junit.Test;"))
      (has_visible ? entry : list)
          .fail({"{} is written for JUnit 4", name}, "import org.junit.jupiter.api.Test, which is JUnit 5");
  }
  return files;
}

}  // namespace

void read_unit_suites(const Yaml& map, Problem& problem) {
  LanguageTable& languages = problem.submissions.languages;
  Strings ids;
  for (const Yaml& entry : map.entries()) {
    entry.allow_only({"framework", "tests", "visible_tests", "submit", "visible"});
    const Language* language = languages.named(entry.key());
    if (language == nullptr)
      entry.fail({R"(unknown language "{}")", entry.key()}, suggestion(entry.key(), languages.ids()));
    const std::string example = "stack" + language->extensions.front();
    Suite suite{&framework_for(entry, *language), language->syntax, read_test_files(entry, *language, problem),
                entry.required("submit", "[" + example + "]").texts(), entry["visible"].texts()};
    const std::size_t whole = test_files_in(entry["visible_tests"], problem).size();
    for (std::size_t i = 0; i < whole; ++i) suite.visible_files.push_back(suite.files[i].name);
    if (suite.submit.empty()) entry["submit"].fail("there is nothing to submit", {"name a file, as in [{}]", example});
    for (const std::string& name : suite.submit) {
      if (!language->owns(name) || name.starts_with('/') || contains(name, ".."))
        entry["submit"].fail({R"("{}" is not the name of a file in {})", name, language->name},
                             {"write it as in {}", example});
      if (std::ranges::count(suite.files, name, &NamedFile::name) > 0)
        entry["submit"].fail({R"("{}" is among the tests too, which would replace the student's)", name},
                             "keep it in one list");
    }
    problem.unit_tests.push_back({std::move(suite), language->id, entry});
    ids.push_back(language->id);
  }
  if (!ids.empty()) languages.allow_only(ids);
}

}  // namespace judge
