#pragma once

#include "source/language.h"

namespace judge {

// The files of an exercise as a teacher keeps it, sorted by what their names say.
struct CourseFolder {
  // From a folder or an archive. Throws InputError if it is too large.
  static CourseFolder read(const fs::path& path, const LanguageTable& languages);

  std::string name;
  std::vector<NamedFile> solution;  // Under the names that a student would give them, as far as their own show.
  std::string solution_place;
  std::vector<NamedFile> others;  // Source is decoded.
  std::string statement;
};

// A problem that was made from such a folder, before it is written.
struct ProblemDraft {
  std::vector<NamedFile> files;
  std::string settings;  // judge.yaml
  Strings guesses;
  // Source that may be the solution or the starter code. Only running it can tell.
  bool is_solution_in_doubt = false;

  void add(const std::string& folder, const std::vector<NamedFile>& more);
};

// Each gives nothing unless the folder is of its kind.
std::optional<ProblemDraft> draft_with_autograder(const CourseFolder& folder);
std::optional<ProblemDraft> draft_with_unit_tests(const CourseFolder& folder, const LanguageTable& languages);
std::optional<ProblemDraft> draft_with_inputs(const CourseFolder& folder, const LanguageTable& languages);

constexpr const char* solution_folder = "submissions/accepted/solution/";
std::string names_of_files(const std::vector<NamedFile>& files);

}  // namespace judge
