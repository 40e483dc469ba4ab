#include "problem/group_settings.h"
#include "problem/parts.h"

namespace judge {
namespace {

constexpr int deepest_group = 16;  // A link can make a loop.

class DataReader {
 public:
  explicit DataReader(Problem& problem) : problem_(problem), root_(problem.folder / "data") {}

  void run() {
    Group top;
    top.settings.validator_arguments = problem_.spec["validator_flags"].words();
    top.settings.validator_arguments_place = problem_.spec["validator_flags"].place();
    problem_.data = group_from(load_group_file(root_, problem_), "", top, problem_);
    read_folder(root_, problem_.data, problem_.data.settings, 0);
    if (problem_.tests.empty() && !problem_.data.groups.empty())
      problem_.data.settings = problem_.data.groups.back().settings;
  }

 private:
  struct Files {
    std::map<std::string, fs::path> by_extension;
    fs::path folder;
  };

  void read_folder(const fs::path& folder, Group& group, const TestSettings& settings, int depth) {
    if (depth > deepest_group)
      throw InputError("{}: groups may nest {} deep; is a link making a loop?", folder.string(), deepest_group);
    std::map<std::string, Files> by_stem;
    for (const fs::path& path : visible_entries(folder)) {
      if (fs::is_directory(path) && path.extension() != ".files") {
        by_stem[path.filename()].folder = path;
      } else {
        by_stem[path.stem()].by_extension[lower_extension(path)] = path;
      }
    }
    if (auto samples = by_stem.extract("sample"); samples && depth == 0) {
      read_entry(samples.mapped(), group, settings, depth);
    } else if (samples) {
      by_stem.insert(std::move(samples));
    }
    for (auto& [stem, files] : by_stem) read_entry(files, group, settings, depth);
  }

  void read_entry(Files& files, Group& group, const TestSettings& settings, int depth) {
    if (files.by_extension.contains(".in")) {
      group.members.push_back({false, problem_.tests.size()});
      problem_.tests.push_back(read_test(files.by_extension, settings));
    } else if (files.by_extension.contains(".ans") && !files.by_extension.contains(".interaction")) {
      problem_.unsupported.push_back(files.by_extension[".ans"].string() + ": not used, as it has no .in file");
    }
    if (!files.folder.empty()) read_subfolder(files.folder, group, depth);
  }

  void read_subfolder(const fs::path& folder, Group& parent, int depth) {
    const std::string name = folder.lexically_relative(root_);
    if (depth == 0 && name != "sample" && name != "secret") {
      if (nearest(name, {"sample", "secret"}))
        throw InputError(R"({}: unknown folder; {})", folder.string(), suggestion(name, {"sample", "secret"}));
      if (!name.starts_with("invalid_") && !name.starts_with("valid_"))
        problem_.unsupported.push_back(folder.string() + ": not used; tests belong in data/sample/ and data/secret/");
      return;
    }
    const Yaml file = load_group_file(folder, problem_);
    Group group = group_from(file, name, parent, problem_);
    // In version 2025-09, a folder with no settings of its own only keeps files tidy.
    if (!problem_.legacy_groups && depth > 0 && !file && !fs::exists(folder / "test_group.yaml"))
      return read_folder(folder, parent, group.settings, depth + 1);
    read_folder(folder, group, group.settings, depth + 1);
    parent.members.push_back({true, parent.groups.size()});
    parent.groups.push_back(std::move(group));
  }

  Test read_test(std::map<std::string, fs::path>& files, const TestSettings& settings) {
    Test test{.input = files[".in"], .answer = files[".ans"], .files = files[".files"], .settings = settings};
    test.name = test.input.lexically_relative(root_).replace_extension();
    if (test.answer.empty() && !files[".out"].empty()) {
      test.answer = files[".out"];
      problem_.departures.push_back(test.answer.string() +
                                    ": taken as the answer, which the package format calls .ans");
    }
    if (!files[".yaml"].empty()) read_test_settings(files[".yaml"], test.settings, problem_);
    return test;
  }

  Problem& problem_;
  fs::path root_;
};

}  // namespace

void read_test_data(Problem& problem) {
  const bool draft = problem.spec["problem_format_version"].text_or("").starts_with("2023");
  problem.legacy_groups = problem.legacy;
  for (const char* name : {"data/testdata.yaml", "data/secret/testdata.yaml"}) {
    if (problem.legacy_groups || !draft || !Yaml::load(problem.folder / name)["grader_flags"]) continue;
    problem.legacy_groups = true;
    problem.departures.push_back((problem.folder / name).string() +
                                 ": it has the legacy format's keys, so the groups are scored by that format's rules");
  }
  DataReader(problem).run();
}

}  // namespace judge
