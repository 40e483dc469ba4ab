#include "unit/suite_run.h"

#include <cmath>
#include <map>
#include <random>

#include "base/text/unicode.h"

namespace judge {
namespace {

constexpr std::size_t longest_assertion = 1500;
constexpr char start_mark = '\x1e';

std::string order_text(const SuiteRun& run, const std::string& word) {
  constexpr std::array modes{"except", "only", "apart"};
  std::string text =
      fmt::format("{}\n{}\n{}\n", word, modes.at(static_cast<std::size_t>(run.mode)), run.suite.framework->id);
  for (const std::string& target : run.suite.targets) text += "load " + target + "\n";
  for (const NamedFile& file : run.suite.files) text += "file " + file.name + "\n";
  for (const std::string& name : run.suite.submit) text += "submit " + name + "\n";
  for (const std::string& key : run.keys) text += "test " + key + "\n";
  return text;
}

class ReportReader {
 public:
  ReportReader(Outcome outcome, const Program::Runner& runner) : report_{std::move(outcome)}, runner_(runner) {}

  SuiteReport read(std::string_view said, const std::string& word, const Framework& framework) && {
    const std::string mark = word + " ";
    for (std::size_t at = said.find(mark); at != std::string::npos;) {
      const std::size_t start = at + mark.size();
      at = said.find(mark, start);
      take(said.substr(start, at - start), lap_at(bytes(start)));
    }
    for (ReportedTest& test : report_.tests) {
      if (report_.is_done && test.end == TestEnd::not_reached) test.end = TestEnd::skipped;
    }
    share_out_errors();
    for (ReportedTest& test : report_.tests) find_message(test, framework);
    if (report_.is_done) heed_exit(framework);
    return std::move(report_);
  }

 private:
  // The first look at the program after it had written so much.
  [[nodiscard]] Lap lap_at(Bytes output) const {
    const std::vector<Lap>& laps = report_.outcome.laps;
    const auto lap = std::ranges::lower_bound(laps, output, {}, [](const Lap& one) { return one.used.output; });
    return lap == laps.end() ? Lap{report_.outcome.used} : *lap;
  }

  void take(std::string_view entry, const Lap& lap) {
    const std::string_view line = first_line(entry);
    const std::string_view what = line.substr(0, line.find(' '));
    const std::string subject(trim(line.substr(what.size())));
    const std::string said = runner_.tidy(trim(entry.substr(line.size())));
    const std::string message = clipped(said.substr(said.starts_with("./") ? 2 : 0), longest_assertion);
    TestEnd failure = what.starts_with("crashed") ? TestEnd::crashed : TestEnd::failed;
    if (what == "timed-out") failure = TestEnd::timed_out;
    if (what == "test") list(subject);
    if (what == "loaded" && !std::exchange(report_.is_loaded, true)) loading_ = lap.used;
    report_.is_done |= what == "done";
    if (what.ends_with("-around"))
      report_.shared_failures.push_back({subject, failure, message, report_.first_started.empty()});

    const auto place = places_.find(subject);
    if (place == places_.end()) return;
    ReportedTest& test = report_.tests[place->second];
    if (what == "worth" || what == "earned") return weigh(test, what, parse_number<double>(said).value_or(0));
    if (test.has_failed()) return;
    if (what == "start") {
      if (report_.first_started.empty()) report_.first_started = subject;
      test.end = TestEnd::cut_off;
      start_ = lap;
      return;
    }
    test.end = what == "passed" ? TestEnd::passed : (what == "skipped" ? TestEnd::skipped : failure);
    test.message = message;
    test.used = {.cpu = std::min(loading_.cpu, start_.cpu_before) + lap.used.cpu - start_.cpu_before,
                 .wall = loading_.wall + lap.used.wall - start_.used.wall,
                 .memory = lap.used.memory};
  }

  // The score comes after the test's end, and outranks it.
  static void weigh(ReportedTest& test, std::string_view what, double points) {
    if (!std::isfinite(points)) points = 0;
    if (what == "worth") test.worth = std::max(points, 0.0);
    if (what == "worth" || test.worth.value_or(0) == 0 || test.end < TestEnd::passed) return;
    test.share = std::clamp(points / *test.worth, 0.0, 1.0);
    if (test.end == TestEnd::passed && test.share == 1) return;
    test.end = TestEnd::failed;
    test.message = trim(fmt::format("it earns {} of {}\n{}", decimal(points), decimal(*test.worth), test.message));
  }

