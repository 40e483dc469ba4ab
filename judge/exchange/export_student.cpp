#include "base/formats/archive.h"
#include "exchange/export.h"
#include "judging/prompts.h"
#include "problem/icpc/draft.h"
#include "report/statement/statement.h"

namespace judge {
namespace {

// judge.yaml's languages, then the assignment's on top, as one map. Flags add up; other settings replace.
YamlOut language_settings(const Yaml& own, const Assignment& assignment) {
  std::map<std::string, YamlOut> rows;
  std::map<std::string, Strings> flags;
  for (const Yaml* map : {&own["languages"], &assignment.file["languages"]}) {
    for (const Yaml& row : map->is_map() ? map->entries() : std::vector<Yaml>{}) {
      for (const Yaml& setting : row.entries()) rows[row.key()].set(setting.key(), setting);
      append(flags[row.key()], row["flags"].words());
      rows[row.key()].set("flags", flags[row.key()]);
    }
  }
  return YamlOut::map({rows.begin(), rows.end()});
}

// One problem's folder in the zip. Only what is named here goes in, so nothing secret can slip in by being unknown.
class StudentPack {
 public:
  StudentPack(PreparedProblem& prepared, bool with_validators, fs::path to)
      : prepared_(prepared),
        problem_(prepared.problem),
        validated_(with_validators && !problem_.checking.validators.empty()),
        to_(std::move(to)) {}

  void write(const Assignment& assignment) {
    copy_samples();
    for (const char* part : {"include", "attachments"}) copy_tree(problem_.folder / part, to_ / part);
    if (fs::exists(problem_.folder / "data/testdata.yaml"))
      write_file(to_ / "data/testdata.yaml", YamlOut(Yaml::load(problem_.folder / "data/testdata.yaml"))
                                                 .remove({"grading", "grader_flags", "range"})
                                                 .text());
    write_statement();
    if (!problem_.checking.validators.empty() && !validated_) drop_validator_arguments();
    const Yaml own = Yaml::load(problem_.folder / "judge.yaml");
    YamlOut settings = YamlOut().set("languages", language_settings(own, assignment));
    for (const char* key : {"io", "output", "encoding", "processes", "requires"}) {
      if (own[key]) settings.set(key, own[key]);
    }
    if (problem_.streams.ignores_prompts) write_answers_without_prompts();
    if (!problem_.unit_tests.empty()) settings.set("unit_tests", write_visible_tests());
    if (const std::optional<BuildScript>& build = problem_.submissions.build) {
      write_files(to_ / "build", build->files);
      settings.set("build", YamlOut(own["build"]).set("files", build->files.empty() ? Strings{} : Strings{"build"}));
    }
    if (own["checks"]) settings.set("checks", own["checks"]);
    if (validated_) copy_validators();
    if (validated_ && problem_.checking.testlib) settings.set("testlib", own["testlib"]);
    write_file(to_ / "judge.yaml", settings.text(2));
    write_file(to_ / "problem.yaml", spec());
  }

  // The data of an interactive or multi-pass problem is its validator's, and goes only where that goes.
  [[nodiscard]] bool can_run() const { return problem_.checking.is_batch() || validated_; }

  // What the student should know too.
  [[nodiscard]] Strings limitations() const {
    if (!can_run())
      return {problem_.id +
              ": its validator and its samples' data are left out, as they may give the solution away, so `judge run` "
              "cannot try a solution (export --with-validators adds them)"};
    Strings notes;
    if (!problem_.checking.validators.empty() && !validated_)
      notes.push_back(problem_.id +
                      ": its output validator is left out, as it may give the solution away, so `judge run` only "
                      "compares with the sample's answer (export --with-validators adds it)");
    const bool shows_units = std::ranges::any_of(problem_.unit_tests, &Suite::shows_tests);
    if (!problem_.runs_programs() && !shows_units)
      notes.push_back(problem_.id + ": none of its tests is visible, so `judge run` has nothing to try");
    if (problem_.runs_programs() && !shows_units && std::ranges::none_of(problem_.tests, &Test::is_sample))
      notes.push_back(problem_.id + ": it has no samples, so only `judge run --input` can try a solution");
    return notes;
  }

  // For the teacher, from the files that were written.
  [[nodiscard]] Strings contents() const {
    Strings names;
    Strings included;
    for (const fs::path& file : files_below(to_)) {
      names.push_back(file);
      if (*file.begin() == "include") included.push_back(file);
    }
    Strings notes{fmt::format("{}: students get {}", problem_.id, join(names, ", "))};
    append(notes, statement_notes_);
    if (!included.empty())
      notes.push_back(fmt::format(
          "{}: include/ is in the zip, as solutions are built with it, so students can read {}; hidden tests belong in "
          "data/secret/, as inputs and answers that the included code reads",
          problem_.id, join(included, ", ")));
    if (!problem_.checking.is_batch() && validated_)
      notes.push_back(problem_.id + ": the validator needs the samples' .in and .ans, so students can read those too");
    return notes;
  }

 private:
  // Its folder may also hold the editorial, so only the figures that it shows go with it.
  void write_statement() {
    if (problem_.statement.empty()) return;
    write_file(to_ / "statement" / problem_.statement.filename(), statement_without_comments(problem_));
    if (!can_render_statement(problem_)) return;
    try {
      const RenderedStatement statement = render_statement(prepared_);
      write_file(to_ / "statement.html", statements_page({statement}));
      for (const fs::path& figure : statement.figures)
        copy_tree(figure, to_ / "statement" / figure.lexically_relative(full_path(problem_.statement.parent_path())));
      statement_notes_ = statement.notes;
    } catch (const Error& error) {
      statement_notes_ = {
          problem_.id + ": students get only the statement's source, without its figures: " + error.diagnostic.text()};
    }
  }

