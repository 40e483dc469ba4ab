#include "problem/icpc/draft.h"
#include "problem/programs.h"

namespace judge {
namespace {

// The programs directly inside `folder`. Headers go with them; any other stray file is a departure.
std::vector<fs::path> programs_in(const fs::path& folder, IcpcDraft& problem) {
  if (fs::is_regular_file(folder / "run") || fs::is_regular_file(folder / "build")) return {folder};
  std::vector<fs::path> programs;
  for (const fs::path& path : visible_entries(folder)) {
    if (fs::is_directory(path) ? !files_below(path).empty()
                               : problem.submissions.languages.for_file(path) != nullptr || is_validator_script(path)) {
      programs.push_back(path);
    } else if (!problem.submissions.languages.is_companion(path)) {
      problem.remarks.departures.emplace_back(path, "not a program in a known language, so it is not run");
    }
  }
  return programs;
}

void find_output_validators(IcpcDraft& problem) {
  const Yaml& validation = problem.spec["validation"];
  const bool declared = has(words_of(lower(validation.text_or(""))), "custom") || !problem.checking.is_batch();
  const fs::path one = problem.folder / "output_validator";
  const fs::path several = problem.folder / "output_validators";
  if (!visible_entries(one).empty()) {
    // A draft of the format put the program in a folder of its own inside.
    const std::vector<fs::path> inside = visible_entries(one);
    problem.checking.validators = {inside.size() == 1 && fs::is_directory(inside.front()) ? inside.front() : one};
  } else if (declared || !problem.legacy) {
    problem.checking.validators = programs_in(several, problem);
  } else if (!visible_entries(several).empty()) {
    problem.remarks.unsupported.emplace_back(several, R"(not used, as problem.yaml lacks "validation: custom")");
  }
  if (declared && problem.checking.validators.empty()) {
    (validation ? validation : problem.spec["type"])
        .fail("this needs a custom validator, but there is none",
              {"put it in {}/", (problem.legacy ? several : one).filename().string()});
  }
  if (!problem.checking.is_batch() && problem.checking.validators.size() > 1)
    throw InputError(several, "an interactive or multi-pass problem takes one validator", "keep one");
}

}  // namespace

void find_programs(IcpcDraft& problem) {
  if (!problem.checking.testlib) find_output_validators(problem);
  for (const char* folder : {"input_validators", "input_format_validators"})
    append(problem.inputs.validators, programs_in(problem.folder / folder, problem));
  const std::vector<fs::path> graders = programs_in(problem.folder / "graders", problem);
  if (graders.size() > 1) throw InputError(problem.folder / "graders", "there is more than one grader", "keep one");
  if (!graders.empty()) problem.scoring.grader = graders.front();
  if (const fs::path folder = problem.folder / "static_validator"; fs::exists(folder)) {
    problem.remarks.unsupported.emplace_back(
        folder, "static validation is not supported, so its verdicts and scores are left out");
  }
}

}  // namespace judge
