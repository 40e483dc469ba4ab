#include "exchange/export.h"
#include "problem/programs.h"
#include "report/statement/latex.h"

namespace judge {
namespace {

class IcpcCopy {
 public:
  IcpcCopy(const Problem& problem, fs::path folder) : problem_(problem), folder_(std::move(folder)) {}

  void write() const {
    write_spec();
    write_statement();
    for (const Test& test : problem_.tests) write_test(test);
    write_solutions();
    for (const fs::path& validator : problem_.inputs.validators)
      write_program(validator, fs::path("input_validators") / validator.stem());
    for (const fs::path& file : problem_.attachments) copy_tree(file, folder_ / "attachments" / file.filename());
    for (const Language& language : problem_.submissions.languages.all())
      write_files(folder_ / "include" / language.id, included_files(problem_, language));
    write_judge_file();
  }

 private:
  void write_program(const fs::path& path, const fs::path& to) const {
    write_files(folder_ / to, load_package_program(path, Role::tool, problem_).files);
  }

  void write_spec() const {
    const ProblemLimits& limits = problem_.limits;
    YamlOut spec = YamlOut::map({{"problem_format_version", "2025-09"}, {"name", problem_.name}});
    if (problem_.checking.interactive) spec.set("type", "interactive");
    spec.set("limits", YamlOut::map({{"time_limit", to_seconds(limits.time.value_or(1s))},
                                     {"time_resolution", to_seconds(limits.time_resolution)},
                                     {"memory", limits.memory.mib()},
                                     {"output", limits.output.mib()}}));
    write_file(folder_ / "problem.yaml", spec.text());
  }

  void write_statement() const {
    if (problem_.statement.empty()) return;
    const fs::path from = problem_.statement.parent_path();
    for (const fs::path& file : files_below(from)) {
      if (has(Strings{".png", ".jpg", ".jpeg", ".gif", ".svg", ".pdf"}, lower_extension(file)) &&
          file.stem() != "tutorial" && file.stem() != "problem")
        copy_tree(from / file, folder_ / "statement" / file);
    }
    const std::map<std::string, std::string> codes{
        {"russian", "ru"}, {"chinese", "zh"}, {"spanish", "es"}, {"portuguese", "pt"}, {"ukrainian", "uk"}};
    const auto code = codes.find(from.filename());
    const std::string name = fmt::format("statement/problem.{}{}", code == codes.end() ? "en" : code->second,
                                         problem_.statement.extension().string());
    write_file(folder_ / name, name.ends_with(".tex") ? package_latex(problem_) : read_file(problem_.statement));
  }

  void write_test(const Test& test) const {
    const std::string stem = folder_ / "data" / test.name;
    copy_tree(test.input, stem + ".in");
    copy_tree(test.answer, stem + ".ans");
    for (const auto& [shown, own, name] :
         {std::tuple(test.shown_input, test.input, ".in"), std::tuple(test.shown_answer, test.answer, ".ans")}) {
      if (shown.empty() || words_of(read_file(shown)) == words_of(read_file(own))) continue;
      for (const char* use : {".statement", ".download"}) copy_tree(shown, stem + name + use);
    }
    YamlOut settings;
    if (!test.settings.validator_arguments.empty())
      settings.set("output_validator_args", test.settings.validator_arguments);
    if (has(test.settings.input_validator_arguments.words(), "--group"))
      settings.set("input_validator_args", test.settings.input_validator_arguments);
    if (!settings.empty()) write_file(stem + ".yaml", settings.text());
  }

  void write_solutions() const {
    YamlOut rules;
    for (const Example& example : problem_.examples) {
      copy_tree(example.path, folder_ / "submissions" / example.name);
      if (example.name.starts_with("slow/")) rules.set("slow", YamlOut::map({{"permitted", Strings{"AC", "TLE"}}}));
    }
    if (!rules.empty()) write_file(folder_ / "submissions/submissions.yaml", rules.text());
  }

  void write_judge_file() const {
    YamlOut file = YamlOut(Yaml::load(problem_.folder / "judge.yaml")).remove({"tests", "oracle"});
    YamlOut testlib;
    for (const fs::path& program : problem_.checking.validators) {
      const std::string role = problem_.checking.interactive && testlib.empty() ? "interactor" : "checker";
      write_program(program, role);
      testlib.set(role, role + "/" + program.filename().string());
    }
    YamlOut io;
    if (!problem_.streams.input_file.empty()) io.set("input", problem_.streams.input_file);
    if (!problem_.streams.output_file.empty()) io.set("output", problem_.streams.output_file);
    if (!io.empty()) file.set("io", io);
    add_point_groups(file, problem_);
    write_file(folder_ / "judge.yaml", file.set("testlib", testlib).text(2));
  }

  const Problem& problem_;
  fs::path folder_;
};

}  // namespace

Problem as_icpc_package(Engine& engine, const Reuse& reuse, const Problem& problem) {
  if (problem.format == Problem::Format::icpc) return problem;
  const PreparedProblem with_all_its_tests(engine, problem, reuse);
  const auto holder = std::make_shared<TempDir>();
  IcpcCopy(problem, *holder / problem.id).write();
  Problem copy = load_problem(*holder / problem.id);
  copy.unpacked = holder;
  copy.submissions.languages = problem.submissions.languages;
  return copy;
}

}  // namespace judge
