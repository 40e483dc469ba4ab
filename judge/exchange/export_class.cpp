#include <link.h>

#include <set>

#include "base/formats/archive.h"
#include "base/store/resources.h"
#include "exchange/export.h"

namespace judge {
namespace {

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
  for (const AssignedProblem& assigned : assignment.problems) {
    const Problem& problem = assigned.problem;
    require_test_data(problem);
    PreparedProblem prepared(engine, problem, reuse);
    const fs::path to = pack / "problems" / problem.id;
    copy_tree(problem.folder, to);
    write_file(to / "problem.yaml", spec_with_time_limit(prepared).text());
    problems.push_back(
        YamlOut::map({{"path", "problems/" + problem.id}, {"points", assigned.points}, {"files", assigned.files}}));
    std::vector<YamlOut> groups;
    for (const PointGroup& group : problem.scoring.groups) groups.emplace_back(group.written);
    if (!groups.empty()) problems.back().set("groups", YamlOut::list(groups));
    Strings advice;
    for (const std::string& id : problem.submissions.languages.allowed_ids())
      advice.push_back(problem.submissions.languages.named(id)->install);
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
  Strings notes;
  if (!assignment.adjustments.empty())
    notes.emplace_back(R"("adjust" is left out; change those grades in Gradescope itself)");
  if (!assignment.items.empty() || !assignment.marks.empty())
    notes.emplace_back(R"("items" and "marks" are left out; mark those in Gradescope itself)");
  return notes;
}

}  // namespace judge
