#include "testgen/generate.h"

#include <set>
#include "base/log.h"
#include "base/text/unicode.h"
#include "grammar/reader.h"
#include "judging/test_run.h"
#include "testgen/agreement.h"
#include "testgen/manifest.h"

namespace judge {
namespace {

Duration time_for_answers(const Problem& problem) {
  return problem.limits.time ? *problem.limits.time * 5 + 2s : unhurried_limit;
}

// Makes every file in a folder aside, and touches the problem only once all of them are known to be good.
class DataMaker {
 public:
  DataMaker(Engine& engine, const Problem& problem, GenerateMode mode)
      : pool_(engine.pool),
        problem_(problem),
        prepared_(engine, problem, {}, time_for_answers(problem)),
        agreement_(prepared_),
        mode_(mode),
        data_(problem.folder / "data"),
        old_(Manifest::load(data_)) {}

  Generation run() {
    pool_.for_each(problem_.inputs.plan.size(), [&](std::size_t i) { make_inputs(problem_.inputs.plan[i]); });
    drop_duplicates();
    std::vector<Test> tests = tests_to_answer();
    if (mode_ != GenerateMode::check_inputs && !tests.empty()) {
      const std::vector<const Example*>& accepted = prepared_.accepted();
      if (accepted.empty())
        throw InputError(problem_.folder / "submissions/accepted", "there is no solution to give answers", "add one");
      pool_.for_each(accepted.size(), [&](std::size_t i) { prepared_.solution(*accepted[i]); });
      pool_.for_each(tests.size(), [&](std::size_t i) { make_answer(tests[i], i); });
    }
    made_.oracle_cases = agreement_.oracle_cases();
    if (!objections_.empty()) {
      made_.findings = {objections_.begin()->second};
    } else {
      compare();
      if (mode_ == GenerateMode::write) write();
    }
    return made_;
  }

 private:
  void stage(const std::string& name, std::string_view content, const Place& place) {
    write_file(staging_ / name, content);
    const Digest digest = digest_of(content);
    const std::scoped_lock lock(mutex_);
    if (!new_.files.emplace(name, digest).second)
      throw InputError(place, {"two tests would both be {}", name}, "rename one");
  }

  // For a group, the first of a few outputs that is within its bounds.
  Strings generated_inputs(const PlannedTest& test) {
    constexpr std::int64_t seeds_for_a_group = 12;
    Strings inputs;
    for (std::int64_t number = 1; number <= (test.grammar ? seeds_for_a_group : test.count); ++number) {
      inputs.push_back(prepared_.inputs.run_generator(test, test.seed(number), test.grammar ? 1 : number));
      if (test.grammar && !read_input(*test.grammar, inputs.back()).violation) break;
      if (test.grammar) inputs.clear();
    }
    return inputs;
  }

  Strings drawn_inputs(const PlannedTest& test) {
    Shortfall shortfall;
    Strings inputs;
    try {
      inputs = test.inputs(0, &shortfall);
    } catch (const InputError&) {
      if (!test.is_extra) throw;
    }
    if (test.is_extra) return shortfall.lacks_motif || shortfall.of_values ? Strings{} : inputs;
    const bool is_too_small = shortfall.of_sizes && (!test.is_the_judges || test.style.sizes == Fill::high);
    const bool has_other_values = !test.is_the_judges && (shortfall.of_values || shortfall.lacks_motif);
    if (mode_ != GenerateMode::write || (!is_too_small && !has_other_values)) return inputs;
    log_warning(Diagnostic(test.place,
                           {R"(test "{}" fell back to random {}, as {})", test.name, is_too_small ? "sizes" : "values",
                            shortfall.rule.empty() ? "nothing in it can take those that it asks for"
                                                   : "otherwise " + shortfall.rule},
                           "name the rule, as with path(n, u, v), or write a generator (run:)")
                    .text());
    return inputs;
  }

  [[nodiscard]] bool was_written(const PlannedTest& test) const {
    return old_.files.contains("secret/" + test.name + ".in");
  }

  // A check of data from before the judge planned its extra tests does not ask for them.
  [[nodiscard]] bool wants_extras() const {
    const auto shows_them = [&](const PlannedTest& test) { return test.is_extra && was_written(test); };
    return mode_ == GenerateMode::write || old_.files.empty() || std::ranges::any_of(problem_.inputs.plan, shows_them);
  }

  void make_inputs(const PlannedTest& test) {
    if (test.is_extra && !wants_extras()) return;
    Strings inputs = test.run.empty() ? drawn_inputs(test) : generated_inputs(test);
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      if (const auto violation =
              problem_.inputs.grammar ? read_input(*problem_.inputs.grammar, inputs[i]).violation : std::nullopt) {
        if (test.is_extra || test.kind == PlannedTest::Kind::small_cases)
          continue;  // Packed together, they may miss a rule about the whole file.
        throw InputError(test.place, {R"(test "{}" is not valid, at its line {}, column {}: {})", test.name,
                                      violation->line, violation->column, violation->message});
      }
      const std::string name = "secret/" + test.file_name(i + 1, inputs.size());
      if (const auto input = validated(test, name, i, std::move(inputs[i]))) stage(name + ".in", *input, test.place);
    }
  }

