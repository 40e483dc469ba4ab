#include <pugixml.hpp>
#include <sstream>

#include "base/text/unicode.h"
#include "report/findings.h"

namespace judge {
namespace {

// Returns the element's name if the check did not pass.
std::string add_test_case(pugi::xml_node suite, const Checklist& list, const std::string& check) {
  pugi::xml_node test = suite.append_child("testcase");
  test.append_attribute("classname") = printable_line(list.subject).c_str();
  test.append_attribute("name") = printable_line(check).c_str();
  Strings errors;
  Strings warnings;
  std::string kind;
  for (const Finding& finding : list.findings) {
    if (finding.check != check) continue;
    const bool warns = finding.severity == Finding::Severity::warning;
    (warns ? warnings : errors).push_back(printable(finding.text()));
    if (!warns && kind != "error") kind = finding.severity == Finding::Severity::failure ? "failure" : "error";
  }
  if (!errors.empty()) {
    pugi::xml_node failure = test.append_child(kind.c_str());
    failure.append_attribute("message") = std::string(first_line(errors.front())).c_str();
    failure.text() = join(errors, "\n").c_str();
  }
  if (!warnings.empty()) test.append_child("system-out").text() = join(warnings, "\n").c_str();
  return kind;
}

}  // namespace

std::string junit_xml(const std::vector<Checklist>& lists) {
  pugi::xml_document document;
  pugi::xml_node suites = document.append_child("testsuites");
  for (const Checklist& list : lists) {
    pugi::xml_node suite = suites.append_child("testsuite");
    Strings outcomes;
    for (const std::string& check : list.checks) outcomes.push_back(add_test_case(suite, list, check));
    suite.append_attribute("name") = printable_line(list.subject).c_str();
    suite.append_attribute("tests") = outcomes.size();
    suite.append_attribute("failures") = std::ranges::count(outcomes, "failure");
    suite.append_attribute("errors") = std::ranges::count(outcomes, "error");
  }
  std::ostringstream text;
  document.save(text, "  ");
  return text.str();
}

}  // namespace judge
