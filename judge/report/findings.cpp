#include "report/findings.h"

#include "base/text/unicode.h"

namespace judge {

Finding Finding::from_message(Severity severity, std::string check, std::string_view message) {
  Finding finding{.severity = severity, .check = std::move(check), .message = std::string(message)};
  const std::string_view place = message.substr(0, message.find(": "));
  const std::size_t colon = place.rfind(':');
  const auto line =
      colon == std::string_view::npos ? std::nullopt : parse_number<std::int64_t>(place.substr(colon + 1));
  const std::string_view file = line ? place.substr(0, colon) : place;
  if (std::error_code not_a_path; place.size() < message.size() && fs::exists(file, not_a_path)) {
    finding.file = file;
    finding.line = line.value_or(0);
    finding.message = message.substr(place.size() + 2);
  }
  return finding;
}

std::string Finding::text() const {
  std::string place = fs::path(file).lexically_normal();
  for (const std::int64_t number : {line, column}) {
    if (number > 0) place += fmt::format(":{}", number);
  }
  return place.empty() ? message : place + ": " + message;
}

void to_json(Json& json, const Finding& finding) {
  json = {{"severity", finding.severity == Finding::Severity::warning ? "warning" : "error"},
          {"check", finding.check},
          {"file", finding.file},
          {"line", finding.line > 0 ? Json(finding.line) : Json()},
          {"column", finding.column > 0 ? Json(finding.column) : Json()},
          {"message", finding.message}};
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
