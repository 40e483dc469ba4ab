// Drafts from a Gradescope autograder, and from inputs with their answers.
#include "base/formats/yaml_writer.h"
#include "exchange/course_folder.h"
#include "problem/scripts.h"

namespace judge {
namespace {

// Of 1.in, input1.txt, tests/1/input or inputs/1.txt. Empty if the name is not an input's.
Strings names_for_answer(const std::string& input) {
  Strings names;
  for (const std::string& word : words_of("ans out expected output ok")) {
    if (input.ends_with(".in")) names.push_back(fs::path(input).replace_extension(word));
    if (input.ends_with(".in.txt")) names.push_back(replace_all(input, ".in.txt", "." + word + ".txt"));
  }
  for (const std::string& word :
       contains(input, "input") ? words_of("output expected expected_output answer") : Strings{})
    names.push_back(replace_all(input, "input", word));
  return names;
}

}  // namespace

std::optional<ProblemDraft> draft_with_autograder(const CourseFolder& folder) {
  const auto script = std::ranges::find_if(
      folder.others, [](const NamedFile& file) { return fs::path(file.name).filename() == "run_autograder"; });
  if (script == folder.others.end()) return std::nullopt;
  const std::string top = script->name.substr(0, script->name.rfind('/') + 1);
  std::vector<NamedFile> files;
  for (const NamedFile& file : folder.others) {
    if (file.name.starts_with(top)) files.push_back({file.name.substr(top.size()), file.content});
  }
  const Strings submit = submitted_names_in(files);
  std::vector<NamedFile> solution = folder.solution;
  ProblemDraft draft{.guesses = {"the autograder is Gradescope's, with " + names_of_files(files)},
                     .is_solution_in_doubt = solution.empty()};
  if (draft.is_solution_in_doubt) {
    const auto is_asked_for = [&](const NamedFile& file) { return has(submit, file.name); };
    std::ranges::copy_if(files, std::back_inserter(solution), is_asked_for);
    std::erase_if(files, is_asked_for);
  }
  draft.add("autograder/", files);
  draft.add(solution_folder, solution);
  YamlOut grader = YamlOut::map({{"files", Strings{"autograder/"}}});
  if (!submit.empty()) grader.set("submit", submit);
  if (!submit.empty()) draft.guesses.push_back("students hand in " + join(submit, ", "));
  draft.settings = YamlOut::map({{"autograder", grader}}).text(2);
  return draft;
}

std::optional<ProblemDraft> draft_with_inputs(const CourseFolder& folder, const LanguageTable& languages) {
  ProblemDraft draft{.is_solution_in_doubt = folder.solution.empty()};
  std::map<std::string, const NamedFile*> by_name;
  for (const NamedFile& file : folder.others) by_name[file.name] = &file;
  std::vector<NamedFile> code;
  std::size_t tests = 0;
  for (const NamedFile& file : folder.others) {
    if (languages.is_code(file.name)) code.push_back(file);
    const Strings names = languages.is_code(file.name) ? Strings{} : names_for_answer(file.name);
    const auto answer = std::ranges::find_if(names, [&](const std::string& name) { return by_name.contains(name); });
    if (answer == names.end()) continue;
    std::string name = fs::path(file.name).replace_extension();
    std::ranges::replace_if(name, std::not_fn(is_name_char), '-');
    const bool is_sample = std::ranges::any_of(words_of("sample example public visible"),
                                               [&](const std::string& word) { return contains(lower(name), word); });
    draft.add(is_sample ? "data/sample/" : "data/secret/",
              {{name + ".in", file.content}, {name + ".ans", by_name[*answer]->content}});
    ++tests;
  }
  if (tests == 0) return std::nullopt;
  draft.guesses.push_back(fmt::format("the program reads standard input, in {}", counted(tests, "test")));
  draft.add(solution_folder, draft.is_solution_in_doubt ? code : folder.solution);
  if (!draft.is_solution_in_doubt) draft.add("attachments/", code);
  return draft;
}

}  // namespace judge