  void copy_samples() const {
    const fs::path folder = problem_.folder / "data/sample";
    for (const fs::path& file : fs::is_directory(folder) ? files_below(folder) : std::vector<fs::path>{}) {
      if (can_run() || has(Strings{".interaction", ".statement", ".download"}, file.extension().string()))
        copy_tree(folder / file, to_ / "data/sample" / file);
    }
  }

  // They would be taken for flags of the plain comparison.
  void drop_validator_arguments() const {
    for (const fs::path& file : fs::exists(to_ / "data") ? files_below(to_ / "data") : std::vector<fs::path>{}) {
      const fs::path path = to_ / "data" / file;
      if (path.extension() == ".yaml" && !contains(file.native(), ".files/"))
        write_file(path, YamlOut(Yaml::load(path)).remove({"output_validator_args", "output_validator_flags"}).text());
    }
  }

  // The solution that shows where the prompts are is not in the pack.
  void write_answers_without_prompts() const {
    for (const Test& test : problem_.tests) {
      if (!test.is_sample() || test.answer.empty()) continue;
      write_file(to_ / test.answer.lexically_relative(problem_.folder), answer_without_prompts(prepared_, test));
    }
  }

  [[nodiscard]] YamlOut write_visible_tests() const {
    YamlOut suites;
    for (const UnitSuite& whole : problem_.unit_tests) {
      if (!whole.shows_tests()) continue;
      PreparedSuite& prepared = *prepared_.suite_for(*problem_.submissions.languages.named(whole.language));
      prepared.tests();  // It checks `visible`.
      const Suite& suite = prepared.visible();
      if (const std::string fault = prepared.fault_of_cut(suite); !fault.empty())
        whole.written.fail({"{}, so a right solution would fail it in the zip", fault}, PreparedSuite::cure_for_cut);
      const std::string folder = "unit/" + whole.language;
      write_files(to_ / folder, suite.files);
      write_files(to_ / folder, suite.brought);
      YamlOut entry = YamlOut::map({{"framework", std::string(suite.framework->id)},
                                    {"tests", Strings{folder}},
                                    {"submit", suite.submit},
                                    {"visible", suite.visible}});
      if (!suite.libraries.empty()) entry.set("libraries", suite.libraries);
      suites.set(whole.language, entry);
    }
    return suites;
  }

  void copy_validators() const {
    for (const fs::path& validator : problem_.checking.validators) {
      copy_tree(validator, to_ / validator.lexically_relative(problem_.folder));
      for (const fs::path& beside : entries_of(validator.parent_path())) {
        if (problem_.submissions.languages.is_companion(beside))
          copy_tree(beside, to_ / beside.lexically_relative(problem_.folder));
      }
    }
  }

  // Those that a packed file names. The others may be a validator's secrets.
  [[nodiscard]] YamlOut used_constants() const {
    const Yaml constants = IcpcSpec::load(problem_.folder).spec["constants"];
    std::string packed;
    for (const fs::path& file : files_below(to_)) packed += read_file(to_ / file);
    Strings unused;
    for (const Yaml& constant : constants.entries()) {
      if (!contains(packed, "{{" + constant.key() + "}}") && !contains(packed, "{{" + constant.key() + "."))
        unused.push_back(constant.key());
    }
    return YamlOut(constants).remove(unused);
  }

  [[nodiscard]] std::string spec() const {
    Strings left_out{"type",   "validation",   "grading", "scoring",       "languages", "credits",
                     "author", "rights_owner", "license", "embargo_until", "keywords",  "constants"};
    if (!problem_.checking.validators.empty() && !validated_) left_out.emplace_back("validator_flags");
    YamlOut spec = spec_with_time_limit(prepared_).remove(left_out);
    if (!problem_.constants.empty()) spec.set("constants", used_constants());
    if (validated_) spec.set("validation", validation_words(problem_));
    return spec.set("languages", problem_.submissions.languages.allowed_ids()).text();
  }

  PreparedProblem& prepared_;
  const Problem& problem_;
  bool validated_;
  fs::path to_;
  Strings statement_notes_;
};

}  // namespace

Strings export_student(Engine& engine, const Reuse& reuse, const Assignment& assignment, bool with_validators,
                       const fs::path& out) {
  const TempDir folder;
  Strings limitations;
  Strings notes;
  std::string readme = assignment.name + "\n\nCheck a solution on the samples with:\n\n";
  for (const AssignedProblem& assigned : assignment.problems) {
    PreparedProblem prepared(engine, assigned.problem, reuse);
    StudentPack pack(prepared, with_validators, folder / assigned.problem.id);
    pack.write(assignment);
    append(limitations, pack.limitations());
    append(notes, pack.contents());
    if (pack.can_run()) readme += fmt::format("    judge run {} YOUR_FILE\n", assigned.problem.id);
  }
  write_file(folder / "README.txt",
             readme + "\nPassing the samples does not promise passing the secret tests.\n" + join(limitations, "\n"));
  publish_zip(folder.path(), out);
  append(notes, limitations);
  return notes;
}

}  // namespace judge
