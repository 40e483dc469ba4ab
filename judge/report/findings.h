#pragma once

#include "base/error.h"
#include "report/console.h"
#include "report/document.h"

namespace judge {

// Something that a check has to say.
struct Finding {
  enum class Severity { warning, failure, unusable, fault };  // After the first, each is its exit code.

  Severity severity = Severity::failure;
  std::string check;  // Which one, such as "input" or a solution's name.
  Diagnostic diagnostic;
  bool is_advice = false;  // A warning about its use in a class, which --strict lets pass.

  [[nodiscard]] std::string text() const;
};

// All that was checked of one problem.
struct Checklist {
  std::string subject;
  Strings checks;
  std::vector<Finding> findings;

  [[nodiscard]] bool passed() const {
    return std::ranges::all_of(findings,
                               [](const Finding& finding) { return finding.severity == Finding::Severity::warning; });
  }
};

void to_json(Json& json, const Finding& finding);
std::string findings_text(const std::vector<Finding>& findings, const Palette& palette);
std::string junit_xml(const std::vector<Checklist>& lists);
// Under GitHub Actions: annotations, and the step summary. Elsewhere, nothing.
void report_to_github(const std::vector<Checklist>& lists, const Sink& annotations);

}  // namespace judge
