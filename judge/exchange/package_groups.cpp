#include "exchange/package_writer.h"
#include "exchange/validator_source.h"
#include "grammar/reader.h"
#include "judging/test_run.h"

namespace judge {
namespace {

// Kattis and DOMjudge share out a group's points differently, but agree on one that is all or nothing.
struct Subtask {
  std::string folder;
  double points;
  std::set<std::size_t> tests;
  std::string argument;  // For the input validator, if all its tests are within one group's bounds.
};

std::string folder_name(std::size_t number, std::string name) {
  std::ranges::replace_if(
      name, [](char c) { return !is_name_char(c); }, '_');
  return fmt::format("{:03}_{}", number, name);
}

std::vector<Subtask> subtasks_of(PreparedProblem& prepared, Strings& notes) {
  const std::vector<PointGroup>& groups = prepared.problem.scoring.groups;
  const std::vector<std::vector<std::size_t>>& members = prepared.tests.members();
  std::vector<Subtask> subtasks;
  std::set<std::size_t> placed;
  for (std::size_t index = 0; index < groups.size(); ++index) {
    const PointGroup& group = groups[index];
    std::set<std::size_t> needed;
    for (const std::size_t other : groups_needed_by(index, groups))
      needed.insert(members[other].begin(), members[other].end());
    const std::size_t parts = group.scoring == Scoring::all_or_nothing ? 1 : members[index].size();
    for (std::size_t part = 0; part < parts; ++part) {
      Subtask subtask{folder_name(subtasks.size() + 1, group.name), group.points / static_cast<double>(parts), needed};
      parts == 1 ? subtask.tests.insert(members[index].begin(), members[index].end())
                 : void(subtask.tests.insert(members[index][part]));
      const auto is_within = [&](std::size_t test) {
        return !read_input(*group.bounds, open_data(prepared.problem.tests[test].input).content()).violation;
      };
      if (group.bounds && std::ranges::all_of(needed, is_within)) subtask.argument = group_argument(index);
      subtasks.push_back(std::move(subtask));
    }
    placed.insert(members[index].begin(), members[index].end());
    if (group.scoring == Scoring::cases)
      notes.push_back(
          fmt::format(R"(the group "{}" is scored by its tests there, and not by their cases)", group.name));
  }
  Subtask rest{folder_name(subtasks.size() + 1, "other"), 0};
  for (std::size_t test = 0; test < prepared.problem.tests.size(); ++test) {
    if (!placed.contains(test) && !prepared.problem.tests[test].is_sample()) rest.tests.insert(test);
  }
  if (!rest.tests.empty()) subtasks.push_back(std::move(rest));
  return subtasks;
}

void copy_test(const Test& test, const fs::path& from, const fs::path& to) {
  for (const char* extension : {".in", ".ans", ".yaml", ".files"})
    copy_tree(from / (test.name + extension),
              to / (replace_all(test.name.substr(test.name.starts_with("secret/") ? 7 : 0), "/", "-") + extension));
}

}  // namespace

void write_groups(PreparedProblem& prepared, WrittenPackage& package) {
  const Problem& problem = prepared.problem;
  if (!problem.unit_tests.empty()) {
    package.notes.emplace_back("the groups weigh unit tests too, so their points are lost");
    return;
  }
  const char* settings_name = package.legacy ? "testdata.yaml" : "test_group.yaml";
  const fs::path data = package.folder / "data";
  const fs::path regrouped = package.folder / "regrouped";
  const Yaml shared = Yaml::load(data / "secret" / settings_name);
  double total = 0;
  for (const Subtask& subtask : subtasks_of(prepared, package.notes)) {
    for (const std::size_t test : subtask.tests) copy_test(problem.tests[test], data, regrouped / subtask.folder);
    const double points = std::round(subtask.points * 1e6) / 1e6;
    YamlOut settings = package.legacy ? YamlOut::map({{"on_reject", "break"},
                                                      {"accept_score", points},
                                                      {"range", "0 " + decimal(points, 6)},
                                                      {"grader_flags", "min"}})
                                      : YamlOut(shared).set("max_score", points).set("score_aggregation", "pass-fail");
    // The problem's own validators may not take an argument, and only the newer format can give it to one alone.
    if (!subtask.argument.empty() && !shared["input_validator_args"] && !shared["input_validator_flags"]) {
      if (!package.legacy) settings.set("input_validator_args", YamlOut().set("grammar", Strings{subtask.argument}));
      if (package.legacy && problem.inputs.validators.empty()) settings.set("input_validator_flags", subtask.argument);
    }
    write_file(regrouped / subtask.folder / settings_name, settings.text());
    total += points;
  }
  fs::remove_all(data / "secret");
  fs::rename(regrouped, data / "secret");
  if (!package.legacy)
    return write_file(data / "secret" / settings_name,
                      YamlOut(shared).set("max_score", total).set("score_aggregation", "sum").text());
  const auto summing = [&](const fs::path& folder, const Yaml& own, const char* flags) {
    write_file(folder / settings_name, YamlOut(own)
                                           .set("on_reject", "continue")
                                           .set("range", "0 " + decimal(total, 6))
                                           .set("grader_flags", flags)
                                           .text());
  };
  summing(data, Yaml::load(data / settings_name), "sum ignore_sample");
  summing(data / "secret", shared, "sum accept_if_any_accepted");
  if (fs::exists(data / "sample"))
    write_file(data / "sample" / settings_name, YamlOut(Yaml::load(data / "sample" / settings_name))
                                                    .set("accept_score", 0)
                                                    .set("range", "0 0")
                                                    .set("grader_flags", "sum")
                                                    .text());
  package.spec.set("type", "scoring");
}

}  // namespace judge
