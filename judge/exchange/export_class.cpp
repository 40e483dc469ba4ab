#include <link.h>

#include <set>

#include "base/formats/archive.h"
#include "base/store/resources.h"
#include "exchange/export.h"
#include "judging/run_verdict.h"

namespace judge {
namespace {

constexpr Bytes gradescope_memory = mebibytes(768);
constexpr Duration gradescope_time = 10min;

// The optional ones are large, so they are there only if they are asked for.
Strings languages_to_install(const Problem& problem) {
  const LanguageTable& languages = problem.submissions.languages;
  Strings ids = languages.allowed_ids();
  std::erase_if(ids, [&](const std::string& id) { return languages.named(id)->optional && !languages.is_narrowed(); });
  return ids;
}

Strings beyond_gradescope_defaults(const Problem& problem) {
  constexpr Bytes for_the_judge = mebibytes(64);
  Bytes runtime;
  for (const std::string& id : languages_to_install(problem))
    runtime = std::max(runtime, problem.submissions.languages.named(id)->allowance.memory);
  const Bytes needed = problem.limits.memory + runtime + for_the_judge;
  if (needed <= gradescope_memory) return {};
  return {
      fmt::format("{}: its memory limit of {} needs a container of {}, and Gradescope's default has 768 MB; choose a "
                  "larger one in the assignment's settings, or lower the limit",
                  problem.id, to_string(problem.limits.memory), to_string(needed))};
}

Duration longest_judging(PreparedProblem& prepared) {
  const Problem& problem = prepared.problem;
  std::size_t units = 0;
  for (const UnitSuite& suite : problem.unit_tests)
    units =
        std::max(units, prepared.suite_for(*problem.submissions.languages.named(suite.language))->tests().all.size());
  const Duration each = RunLimits(prepared.time_limit(), {}, {}, {}).enforced.cpu;
  return each * static_cast<std::int64_t>(problem.tests.size() + (problem.autograder ? 1 : units));
}

// This program, the libraries that it has loaded, and the C library's text converters.
void copy_runtime(const fs::path& to) {
  std::vector<fs::path> libraries;
  ::dl_iterate_phdr(
      [](dl_phdr_info* info, std::size_t /*size*/, void* list) {
        if (info->dlpi_name[0] == '/') static_cast<std::vector<fs::path>*>(list)->emplace_back(info->dlpi_name);
        return 0;
      },
      &libraries);
  copy_tree("/proc/self/exe", to / "judge");
  for (const fs::path& library : libraries) {
    const std::string name = library.filename();
    copy_tree(library, to / "lib" / (name.starts_with("ld-") ? "loader" : name));
    if (name.starts_with("libc.so")) copy_tree(fs::canonical(library).parent_path() / "gconv", to / "lib/gconv");
  }
}

}  // namespace

Strings export_gradescope(Engine& engine, const Reuse& reuse, const Assignment& assignment, const fs::path& out) {
  const TempDir pack;
  std::set<std::string> packages{"g++", "tzdata"};
  YamlOut file = YamlOut(assignment.file)
                     .remove({"roster", "column", "assign", "adjust", "items", "marks", "comments"})
                     .set("name", assignment.name);
  std::vector<YamlOut> problems;
  Strings notes;
  Duration longest{};
  for (const AssignedProblem& assigned : assignment.problems) {
    const Problem& problem = assigned.problem;
    require_test_data(problem);
    PreparedProblem prepared(engine, problem, reuse);
    const fs::path to = pack / "problems" / problem.id;
    copy_tree(problem.folder, to);
    write_file(to / "problem.yaml", spec_with_time_limit(prepared).text());
    problems.push_back(
        YamlOut::map({{"path", "problems/" + problem.id}, {"points", assigned.points}, {"files", assigned.files}}));
    add_point_groups(problems.back(), problem);
    Strings advice;
    for (const std::string& id : languages_to_install(problem))
      advice.push_back(problem.submissions.languages.named(id)->install);
    append(notes, beyond_gradescope_defaults(problem));
    longest += longest_judging(prepared);
    for (const Suite& suite : problem.unit_tests) advice.emplace_back(split(suite.framework->install, ',').front());
    for (const std::string& line : advice) {
      const Strings install = words_of(line);
      if (install.size() > 3 && install[1] == "apt") packages.insert(install.begin() + 3, install.end());
    }
  }
  // An extension may name its student by an id that only the roster ties to Gradescope's.
  if (!assignment.roster.empty() && !assignment.extensions.empty()) {
    copy_tree(assignment.roster, pack / "roster.csv");
    file.set("roster", "roster.csv");
  }
  write_files(pack.path(), {{"assignment.yaml", file.set("problems", YamlOut::list(problems)).text(2)},
                            {"packages.txt", join({packages.begin(), packages.end()}, "\n") + "\n"}});
  for (const std::string script : {"setup.sh", "run_autograder"}) {
    write_file(pack / script, resource("exported/" + script));
    fs::permissions(pack / script, fs::perms::owner_all);
  }
  copy_runtime(pack.path());
  publish_zip(pack.path(), out);
  if (longest > gradescope_time) {
    notes.push_back(
        fmt::format("a submission that times out on every test takes up to {} minutes, and Gradescope stops an "
                    "autograder after 10; raise its timeout in the assignment's settings",
                    std::chrono::ceil<std::chrono::minutes>(longest).count()));
  }
  if (!assignment.adjustments.empty())
    notes.emplace_back(R"("adjust" is left out; change those grades in Gradescope itself)");
  if (!assignment.items.empty() || !assignment.marks.empty())
    notes.emplace_back(R"("items" and "marks" are left out; mark those in Gradescope itself)");
  return notes;
}

}  // namespace judge
