#include "judging/own_input.h"

#include "grammar/reader.h"
#include "judging/test_run.h"

namespace judge {

OwnInput::OwnInput(PreparedProblem& prepared, std::string_view input, const fs::path& origin,
                   const TestSettings& settings)
    : prepared_(prepared),
      origin_(origin),
      test_{.name = "input", .input = folder_ / "own.in", .settings = settings},
      tests_(prepared, {&test_, 1}) {
  const Problem& problem = prepared.problem;
  if (!problem.runs_programs())
    throw InputError(origin, "this problem has only unit tests or an autograder, which read no input",
                     "leave out --input");
  test_.settings.keeps_output = test_.settings.full_feedback = true;
  write_file(test_.input, input);
  const std::string text = open_data(test_.input).content();
  const std::optional<Grammar>& grammar = problem.inputs.grammar;
  const char* const caution = "a verdict on invalid input may mean nothing";
  if (const auto violation = grammar ? read_input(*grammar, text).violation : std::nullopt) {
    why_invalid_.emplace(Place(origin, violation->line, violation->column), violation->message, caution);
  } else if (const auto refusal = prepared.inputs.validators().refusal_in_every_group(text)) {
    why_invalid_.emplace(origin, *refusal, caution);
  }
}

void OwnInput::find_answer() {
  if (!prepared_.problem.checking.is_batch() || prepared_.accepted().empty()) return;
  const std::optional<std::string> answer = prepared_.inputs.answer_for(open_data(test_.input).content());
  if (!answer) throw InputError(origin_, "the problem's own solution fails on it", "check it against the statement");
  write_file(test_.answer = folder_ / "own.ans", *answer);
}

}  // namespace judge
