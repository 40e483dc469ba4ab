#include "testgen/validate.h"

#include "base/text/encoding.h"
#include "grammar/reader.h"

namespace judge {

std::vector<Finding> validate_file(const Grammar& grammar, const fs::path& path, std::set<std::string>& reached) {
  const std::string saved = read_file(path, largest_input);
  const std::string text = decode_data(saved);
  std::vector<Finding> findings;
  if (text != saved) {
    const char* how = saved.starts_with("\xef\xbb\xbf")       ? "has a BOM"
                      : contains(saved, std::string(1, '\0')) ? "is not UTF-8"
                      : contains(saved, "\r")                 ? "has CRLF line ends"
                                                              : "lacks its last line feed";
    findings.push_back({Finding::Severity::warning,
                        "input",
                        {path, {"it {}", how}, "judging copes, but other systems want plain UTF-8 with line feeds"}});
  }
  Reading reading = read_input(grammar, text);
  if (const auto& violation = reading.violation)
    findings.push_back(
        {Finding::Severity::failure, "input", {{path, violation->line, violation->column}, violation->message}});
  reached.merge(reading.bounds_reached);
  return findings;
}

const Grammar& grammar_for(const Problem& problem, std::string_view purpose) {
  if (!problem.inputs.grammar)
    throw InputError(
        problem.folder / "judge.yaml", {"{} needs the input grammar", purpose},
        R"(add an "input:" section, or run `judge infer --write` and look its draft over (a pack for students has none))");
  return *problem.inputs.grammar;
}

std::vector<Finding> ask_validators(PreparedProblem& prepared, const fs::path& path) {
  const InputValidators& validators = prepared.inputs.validators();
  std::vector<Finding> findings;
  for (const Diagnostic& note : validators.not_run) {
    const bool is_unchecked = !prepared.problem.inputs.grammar;
    findings.push_back({is_unchecked ? Finding::Severity::fault : Finding::Severity::warning, "input", note});
  }
  if (const auto refusal = validators.refusal_in_every_group(decode_data(read_file(path, largest_input))))
    findings.push_back({Finding::Severity::failure, "input", {path, *refusal}});
  return findings;
}

}  // namespace judge
