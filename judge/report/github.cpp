#include <fstream>

#include "base/log.h"
#include "base/text/unicode.h"
#include "report/findings.h"

namespace judge {
namespace {

constexpr std::size_t largest_summary = 900'000;  // GitHub drops one of 1 MiB.

std::string command_data(std::string_view text) {
  return replace_all(replace_all(replace_all(printable(text), "%", "%25"), "\n", "%0A"), "##[", "## [");
}
std::string command_property(std::string_view text) {
  return replace_all(replace_all(command_data(text), ":", "%3A"), ",", "%2C");
}

std::string markdown_text(std::string_view text) {
  std::string escaped;
  for (const char c : printable_line(text))
    escaped += contains("\\`*_[]<>&|#!~@:$", std::string_view(&c, 1)) ? std::string{'\\', c} : std::string{c};
  return escaped;
}

std::string annotation(const Finding& finding, const std::string& subject) {
  std::string properties = "title=" + command_property(subject + ", " + finding.check);
  const std::string workspace = environment("GITHUB_WORKSPACE");
  if (!finding.diagnostic.place.file.empty())
    properties += ",file=" + command_property(full_path(finding.diagnostic.place.file)
                                                  .lexically_proximate(full_path(workspace.empty() ? "." : workspace))
                                                  .native());
  if (finding.diagnostic.place.line > 0) properties += fmt::format(",line={}", finding.diagnostic.place.line);
  if (finding.diagnostic.place.column > 0) properties += fmt::format(",col={}", finding.diagnostic.place.column);
  return fmt::format("::{} {}::{}\n", finding.severity == Finding::Severity::warning ? "warning" : "error", properties,
                     command_data(finding.diagnostic.advice()));
}

}  // namespace

void report_to_github(const std::vector<Checklist>& lists, const Sink& annotations) {
  if (environment("GITHUB_ACTIONS").empty()) return;
  std::string summary = "## judge verify\n\n| problem | result | findings |\n|---|---|---|\n";
  std::string details = "\n";
  for (const Checklist& list : lists) {
    summary += fmt::format("| {} | {} | {} |\n", markdown_text(list.subject), list.passed() ? "passed" : "**failed**",
                           list.findings.size());
    for (const Finding& finding : list.findings) {
      annotations(annotation(finding, list.subject));
      details += fmt::format("- {}: {}\n", finding.severity == Finding::Severity::warning ? "warning" : "**error**",
                             markdown_text(finding.text()));
    }
  }
  if (const std::string path = environment("GITHUB_STEP_SUMMARY"); !path.empty()) {
    if (!(std::ofstream(path, std::ios::app) << clipped(summary + details, largest_summary) << std::flush))
      log_warning("cannot write the step summary to " + path);
  }
}

}  // namespace judge
