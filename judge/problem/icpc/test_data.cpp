#include <set>

#include "problem/icpc/draft.h"
#include "problem/icpc/group_settings.h"
#include "problem/test_files.h"

namespace judge {
namespace {

constexpr int deepest_group = 16;  // A link can make a loop.

class DataReader {
 public:
  explicit DataReader(IcpcDraft& problem) : problem_(problem), root_(problem.folder / "data") {}

  void run() {
    Group top;
    top.settings.validator_arguments = problem_.validator_flags.words();
    top.settings.validator_arguments_place = problem_.validator_flags.place();
    problem_.data = group_from(load_group_file(root_, problem_), "", top, problem_);
    read_folder(root_, problem_.data, problem_.data.settings, 0);
    note_tests_beside_groups(problem_.data);
    if (problem_.tests.empty() && !problem_.data.groups.empty())
      problem_.data.settings = problem_.data.groups.back().settings;
  }

 private:
  void read_folder(const fs::path& folder, Group& group, const TestSettings& settings, int depth) {
    if (depth > deepest_group)
      throw InputError(folder, {"groups may nest {} deep", deepest_group}, "is a link making a loop?");
    DataFolder held = list_data_folder(folder, !problem_.legacy);
    append(problem_.remarks.departures, held.departures);
    append(problem_.remarks.unsupported, held.unused);
    if (const auto samples = depth == 0 ? held.folders.find("sample") : held.folders.end();
        samples != held.folders.end())
      read_subfolder(held.folders.extract(samples).mapped(), group, depth);
    std::set<std::string> names;
    for (const auto& [name, files] : held.tests) names.insert(name);
    for (const auto& [name, path] : held.folders) names.insert(name);
    for (const std::string& name : names) {
      if (held.tests.contains(name)) {
        group.members.push_back({false, problem_.tests.size()});
        problem_.tests.push_back(read_test(folder / name, held.tests.at(name), settings));
      }
      if (held.folders.contains(name)) read_subfolder(held.folders.at(name), group, depth);
    }
  }

  void note_tests_beside_groups(const Group& group) {
    if (!problem_.is_scored || !group.is_divided()) return;
    const auto first = std::ranges::find(group.members, false, &Group::Member::is_group);
    if (first == group.members.end()) return;
    const std::size_t others = group.members.size() - group.groups.size() - 1;
    problem_.remarks.unsupported.push_back(
        {problem_.tests[first->index].input,
         {"it lies outside the groups beside it, so it {}",
          problem_.legacy_groups ? fmt::format("scores {} on top of theirs", group.accept_score) : "adds no points"},
         {"move it into one{}", others == 0 ? "" : ", and likewise " + counted(others, "other test")}});
  }

  void read_subfolder(const fs::path& folder, Group& parent, int depth) {
    const std::string name = folder.lexically_relative(root_);
    if (depth == 0 && name != "sample" && name != "secret") {
      if (nearest(name, {"sample", "secret"}))
        throw InputError(folder, "unknown folder", suggestion(name, {"sample", "secret"}));
      if (!name.starts_with("invalid_") && !name.starts_with("valid_"))
        problem_.remarks.unsupported.emplace_back(folder, "not used", "tests belong in data/sample/ and data/secret/");
      return;
    }
    const Yaml file = load_group_file(folder, problem_);
    Group group = group_from(file, name, parent, problem_);
    // In version 2025-09, a folder with no settings of its own only keeps files tidy.
    if (!problem_.legacy_groups && depth > 0 && !file && !fs::exists(folder / "test_group.yaml"))
      return read_folder(folder, parent, group.settings, depth + 1);
    read_folder(folder, group, group.settings, depth + 1);
    note_tests_beside_groups(group);
    parent.members.push_back({true, parent.groups.size()});
    parent.groups.push_back(std::move(group));
  }

  Test read_test(const fs::path& name, const TestFiles& files, const TestSettings& settings) {
    Test test{name.lexically_relative(root_), files.input, files.answer, files.files, settings};
    if (!files.settings.empty()) read_test_settings(files.settings, test.settings, problem_);
    if (problem_.checking.testlib && problem_.is_scored)
      test.settings.validator_arguments = {"points"};  // See Convention.
    return test;
  }

  IcpcDraft& problem_;
  fs::path root_;
};

}  // namespace

void read_test_data(IcpcDraft& problem) {
  const bool draft = problem.spec["problem_format_version"].text_or("").starts_with("2023");
  problem.legacy_groups = problem.legacy;
  for (const char* name : {"data/testdata.yaml", "data/secret/testdata.yaml"}) {
    if (problem.legacy_groups || !draft || !Yaml::load(problem.folder / name)["grader_flags"]) continue;
    problem.legacy_groups = true;
    problem.remarks.departures.emplace_back(
        problem.folder / name, "it has the legacy format's keys, so the groups are scored by that format's rules");
  }
  if (problem.is_scored)
    problem.scoring.model = problem.legacy_groups ? ScoreRules::Model::graded : ScoreRules::Model::shared;
  DataReader(problem).run();
}

}  // namespace judge
