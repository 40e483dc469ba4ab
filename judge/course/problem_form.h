#pragma once

#include "judging/prepared_problem.h"

namespace judge {

// One way to type a solution on the page: a language, and the files that it takes, each with its starter code.
struct EditorChoice {
  std::string label;
  std::vector<NamedFile> files;
  bool takes_any_name = false;
};

struct Handout {
  std::string name;  // With its folders.
  fs::path path;
};

std::string usual_file_name(const Language& language);
std::vector<Handout> handouts_of(const Problem& problem);
std::vector<EditorChoice> editor_choices_of(const Problem& problem);
// In sentences for a student: which files to hand in, and how they are checked.
Strings rules_in_words(const Problem& problem);

}  // namespace judge