  // The package's validator has the last word. Cases that it refuses are left out, and a drawn file is drawn again.
  std::optional<std::string> validated(const PlannedTest& test, const std::string& name, std::size_t index,
                                       std::string input) {
    constexpr int most_attempts = 20;
    constexpr int most_questions = 150;
    const TestSettings& settings = settings_for(name);
    const auto accepts = [&](const std::string& text) {
      return !prepared_.inputs.validators().refusal(text, settings);
    };
    const std::optional<std::string> refusal = prepared_.inputs.validators().refusal(input, settings);
    if (!refusal) return input;
    if (test.is_extra) return std::nullopt;
    for (int attempt = 1; test.grammar; ++attempt) {
      if (auto rest = accepted_cases(*test.grammar, input, accepts, attempt < 3 ? most_questions : 0)) return rest;
      if (test.kind != PlannedTest::Kind::drawn || attempt == most_attempts) break;
      input = test.inputs(attempt).at(index);
    }
    if (mode_ == GenerateMode::check_inputs && old_.files.contains(name + ".in")) return input;  // `verify` names it.
    const bool is_ours = std::ranges::any_of(
        problem_.inputs.plan, [](const PlannedTest& one) { return one.kind == PlannedTest::Kind::small_cases; });
    const bool has_stand_in = test.is_the_judges && !prepared_.inputs.generators().empty();
    if (test.kind == PlannedTest::Kind::enumerated || test.kind == PlannedTest::Kind::small_cases || has_stand_in ||
        (is_ours && test.is_the_judges && test.style.values != Fill::random))
      return std::nullopt;
    throw InputError(test.place, {R"(test "{}" is not valid, as {})", test.name, *refusal},
                     R"(say the same under "also", or write a generator (run:))");
  }

  // Those of its folder.
  [[nodiscard]] const TestSettings& settings_for(const std::string& name) const {
    const TestSettings* found = &problem_.usual_settings();
    for (const Group* group = &problem_.data; group != nullptr;) {
      const auto inner =
          std::ranges::find_if(group->groups, [&](const Group& one) { return name.starts_with(one.name + "/"); });
      group = inner == group->groups.end() ? nullptr : &*inner;
      if (group != nullptr) found = &group->settings;
    }
    return *found;
  }

  // One that an earlier release wrote stays, until it is deleted. So does one that a group needs by its name.
  void drop_duplicates() {
    const auto identity = [&](const std::string& name, const Digest& digest) {
      Hasher hasher = Hasher().add(digest).add(fs::path(name).parent_path().native());
      const Test test{name.substr(0, name.size() - 3)};
      for (const PointGroup& group : problem_.scoring.groups)
        hasher.add(std::ranges::any_of(group.globs, [&](const std::string& glob) { return picks(glob, test); }));
      return hasher.digest();
    };
    const auto is_there = [&](const auto& file) {
      return old_.files.contains(file.first) && is_current(file.first, file.second);
    };
    std::set<Digest> seen;
    for (const Test& test : new_.files.empty() ? std::vector<Test>{} : problem_.tests) {
      const std::string name = test.name + ".in";
      if (!old_.files.contains(name) && !new_.files.contains(name))
        seen.insert(identity(name, digest_of(open_data(test.input))));
    }
    std::set<std::string> kept;
    for (const auto& file : new_.files) {
      if (is_there(file)) seen.insert(identity(*kept.insert(file.first).first, file.second));
    }
    std::erase_if(new_.files, [&](const auto& file) {
      return !kept.contains(file.first) && !seen.insert(identity(file.first, file.second)).second;
    });
  }

  // The generated inputs, and the hand-written ones whose answer is missing or is ours.
  std::vector<Test> tests_to_answer() {
    std::vector<Test> tests;
    for (const auto& [file, digest] : new_.files) {
      const std::string name = file.substr(0, file.size() - 3);
      const auto known = std::ranges::find(problem_.tests, name, &Test::name);
      tests.push_back(known != problem_.tests.end() ? *known : Test{.name = name, .settings = settings_for(name)});
      tests.back().input = staging_ / file;
    }
    for (const Test& test : problem_.tests) {
      const bool by_hand = !old_.files.contains(test.name + ".in") && !new_.files.contains(test.name + ".in");
      if (by_hand && (test.answer.empty() || old_.files.contains(test.name + ".ans"))) tests.push_back(test);
    }
    return tests;
  }

