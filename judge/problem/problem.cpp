#include "problem/problem.h"

#include "base/formats/archive.h"
#include "problem/code_jam.h"
#include "problem/icpc/draft.h"
#include "problem/judge_file.h"
#include "problem/polygon/polygon.h"
#include "problem/scripts.h"

namespace judge {
namespace {

bool has_icpc_spec(const fs::path& folder) {
  return fs::exists(folder / "problem.yaml") || fs::exists(folder / "domjudge-problem.ini");
}

bool has_spec(const fs::path& folder) {
  return has_icpc_spec(folder) || fs::exists(folder / "problem.xml") || is_gradescope_folder(folder);
}

void unpack_problem(Problem& problem) {
  const fs::path zip = problem.folder;
  problem.unpacked = std::make_shared<TempDir>();
  problem.id = zip.stem();
  problem.folder = *problem.unpacked / zip.filename();
  make_folders(problem.folder);
  const std::vector<Refusal> refused = unpack(zip, problem.folder, {mebibytes(8192), mebibytes(2048), 200'000, true});
  if (!refused.empty())
    throw InputError(zip, {"cannot take {}, as {}", refused.front().entry, refused.front().reason},
                     "pack the problem again without it");
  std::vector<fs::path> top = visible_entries(problem.folder);
  std::erase_if(top, [](const fs::path& entry) { return !has_spec(entry); });
  if (top.size() == 1 && !has_spec(problem.folder)) problem.folder = top.front();
}

std::string cure_for_no_spec(const Problem& problem) {
  if (problem.submissions.languages.for_file(problem.folder) != nullptr)
    return "the problem comes first, and then the source file";
  Strings inside;
  for (const fs::path& entry : visible_entries(problem.folder)) {
    if (has_spec(entry)) inside.push_back(entry.filename());
  }
  if (inside.empty()) return "give the problem's folder, or start one with `judge new`";
  return fmt::format("{}give one of the folders in it: {}", problem.unpacked ? "unpack it and " : "",
                     join(inside, ", "));
}

fs::path find_statement(const fs::path& folder) {
  for (const char* extension : {".md", ".tex", ".html", ".txt", ".pdf"}) {
    for (const char* place : {"statement", "problem_statement", "."}) {
      std::vector<fs::path> found = visible_entries(folder / place);
      std::erase_if(found, [&](const fs::path& path) {
        return path.extension() != extension || !path.filename().native().starts_with("problem.");
      });
      const auto english =
          std::ranges::find_if(found, [](const fs::path& path) { return path.stem() == "problem.en"; });
      if (!found.empty()) return (english != found.end() ? *english : found.front()).lexically_normal();
    }
  }
  return {};
}

void read_icpc(IcpcDraft& problem, const ProblemSettings& settings) {
  problem.statement = find_statement(problem.folder);
  read_spec(problem);
  if (is_from_code_jam(problem)) read_code_jam(problem);
  read_judge_file(problem, settings);
  find_programs(problem);
  read_test_data(problem);
  read_examples(problem);
}

}  // namespace

bool Problem::has_open_surroundings(const Test& test) const {
  if (test.settings.full_feedback) return true;
  const auto shows_arguments = [&](const Test& other) {
    return other.settings.full_feedback && other.settings.arguments == test.settings.arguments;
  };
  return test.files.empty() && (test.settings.arguments.empty() || std::ranges::any_of(tests, shows_arguments));
}

const UnitSuite* Problem::suite_for(const Language& language) const {
  const auto found = std::ranges::find_if(
      unit_tests, [&](const UnitSuite& suite) { return has(language.extensions, suite.extension); });
  return found == unit_tests.end() ? nullptr : &*found;
}

Problem load_problem(const fs::path& path, const ProblemSettings& settings) {
  IcpcDraft problem{{.folder = path, .id = full_path(path).filename()}};
  if (!fs::exists(path)) throw InputError(path, "no such problem", "give the folder that holds problem.yaml");
  if (!fs::is_directory(path) && is_archive_name(path)) unpack_problem(problem);
  problem.submissions.languages = LanguageTable::load();
  if (!fs::is_directory(problem.folder) || !has_spec(problem.folder)) {
    throw InputError(path, "not a problem, as it has no problem.yaml or problem.xml", cure_for_no_spec(problem));
  }
  if (has_icpc_spec(problem.folder)) {
    read_icpc(problem, settings);
  } else if (is_gradescope_folder(problem.folder)) {
    read_judge_file(problem, settings);
    read_gradescope_folder(problem);
  } else {
    read_polygon(problem, settings);
  }
  if (problem.asks_for_tests() && (problem.runs_programs() || !problem.scoring.groups.empty()))
    problem.unit_tests.front().written.fail(R"("student_tests" does not go with inputs or "groups")",
                                            "make a problem of its own for it");
  if (problem.autograder && !problem.tests.empty())
    throw InputError(problem.folder / "data", "these tests would not be run, as the autograder does all the testing",
                     "make a problem of their own for them");
  if (problem.streams != StreamRules{} && !problem.checking.is_batch())
    throw InputError(problem.folder / "judge.yaml",
                     R"("io" and "output" do not apply to an interactive or multi-pass problem)", "remove them");
  if (problem.streams.values_only && !problem.checking.validators.empty())
    throw InputError(problem.folder / "judge.yaml",
                     R"("compare: values" and the output validator cannot both check the output)", "keep one");
  if (problem.scoring && !problem.unit_tests.empty() && problem.scoring.groups.empty())
    problem.unit_tests.front().written.fail("the package's own scoring has no place for unit tests",
                                            R"(weigh all the tests with "groups")");
  if (std::vector<PointGroup>& groups = problem.scoring.groups; !groups.empty())
    problem.scoring = {.model = ScoreRules::Model::weighted, .groups = std::move(groups)};
  return std::move(static_cast<Problem&>(problem));
}

void require_test_data(const Problem& problem) {
  if (problem.tests.empty() && problem.runs_programs()) {
    throw InputError(problem.folder / "data", "there are no tests",
                     "add NAME.in and NAME.ans files under data/secret/, or run `judge generate`");
  }
  for (const Test& test : problem.tests) {
    if (test.answer.empty() && !problem.checking.interactive) {
      throw InputError(test.input, "its answer is missing",
                       {"add {}, or let `judge generate` write it", fs::path(test.name).filename().string() + ".ans"});
    }
  }
}

void require_writable_data(const Problem& problem) {
  if (problem.unpacked) throw InputError(problem.id, "judge does not write into a zip", "unpack it first");
  if (problem.format == Problem::Format::polygon) {
    throw InputError(problem.folder / "problem.xml", "judge does not add to the tests of a Polygon package",
                     "add them in Polygon, or work on a copy made with `judge export --to kattis`");
  }
}

std::vector<fs::path> find_problems(const fs::path& path) {
  // A package that has lost its problem.yaml is still listed, so that loading it says so.
  if (!fs::is_directory(path) || has_spec(path) || fs::is_directory(path / "data/secret")) return {path};
  std::vector<fs::path> found;
  for (const fs::path& entry : visible_entries(path)) {
    const bool is_servers_data = fs::exists(entry / "judge.db");  // It holds copies of problems.
    if (fs::is_directory(entry) && !fs::is_symlink(entry) && !is_servers_data)
      append(found, find_problems(entry.lexically_normal()));
  }
  return found;
}

}  // namespace judge
