#include "report/html.h"

#include <kainjow/mustache.hpp>

#include "base/store/resources.h"
#include "base/text/unicode.h"
#include "report/text.h"

namespace judge {
namespace {

namespace mustache = kainjow::mustache;

constexpr std::size_t longest_source_shown = 100'000;
constexpr std::size_t most_test_rows = 25;

// An empty string is false, so that {{#text}} can guard a section.
mustache::data page_data(const Json& json) {
  if (json.is_boolean()) return json.get<bool>();
  if (json.is_number()) return dump(json);
  if (json.is_string() && !json.get_ref<const std::string&>().empty())
    return printable(json.get_ref<const std::string&>());
  if (!json.is_structured()) return false;
  mustache::data data(json.is_array() ? mustache::data::type::list : mustache::data::type::object);
  for (const auto& entry : json.items())
    json.is_array() ? data.push_back(page_data(entry.value())) : data.set(entry.key(), page_data(entry.value()));
  return data;
}

// {{>NAME}} is replaced before parsing, which the engine would otherwise repeat at every use.
std::string with_partials(std::string text) {
  for (const NamedFile& part : resources_below("pages/")) {
    const std::string tag = "{{>" + part.name + "}}";
    if (contains(text, tag)) text = replace_all(text, tag, with_partials(part.content));
  }
  return text;
}

}  // namespace

std::string render_page(const std::string& name, const Json& data) {
  thread_local std::map<std::string, mustache::mustache> parsed;
  if (!parsed.contains(name)) parsed.emplace(name, with_partials(std::string(resource("pages/" + name + ".html"))));
  mustache::mustache& page = parsed.at(name);
  std::string html = page.render(page_data(data));
  if (!page.is_valid()) throw Fault("the template {} is broken: {}", name, page.error_message());
  return html;
}

Json failing_input_view(const FailingInput& failing) {
  const std::vector<std::string_view> expected = lines_of(failing.expected);
  Json got = Json::array();
  for (const std::string_view line : lines_of(failing.got)) {
    const bool same = got.size() < expected.size() && words_of(line) == words_of(expected[got.size()]);
    got.push_back({{"line", line.substr(0, line.find_last_not_of('\r') + 1)}, {"differs", !same}});
  }
  Json turns = Json::array();
  for (const std::string& text : failing.transcript) {
    const bool is_typed = turns.size() % 2 == 1;
    turns.push_back(
        {{"text", is_typed && !text.empty() && !text.ends_with('\n') ? text + "\n" : text}, {"typed", is_typed}});
  }
  return {{"title", failing_input_title(failing)},
          {"has_turns", !turns.empty()},
          {"turns", turns},
          {"input", failing.input},
          {"expected", failing.expected},
          {"got", got},
          {"errors", trim(failing.errors)}};
}

Json result_view(const Result& result, const std::vector<NamedFile>& source) {
  Json view{{"verdict", code_of(result.verdict)}, {"words", words_for(result.verdict)},
            {"submission", result.submission},    {"outcome", outcome_line(result)},
            {"limits", limits_line(result)},      {"message", fullest_message(result)}};
  Json tests = Json::array();
  for (const TestResult& test : result.tests) {
    if (test.verdict == Verdict::AC || tests.size() == most_test_rows) continue;
    const std::string usage = test.wall > Duration{} ? to_string(test.cpu) + ", " + to_string(test.memory) : "";
    tests.push_back({{"test", test.name},
                     {"code", code_of(test.verdict)},
                     {"usage", usage},
                     {"cases", cases_line(test)},
                     {"why", test.message.empty() && test.name.starts_with("secret test ") ? "Its details are withheld."
                                                                                           : test.message}});
  }
  view["has_failures"] = !tests.empty();
  view["failures"] = std::move(tests);
  for (const GroupResult& group : result.groups) {
    if (!group.name.empty())
      view["groups"].push_back(
          {{"group", group.title()}, {"code", code_of(group.verdict)}, {"earned", points_line(group)}});
  }
  if (const FailingInput* failing = best_failing_input(result)) view["failing"] = failing_input_view(*failing);
  if (result.first_failure && result.first_failure->is_unit())
    view["printed"] = {{"test", result.first_failure->test}, {"text", trim(result.first_failure->errors)}};
  for (const Deduction& deduction : result.deductions) view["hints"].push_back(deduction_line(deduction));
  for (const Hint& hint : result.hints) view["hints"].push_back(hint.text);
  for (const NamedFile& file : source)
    view["files"].push_back({{"file", file.name}, {"code", clipped(file.content, longest_source_shown)}});
  return view;
}

}  // namespace judge
