#include "problem/unit_suites.h"

#include "base/text/encoding.h"
#include "problem/programs.h"
#include "problem/scripts.h"
#include "source/notebook.h"

namespace judge {
namespace {

const Framework& framework_for(const Yaml& entry, const Language& language) {
  std::vector<const Framework*> fitting;
  Strings ids;
  for (const Framework& framework : frameworks()) {
    if (!framework.can_test(language)) continue;
    fitting.push_back(&framework);
    ids.emplace_back(framework.id);
  }
  if (ids.empty())
    entry.fail({"there is no test framework for {}", language.name},
               R"(use c, cpp, python or java, or run it as an "autograder")");
  return *fitting[entry.required("framework", ids.front()).choice(ids)];
}

// Named from the folder that they share. The visible ones come first.
std::vector<NamedFile> read_test_files(const Yaml& entry, const Framework& framework, const Language& language,
                                       const Problem& problem) {
  const bool has_visible = !entry["visible_tests"].texts().empty();
  const Yaml list =
      has_visible ? entry["tests"] : entry.required("tests", "[unit/test_stack" + language.extensions.front() + "]");
  Strings names = files_listed_in(entry["visible_tests"], problem);
  for (const std::string& name : files_listed_in(list, problem)) {
    if (!has(names, name)) names.push_back(name);
  }
  if (std::ranges::none_of(names, [&](const std::string& name) { return language.compiles(name); }))
    (has_visible ? entry : list)
        .fail({"none of these is a source file in {}", language.name}, "name the file of tests");
  std::vector<NamedFile> files = read_from_shared_folder(names, problem);
  for (NamedFile& file : files) {
    if (language.owns(file.name) && !framework.is_part_of_a_copy(file.name))
      file.content = with_constants(decode_text(file.content, problem.submissions.encoding), problem);
  }
  return files;
}

// A name is one of Debian's jars, and a path is one of the problem's.
void read_libraries(const Yaml& list, const Problem& problem, Suite& suite) {
  if (list && suite.framework->id != "junit")
    list.fail(R"("libraries" is for Java)", R"(link a library with the language's "flags", as in [-lm])");
  for (const std::string& name : list.texts()) {
    const fs::path path = problem.folder / name;
    if (lower_extension(name) != ".jar" &&
        std::ranges::all_of(name, [](char c) { return is_name_char(c) || c == '-' || c == '.'; })) {
      suite.libraries.push_back(name);
    } else if (is_within(full_path(path), full_path(problem.folder)) && fs::is_regular_file(path)) {
      suite.brought.push_back({"judge_jars/" + path.filename().string(), read_file(path, largest_source)});
    } else {
      list.fail({R"(there is no "{}" in the problem's folder)", name},
                "correct the path, or name one of Debian's jars, as in assertj-core");
    }
  }
}

StudentTests read_student_tests(const Yaml& entry, const Language& language) {
  const Yaml& map = entry["student_tests"];
  if (!map) return {};
  if (entry["visible"] || entry["visible_tests"])
    map.fail("students could hand in the visible tests as their own", "make none visible");
  map.allow_only({"submit", "mutants"});
  const Yaml& name = map.required("submit", "test_stack" + language.extensions.front());
  if (name.text().starts_with('/') || contains(name.text(), "..") || !language.compiles(name.text()))
    name.fail({R"("{}" is not the name of a file of tests)", name.text()},
              {"write it as in test_stack{}", language.extensions.front()});
  return {name.text(), map["mutants"] ? static_cast<std::size_t>(map["mutants"].integer(0, 200)) : 20};
}

Suite read_suite(const Yaml& entry, const Language& language, const Problem& problem) {
  const Framework& framework = framework_for(entry, language);
  const Language& of_tests = *problem.submissions.languages.for_file(framework.smallest.name);
  std::vector<NamedFile> files = read_test_files(entry, framework, of_tests, problem);
  const std::size_t whole = files_listed_in(entry["visible_tests"], problem).size();
  Suite suite{&framework, language.syntax};
  for (std::size_t i = 0; i < files.size(); ++i) {
    const bool is_brought = framework.is_part_of_a_copy(files[i].name);
    if (i < whole && !is_brought) suite.visible_files.push_back(files[i].name);
    (is_brought ? suite.brought : suite.files).push_back(std::move(files[i]));
  }
  suite.targets = suite.find_targets();
  suite.submit = entry.required("submit", "[stack" + language.extensions.front() + "]").texts();
  for (std::string& name : suite.submit) name = as_program_name(name);
  suite.visible = entry["visible"].texts();
  suite.heed_decorators();
  read_libraries(entry["libraries"], problem, suite);
  return suite;
}

}  // namespace

void read_unit_suites(const Yaml& map, Problem& problem) {
  LanguageTable& languages = problem.submissions.languages;
  Strings ids;
  for (const Yaml& entry : map.entries()) {
    entry.allow_only({"framework", "tests", "visible_tests", "submit", "visible", "libraries", "student_tests"});
    const Language* language = languages.named(entry.key());
    if (language == nullptr)
      entry.fail({R"(unknown language "{}")", entry.key()}, suggestion(entry.key(), languages.ids()));
    const std::string example = "stack" + language->extensions.front();
    Suite suite = read_suite(entry, *language, problem);
    if (suite.submit.empty()) entry["submit"].fail("there is nothing to submit", {"name a file, as in [{}]", example});
    for (const std::string& name : suite.submit) {
      if (!language->owns(name) || name.starts_with('/') || contains(name, ".."))
        entry["submit"].fail({R"("{}" is not the name of a file in {})", name, language->name},
                             {"write it as in {}", example});
      if (std::ranges::count(suite.files, name, &NamedFile::name) > 0)
        entry["submit"].fail({R"("{}" is among the tests too, which would replace the student's)", name},
                             "keep it in one list");
    }
    problem.unit_tests.push_back(
        {std::move(suite), language->id, entry, language->extensions.front(), read_student_tests(entry, *language)});
    ids.push_back(language->id);
  }
  if (!ids.empty()) languages.allow_only(ids);
}

}  // namespace judge
