#include "report/findings.h"

#include "base/text/unicode.h"

namespace judge {

std::string Finding::text() const {
  Diagnostic shown = diagnostic;
  shown.place.file = fs::path(shown.place.file).lexically_normal();
  return shown.text();
}

void to_json(Json& json, const Finding& finding) {
  json = {{"severity", finding.severity == Finding::Severity::warning ? "warning" : "error"},
          {"check", finding.check},
          {"file", finding.diagnostic.place.file},
          {"line", finding.diagnostic.place.line > 0 ? Json(finding.diagnostic.place.line) : Json()},
          {"column", finding.diagnostic.place.column > 0 ? Json(finding.diagnostic.place.column) : Json()},
          {"message", finding.diagnostic.advice()}};
}

std::string findings_text(const std::vector<Finding>& findings, const Palette& palette) {
  std::string text;
  for (const Finding& finding : findings) {
    text += (finding.severity == Finding::Severity::warning ? palette.doubtful("warning: ") : palette.bad("error: ")) +
            indented(finding.text(), "  ").substr(2);
  }
  return text;
}

}  // namespace judge