  void make_answer(const Test& test, std::size_t index) {
    if (const std::scoped_lock lock(mutex_); !objections_.empty() && objections_.begin()->first < index) return;
    const bool unchecked = problem_.inputs.grammar && !is_within(test.input, staging_.path());
    const bool others_judge =
        prepared_.accepted().size() > 1 || problem_.inputs.oracle || !problem_.checking.validators.empty();
    const std::string input = unchecked || others_judge ? open_data(test.input).content() : "";  // It may be huge.
    const Example& reference = *prepared_.accepted().front();
    std::string answer;
    std::optional<Finding> finding;
    if (const auto violation = unchecked ? read_input(*problem_.inputs.grammar, input).violation : std::nullopt) {
      finding = {
          Finding::Severity::failure, "input", {{test.input, violation->line, violation->column}, violation->message}};
    } else if (problem_.checking.is_batch()) {
      Test unanswered = test;
      unanswered.answer.clear();
      const TestRun tried = try_test(prepared_, prepared_.solution(reference), unanswered, prepared_.time_limit());
      if (tried.result.verdict != Verdict::AC)
        finding = {Finding::Severity::failure,
                   reference.name,
                   {reference.path, {"on {} it {}", test.name, tried.result.message}}};
      answer = tried.output.content();
    }
    if (!finding) finding = agreement_.of_solutions(input, answer, test);
    if (!finding) finding = agreement_.of_oracle(input, test);
    stage(test.name + ".ans", answer, test.input);
    const std::scoped_lock lock(mutex_);
    if (finding) objections_.emplace(index, *finding);
  }

  // Line ends do not count, as git may have changed them.
  [[nodiscard]] Digest on_disk(const std::string& name) const {
    return fs::exists(data_ / name) ? digest_of(open_data(data_ / name)) : "";
  }
  [[nodiscard]] bool is_current(const std::string& name, const Digest& digest) const {
    return fs::exists(data_ / name) && (digest_of(Fd::for_reading(data_ / name)) == digest || on_disk(name) == digest);
  }

  // An answer that someone has corrected, to an input that they wrote, is their work.
  void require_unedited_answer(const std::string& name) const {
    if (new_.files.contains(fs::path(name).replace_extension(".in")) || is_current(name, old_.files.at(name))) return;
    throw InputError(data_ / name, "it has been edited, and differs from what the solutions give",
                     {"delete it, or keep it by removing its line from {}", Manifest::path_in(data_).string()});
  }

  void compare() {
    const auto drifted = [&](const std::string& name, const char* how) {
      if (mode_ != GenerateMode::write)
        made_.findings.push_back(
            {Finding::Severity::failure, "test plan", {data_ / name, how, "run `judge generate`"}});
    };
    for (const auto& [name, digest] : new_.files) {
      const bool exists = fs::exists(data_ / name);
      if (exists && !old_.files.contains(name) && !is_current(name, digest)) {
        throw InputError(data_ / name,
                         "the plan has a test of this name, but judge did not write this file and leaves it alone",
                         "rename one of them");
      }
      if (is_current(name, digest)) {
        ++made_.unchanged;
      } else {
        if (exists && mode_ == GenerateMode::write) require_unedited_answer(name);
        made_.written.push_back(name);
        drifted(name, exists ? "it has drifted from what the plan and the solutions give" : "it is missing");
      }
    }
    for (const auto& [name, digest] : old_.files) {
      if (new_.files.contains(name)) continue;
      if (mode_ == GenerateMode::check_inputs && name.ends_with(".ans")) {
        if (!is_current(name, digest)) drifted(name, "it has changed since it was generated");
      } else if (is_current(name, digest)) {  // One that was edited since is someone's work now, and stays.
        made_.removed.push_back(name);
        drifted(name, "it is no longer in the plan");
      }
    }
    if (mode_ != GenerateMode::write) made_.written = made_.removed = {};
  }

  void write() const {
    Manifest both = new_;  // So that every file is known to be ours, wherever this is cut short.
    both.files.insert(old_.files.begin(), old_.files.end());
    both.save(data_);
    for (const std::string& name : made_.written) publish_copy(data_ / name, Fd::for_reading(staging_ / name));
    for (const std::string& name : made_.removed) fs::remove(data_ / name);
    new_.save(data_);
  }

  Pool& pool_;
  const Problem& problem_;
  PreparedProblem prepared_;
  Agreement agreement_;
  GenerateMode mode_;
  fs::path data_;
  Manifest old_;
  Manifest new_;
  TempDir staging_;
  std::mutex mutex_;
  std::map<std::size_t, Finding> objections_;  // By test. Only the first is shown.
  Generation made_;
};

}  // namespace

Generation generate_data(Engine& engine, const Problem& problem, GenerateMode mode) {
  if (mode == GenerateMode::write) require_writable_data(problem);
  return DataMaker(engine, problem, mode).run();
}

}  // namespace judge
