#include "judging/autograder_report.h"

#include <pugixml.hpp>

#include "base/text/encoding.h"
#include "judging/result_json.h"

namespace judge {
namespace {

using ReportTest = AutograderReport::Test;

std::optional<double> number_at(const Json& map, const char* key) {
  const Json value = map.value(key, Json());
  if (value.is_null()) return std::nullopt;
  const std::optional<double> number =
      value.is_string() ? parse_number<double>(trim(value.get<std::string>())) : value.get<double>();
  if (!number || !std::isfinite(*number)) throw InputError(nowhere, {R"(a "{}" is not a number)", key});
  return number;
}

std::string text_at(const Json& map, const char* key, const std::string& fallback = "") {
  const Json value = map.value(key, Json());
  if (value.is_null()) return fallback;
  return value.is_string() ? value.get<std::string>() : dump(value);
}

// Its keys are those of Gradescope's "Autograder Specifications".
void read_gradescope(const Json& json, AutograderReport& report) {
  const std::string visibility = text_at(json, "visibility", "visible");
  report.has_own_scores = true;
  report.score = number_at(json, "score");
  report.output = text_at(json, "output");
  report.shows_output = visibility == "visible";
  for (const Json& entry : json.value("tests", Json::array())) {
    const double points = number_at(entry, "score").value_or(0);
    const double most = number_at(entry, "max_score").value_or(std::max(points, 0.0));
    const bool has_failed = text_at(entry, "status") == "failed" || points < most;
    const std::string name = text_at(entry, "number") + " " + text_at(entry, "name");
    report.tests.push_back({std::string(trim(name)), has_failed ? Verdict::WA : Verdict::AC, points, most,
                            text_at(entry, "output"), text_at(entry, "visibility", visibility) == "visible"});
  }
  if (!report.score && report.tests.empty()) throw InputError(nowhere, R"(it has no "score" and no "tests")");
}

void read_junit(std::string_view text, AutograderReport& report) {
  pugi::xml_document document;
  if (const pugi::xml_parse_result parsed = document.load_buffer(text.data(), text.size()); !parsed)
    throw InputError(nowhere, {"it is not whole XML ({})", parsed.description()});
  for (const pugi::xpath_node& found : document.select_nodes("//testcase[not(skipped)]")) {
    const pugi::xml_node test = found.node();
    const std::string owner = test.attribute("classname").value();
    const std::string name = test.attribute("name").value();
    if (has(Strings{"notrun", "disabled"}, test.attribute("status").value())) continue;
    const pugi::xml_node failure = test.select_node("failure | error").node();
    const Verdict verdict = test.child("error").empty() ? Verdict::WA : Verdict::RTE;
    const std::string brief = failure.attribute("message").value();
    const std::string_view full = trim(failure.text().get());
    report.tests.push_back({owner.empty() || owner == name ? name : fmt::format("{}.{}", owner, name),
                            failure.empty() ? Verdict::AC : verdict, failure.empty() ? 1.0 : 0.0, 1,
                            contains(full, brief) ? std::string(full) : fmt::format("{}\n{}", brief, full)});
  }
}

// testanything.org's version 14. A test that has subtests counts through them, unless it alone has failed.
class TapReader {
 public:
  explicit TapReader(AutograderReport& report) : tests_(report.tests) {}

  void read(std::string_view text) {
    for (const std::string_view line : lines_of(text))
      take(trim(line), std::min(line.find_first_not_of(' '), line.size()));
    if (seen_ == 0 && !planned_) throw InputError(nowhere, "it is not JUnit XML, TAP or Gradescope's JSON");
    if (planned_ != seen_)
      throw InputError(nowhere, {"it has {}, but {}", counted(seen_, "test"),
                                 planned_ ? fmt::format("its plan is 1..{}", *planned_) : "no plan such as 1..5"});
  }

 private:
  void take(std::string_view line, std::size_t indent) {
    const bool was_in_block = is_in_block_;
    is_in_block_ = indent > 0 && (is_in_block_ ? line != "..." : line == "---");
    is_explaining_ &= !line.starts_with("# Subtest") && (was_in_block || is_in_block_ || line.starts_with('#'));
    if (is_explaining_ && was_in_block == is_in_block_)
      tests_.back().output.append(is_in_block_ ? line : trim(line.substr(1))).append("\n");
    if (was_in_block || is_in_block_) return;
    if (indent == 0 && line.starts_with("1..")) planned_ = parse_number<std::size_t>(words_of(line).front().substr(3));
    if (line.starts_with("Bail out!")) throw InputError(nowhere, "it bails out");
    const bool is_ok = line == "ok" || line.starts_with("ok ");
    if (is_ok || line == "not ok" || line.starts_with("not ok ")) add(trim(line.substr(is_ok ? 2 : 6)), is_ok, indent);
  }

  void add(std::string_view name, bool is_ok, std::size_t indent) {
    seen_ += indent == 0 ? 1 : 0;
    const bool is_group = indent < last_indent_;
    const bool has_failed_inside =
        is_group && std::exchange(failed_at_indent_, std::min(failed_at_indent_, indent)) > indent;
    last_indent_ = indent;
    name.remove_prefix(std::min(name.find_first_not_of("0123456789"), name.size()));
    const std::size_t hash = std::min((" " + std::string(name)).find(" #"), name.size());
    const std::string directive = lower(trim(name.substr(std::min(hash + 1, name.size()))));
    if (directive.starts_with("skip") || directive.starts_with("todo") || (is_group && (is_ok || has_failed_inside)))
      return;
    name = trim(trim(name).starts_with('-') ? trim(name).substr(1) : name);
    tests_.push_back({name.empty() ? std::to_string(seen_) : std::string(name), is_ok ? Verdict::AC : Verdict::WA,
                      is_ok ? 1.0 : 0.0});
    is_explaining_ = !is_ok;
    if (!is_ok) failed_at_indent_ = indent;
  }

  std::vector<ReportTest>& tests_;
  std::optional<std::size_t> planned_;
  std::size_t seen_ = 0;  // At the top level.
  std::size_t last_indent_ = 0;
  std::size_t failed_at_indent_ = 0;
  bool is_in_block_ = false;    // Of YAML.
  bool is_explaining_ = false;  // The lines are about the test that has just failed.
};

}  // namespace

double AutograderReport::points() const {
  double sum = 0;
  for (const Test& test : tests) sum += test.points;
  return score.value_or(sum);
}

double AutograderReport::most() const {
  double sum = 0;
  for (const Test& test : tests) sum += test.most;
  return sum;
}

void read_report(std::string_view text, AutograderReport& report) {
  const std::string plain = decode_text(text);
  if (trim(plain).starts_with('<')) return read_junit(text, report);
  if (!trim(plain).starts_with('{')) return TapReader(report).read(plain);
  constexpr int deepest = 64;
  const auto refuse_depth = [](int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
    if (depth > deepest) throw InputError(nowhere, "it is nested too deep");
    return true;
  };
  try {
    read_gradescope(Json::parse(plain, refuse_depth), report);
  } catch (const Json::exception&) {
    throw InputError(nowhere, "it is not JSON as Gradescope takes it");
  }
}

}  // namespace judge