  static void find_message(ReportedTest& test, const Framework& framework) {
    const auto [first, last] = framework.message_marks;
    if (first.empty() || !test.has_failed() || !test.errors) return;
    const std::size_t start = test.errors->rfind(first);
    const std::string_view rest = start == std::string::npos
                                      ? std::string_view("the test failed")
                                      : std::string_view(*test.errors).substr(start + first.size());
    test.message = clipped(trim(rest.substr(0, rest.find(last))), longest_assertion);
  }

  void list(const std::string& key_and_id) {
    const std::size_t tab = key_and_id.find('\t', key_and_id.find('\t') + 1);
    if (tab == std::string::npos || !places_.emplace(key_and_id.substr(0, tab), report_.tests.size()).second) return;
    report_.tests.push_back({key_and_id.substr(0, tab), runner_.tidy(key_and_id.substr(tab + 1))});
  }

  // Also takes the marks out of the whole.
  void share_out_errors() {
    const std::string marked = runner_.tidy(report_.outcome.errors);
    const std::vector<std::string_view> pieces = split(marked, start_mark);
    report_.errors_before_tests = pieces.empty() ? "" : pieces.front();
    std::string& whole = report_.outcome.errors = report_.errors_before_tests;
    for (std::size_t i = 1; i < pieces.size(); ++i) {
      const auto place = places_.find(std::string(pieces[i]));
      if (place == places_.end()) {
        whole += pieces[i];
      } else if (i + 1 < pieces.size() && !contains(pieces[i + 1], "\n[...]\n") && !contains(pieces[0], "\n[...]\n")) {
        report_.tests[place->second].errors = std::string(pieces.front()).append(pieces[i + 1]);
      }
    }
  }

  // Once the tests have ended, how the program ends counts only if the framework complains.
  void heed_exit(const Framework& framework) {
    Outcome& outcome = report_.outcome;
    if (outcome.ending.stop != Stop::none || outcome.ending.clean()) return;
    outcome.ending = {};
    const std::string_view complaint = framework.complaint_at_exit;
    if (complaint.empty() || !contains(outcome.errors, complaint)) return;
    const std::vector<std::string_view> lines = lines_of(outcome.errors);
    const auto line = std::ranges::find_if(lines, [](std::string_view text) { return contains(text, "ERROR: "); });
    report_.shared_failures.push_back(
        {"", TestEnd::failed, clipped(line == lines.end() ? complaint : *line, longest_assertion)});
  }

  SuiteReport report_;
  const Program::Runner& runner_;
  std::map<std::string, std::size_t> places_;  // In the report's tests, by key.
  Usage loading_;
  Lap start_;  // Of the test that is running.
};

}  // namespace

const SharedFailure* SuiteReport::failure_around(const std::string& key) const {
  const auto covers = [&](const SharedFailure& failure) { return key.starts_with(failure.scope); };
  const auto found = std::ranges::find_if(shared_failures, covers);
  return found == shared_failures.end() ? nullptr : &*found;
}

SuiteReport SuiteRun::operator()(Program& program) const {
  std::random_device device;
  const std::string word = key_for(device(), device(), device(), device());
  const Fd order = sealed_input(order_text(*this, word));
  const Fd output = output_file(limits.output);
  const Program::Runner runner(program, box_memory, around);
  const Job job{.limits = limits, .input = &order, .output = &output, .laps = laps};
  Outcome outcome = runner.box().run(runner.prepare(job, stated_memory), has_machine_alone);
  return ReportReader(std::move(outcome), runner).read(output.content(), word, *suite.framework);
}

std::string_view function_in(std::string_view key) { return key.substr(0, key.find('\t')); }

std::size_t position_in(std::string_view key) {
  return parse_number<std::size_t>(key.substr(key.find('\t') + 1)).value_or(0);
}

}  // namespace judge
