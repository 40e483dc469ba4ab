#include "judging/own_input.h"

#include "base/log.h"
#include "input/reader.h"
#include "judging/trial.h"
#include "problem/programs.h"

namespace judge {

Problem with_own_input(Engine& engine, const Problem& problem, const fs::path& input, const TempDir& scratch) {
  Examiner examiner(engine, problem);
  Test test{.name = "input", .input = scratch / "own.in", .settings = problem.usual_settings()};
  test.settings.keeps_output = test.settings.full_feedback = true;
  write_file(test.input, read_file(input, largest_input));
  const std::string text = open_data(test.input).content();
  if (const auto violation = problem.grammar ? read_input(*problem.grammar, text).violation : std::nullopt) {
    log_warning(fmt::format("{}:{}:{}: {}; a verdict on invalid input may mean nothing", input.string(),
                            violation->line, violation->column, violation->message));
  }
  if (problem.is_batch() && !examiner.accepted().empty()) {
    const std::optional<std::string> answer = examiner.answer_for(text);
    if (!answer)
      throw InputError("{}: the problem's own solution fails on it; check it against the statement", input.string());
    write_file(test.answer = scratch / "own.ans", *answer);
  }
  Problem own = problem;
  own.limits.time = examiner.time_limit();
  own.tests = {test};
  own.scoring = false;
  return own;
}

Source load_submission(const fs::path& path, const Problem& problem) {
  if (!fs::exists(path)) throw InputError("{}: no such file; check the path", path.string());
  const auto own = std::ranges::find(problem.examples, full_path(path),
                                     [](const Example& example) { return full_path(example.path); });
  Source source = own != problem.examples.end() ? load_example(*own, problem)
                                                : load_source(path, Role::submission, problem.languages);
  if (language_of(source, problem.languages) == nullptr) {
    Strings extensions;
    for (const Language& language : problem.languages.all()) {
      if (!has(extensions, language.extensions.front())) extensions.push_back(language.extensions.front());
    }
    throw InputError(
        "{}: its language cannot be told from its name; use one of {} (an input of your own goes after --input)",
        path.string(), join(extensions, " "));
  }
  return source;
}

}  // namespace judge
