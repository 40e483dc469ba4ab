#include "testgen/mutate.h"

#include "base/text/unicode.h"
#include "explain/counterexample.h"
#include "explain/explanation.h"
#include "judging/judging.h"
#include "problem/programs.h"
#include "report/text.h"
#include "source/mutants.h"
#include "testgen/saved_tests.h"

namespace judge {
namespace {

constexpr std::size_t most_mutants_of_a_file = 150;
constexpr std::int64_t hunting_rounds = 140;

std::vector<Submission> mutable_solutions(Engine& engine, PreparedProblem& prepared,
                                          std::vector<const Example*>& examples, Strings& notes) {
  std::vector<Submission> submissions;
  const Problem& problem = prepared.problem;
  // Each solution in the first language is taken, and then one in each other. Unit tests differ by language, so there
  // all are.
  for (const Language& language : problem.submissions.languages.all()) {
    const std::size_t most = submissions.empty() || !problem.unit_tests.empty() ? SIZE_MAX : submissions.size() + 1;
    for (const Example* example : prepared.accepted()) {
      Source source = load_example(*example, problem);
      if (language_of(source, problem.submissions.languages) != &language) continue;
      if (!language.mutates || submissions.size() == most) {
        notes.push_back(fmt::format(
            "{} is left out, as {}", example->name,
            language.mutates ? "another in its language is taken" : "no bugs are planted in " + language.name));
        continue;
      }
      submissions.push_back({&prepared, std::move(source)});
      examples.push_back(example);
    }
  }
  if (submissions.empty())
    throw InputError(prepared.problem.folder / "submissions/accepted",
                     "mutate needs an accepted solution in C, C++, Java or Python", "add one");
  for (const Result& result : judge_all(engine, submissions, {prepared.reuse})) {
    if (result.verdict != Verdict::AC)
      throw InputError(prepared.problem.folder,
                       {"accepted/{} gets {} as it is, so every mutant would seem caught", result.submission,
                        code_of(result.verdict)},
                       "run `judge verify`");
  }
  return submissions;
}

void plant_bugs(const Submission& original, const Example& example, std::vector<Submission>& submissions,
                MutationReport& report) {
  for (std::size_t file = 0; file < original.source.files.size(); ++file) {
    const NamedFile& clean = original.source.files[file];
    const Problem& problem = original.prepared->problem;
    const Language& language = *language_of(original.source, problem.submissions.languages);
    const bool is_folder = fs::is_directory(example.path);
    const std::string name = fs::path("submissions") /
                             (is_folder ? fs::path(example.name) : fs::path(example.name).parent_path()) / clean.name;
    const bool is_its_own = language.owns(clean.name) && (file == 0 || is_folder || !problem.unit_tests.empty());
    const std::vector<Mutant> all = is_its_own ? mutants_of(clean.content, language.syntax) : std::vector<Mutant>{};
    const std::size_t taken = std::min(all.size(), most_mutants_of_a_file);
    if (taken < all.size())
      report.notes.push_back(
          fmt::format("{} has {} mutants, of which {} are tried, evenly spread", name, all.size(), taken));
    for (std::size_t i = 0; i < taken; ++i) {
      const Mutant& mutant = all[i * all.size() / taken];
      submissions.emplace_back(original).source.files[file].content = mutant.text;
      report.mutants.push_back({.file = name,
                                .line = mutant.line,
                                .code = std::string(trim(lines_of(clean.content)[mutant.line - 1])),
                                .change = mutant.change});
    }
  }
}

// A mutant that passes the tests is missed if some generated input tells it from the original.
void hunt_survivors(Engine& engine, const std::vector<Submission>& mutants, const std::vector<Result>& results,
                    MutationReport& report) {
  std::vector<Submission> survivors;
  std::vector<Result> hunted;
  std::vector<MutantFate*> fates;
  for (std::size_t i = 0; i < results.size(); ++i) {
    if (results[i].verdict == Verdict::JE) throw Fault(results[i].message);
    if (results[i].verdict != Verdict::AC) continue;
    survivors.push_back(mutants[i]);
    hunted.push_back(results[i]);
    fates.push_back(&report.mutants[i]);
  }
  if (!survivors.empty() && can_hunt(*survivors.front().prepared)) {
    const Hunt hunt{0, [](std::int64_t round) { return round < hunting_rounds; }};
    explain_all(engine, survivors, hunted, {}, {.hints = false, .hunt = hunt});
  }
  for (std::size_t i = 0; i < hunted.size(); ++i) {
    fates[i]->input = hunted[i].counterexample;
    fates[i]->kind = fates[i]->input ? MutantFate::Kind::missed : MutantFate::Kind::no_difference;
  }
}

}  // namespace

MutationReport mutate(Engine& engine, PreparedProblem& prepared, const Progress& progress) {
  MutationReport report;
  std::vector<const Example*> examples;
  const std::vector<Submission> originals = mutable_solutions(engine, prepared, examples, report.notes);
  std::vector<Submission> submissions;
  for (std::size_t i = 0; i < originals.size(); ++i) plant_bugs(originals[i], *examples[i], submissions, report);
  const std::vector<Result> results =
      judge_all(engine, submissions, {.reuse = prepared.reuse, .extent = Extent::first_failure, .progress = progress});
  if (!prepared.problem.runs_programs())
    report.notes.emplace_back(
        "a mutant that passes every unit test is harmless or needs a new test; the judge cannot tell which");
  if (prepared.problem.runs_programs() && !can_hunt(prepared))
    report.notes.emplace_back("no inputs are tried on the survivors, as that needs a grammar or a generator");
  hunt_survivors(engine, submissions, results, report);
  std::size_t next = 0;
  report.not_compiled =
      std::erase_if(report.mutants, [&](const MutantFate& /*fate*/) { return results[next++].verdict == Verdict::CE; });
  return report;
}

Strings save_catching_inputs(PreparedProblem& prepared, const MutationReport& report) {
  Strings saved;
  for (const MutantFate& fate : report.mutants) {
    if (!fate.input) continue;
    const std::string name = "mutant-" + digest_of(fate.input->input).substr(0, 8);
    const auto is_it = [&](const fs::path& path) { return path.stem() == name; };
    if (std::ranges::none_of(files_below(prepared.problem.folder / "data"), is_it))
      saved.push_back(add_test(prepared, name, fate.input->input, fate.input->expected));
  }
  return saved;
}

std::string mutation_text(const MutationReport& report, const Palette& palette) {
  using enum MutantFate::Kind;
  std::string text;
  for (const MutantFate::Kind kind : {no_difference, missed}) {
    if (report.count(kind) > 0)
      text += (kind == missed ? palette.bad("Missed by the tests:")
                              : palette.bold("No difference found (these may well be harmless):")) +
              "\n";
    for (const MutantFate& fate : report.mutants) {
      if (fate.kind != kind) continue;
      text += printable(fmt::format("  {}:{}: {}, in: {}\n", fate.file, fate.line, fate.change, fate.code));
      if (fate.input) text += indented(failing_input_text(*fate.input, {}), "    ");
    }
  }
  for (const std::string& note : report.notes) text += palette.doubtful("Note: ") + printable_line(note) + "\n";
  return text + fmt::format("{}: {} caught, {} missed, {} with no difference found ({} more did not compile)\n",
                            counted(report.mutants.size(), "mutant"), report.count(caught), report.count(missed),
                            report.count(no_difference), report.not_compiled);
}

Json mutation_json(const MutationReport& report) {
  Json groups{{"caught", Json::array()}, {"missed", Json::array()}, {"no_difference", Json::array()}};
  for (const MutantFate& fate : report.mutants) {
    std::next(groups.begin(), static_cast<int>(fate.kind))
        ->push_back({{"file", fate.file},
                     {"line", fate.line},
                     {"code", fate.code},
                     {"change", fate.change},
                     {"counterexample", fate.input}});
  }
  return groups;
}

}  // namespace judge
