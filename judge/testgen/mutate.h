#pragma once

#include "judging/prepared_problem.h"
#include "report/console.h"
#include "report/document.h"

namespace judge {

struct MutantFate {
  enum class Kind { caught, missed, no_difference };

  Kind kind = Kind::caught;
  std::string file;
  std::size_t line = 0;
  std::string code;  // The line as it was.
  std::string change;
  std::optional<FailingInput> input;  // That would catch a missed one.
};

struct MutationReport {
  std::vector<MutantFate> mutants;
  std::size_t not_compiled = 0;
  Strings notes;

  [[nodiscard]] std::size_t count(MutantFate::Kind kind) const {
    return static_cast<std::size_t>(std::ranges::count(mutants, kind, &MutantFate::kind));
  }
};

MutationReport mutate(Engine& engine, PreparedProblem& prepared, const Progress& progress);
// Adds each input that catches a missed mutant to the data, and returns the files.
Strings save_catching_inputs(PreparedProblem& prepared, const MutationReport& report);

std::string mutation_text(const MutationReport& report, const Palette& palette);
Json mutation_json(const MutationReport& report);

}  // namespace judge
