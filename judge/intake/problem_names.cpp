#include "intake/problem_names.h"

#include "base/text/unicode.h"
#include "source/project/imports.h"

namespace judge {
namespace {

// Whether `id` is a word of `name`, or a run of its words: "sos" in "HW3_SOS (1)" and "mySos", but not in "isosceles".
bool loosely_names(const std::string& name, const std::string& id) {
  Strings words(1);
  for (std::size_t i = 0; i < name.size(); ++i) {
    const char c = name[i];
    const char before = i > 0 ? name[i - 1] : ' ';
    const bool is_break = static_cast<unsigned char>(c) < 0x80 && !is_letter(c) && !is_digit(c);
    if (is_break || is_digit(c) != is_digit(before) || (c != lower(c) && before == lower(before))) words.emplace_back();
    words.back() += c;
  }
  const std::string wanted = folded(id);
  for (std::size_t first = 0; first < words.size(); ++first) {
    std::string run;
    for (std::size_t last = first; last < words.size() && run.size() < wanted.size(); ++last)
      run += folded(words[last]);
    if (run == wanted) return true;
  }
  return false;
}

ProblemNaming naming_of(const fs::path& path, const Assignment& assignment) {
  ProblemNaming naming;
  for (fs::path part = path; naming.problems.empty() && part.has_filename(); part = part.parent_path()) {
    const std::string name = part.filename();
    const std::string stem = part == path ? part.stem().string() : name;
    for (std::size_t i = 0; i < assignment.problems.size(); ++i) {
      const AssignedProblem& assigned = assignment.problems[i];
      const auto matches = [&](const std::string& glob) {
        return glob_matches(lower(glob), lower(contains(glob, "/") ? part.native() : name));
      };
      if (!(assigned.files.empty() ? loosely_names(stem, assigned.problem.id)
                                   : std::ranges::any_of(assigned.files, matches)))
        continue;
      // "sum2.c" holds the word "sum", but is the whole name of the problem sum2.
      const bool is_whole = assigned.files.empty() && folded(stem) == folded(assigned.problem.id);
      if (is_whole) return {{i}, part == path ? ProblemNaming::Strength::whole_name : ProblemNaming::Strength::folder};
      naming.problems.push_back(i);
      naming.strength = part == path ? ProblemNaming::Strength::word : ProblemNaming::Strength::folder;
    }
  }
  return naming;
}

}  // namespace

ProblemNaming problems_named_by(const std::string& path, const Assignment& assignment) {
  ProblemNaming naming = naming_of(path, assignment);
  const std::string plain = without_copy_number(path);
  if (plain == path) return naming;
  // "part-1.c" may be the problem part1, or a second copy of part.c.
  ProblemNaming restored = naming_of(plain, assignment);
  if (naming.problems.empty()) return restored;
  for (const std::size_t problem : restored.problems) {
    if (!has(naming.problems, problem)) naming.problems.push_back(problem);
  }
  return naming;
}

}  // namespace judge
