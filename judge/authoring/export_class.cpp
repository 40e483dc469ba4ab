#include <link.h>

#include <set>

#include "authoring/export.h"
#include "base/archive.h"
#include "base/resources.h"

namespace judge {
namespace {

// judge.yaml's languages, then the assignment's on top, as one map. Flags add up; other settings replace.
std::string language_settings(const Problem& problem, const Assignment& assignment) {
  const Yaml own = Yaml::load(problem.folder / "judge.yaml");
  std::map<std::string, std::map<std::string, std::string>> rows;
  std::map<std::string, Strings> flags;
  for (const Yaml* map : {&own["languages"], &assignment.file["languages"]}) {
    for (const Yaml& row : map->is_map() ? map->entries() : std::vector<Yaml>{}) {
      for (const Yaml& setting : row.entries()) rows[row.key()][setting.key()] = setting.canonical();
      append(flags[row.key()], row["flags"].words());
      rows[row.key()]["flags"] = yaml_list(flags[row.key()]);
    }
  }
  std::string text = rows.empty() ? "" : "languages:\n";
  for (const auto& [language, settings] : rows) {
    text += fmt::format("  {}:\n", language);
    for (const auto& [key, value] : settings) text += fmt::format("    {}: {}\n", key, value);
  }
  return text;
}

// Only what is named here goes in, so nothing secret can slip in by being unknown.
std::string pack_for_student(Examiner& examiner, const Assignment& assignment, bool with_validators,
                             const fs::path& to) {
  const Problem& problem = examiner.problem;
  const bool validated = with_validators && !problem.output_validators.empty();
  Strings left_out{"limits",  "type",   "validation",   "grading", "scoring",       "languages",
                   "credits", "author", "rights_owner", "license", "embargo_until", "keywords"};
  if (!problem.output_validators.empty() && !validated) left_out.emplace_back("validator_flags");
  std::string spec = keys_except(problem.spec, left_out) + limits_with_time(examiner) + "languages: [" +
                     join(problem.languages.allowed_ids(), ", ") + "]\n";
  if (validated)
    spec += fmt::format("validation: custom{}{}\n", problem.interactive ? " interactive" : "",
                        problem.multi_pass ? " multi-pass" : "");
  std::string settings = language_settings(problem, assignment);
  for (const fs::path& validator : validated ? problem.output_validators : std::vector<fs::path>{}) {
    copy_tree(validator, to / validator.lexically_relative(problem.folder));
    for (const fs::path& beside : entries_of(validator.parent_path())) {
      if (problem.languages.is_companion(beside)) copy_tree(beside, to / beside.lexically_relative(problem.folder));
    }
    if (problem.testlib)
      settings += "testlib: " + Yaml::load(problem.folder / "judge.yaml")["testlib"].canonical() + "\n";
  }
  write_files(to, {{"problem.yaml", spec}, {"judge.yaml", settings}});
  for (const char* part : {"data/sample", "include", "attachments"}) copy_tree(problem.folder / part, to / part);
  if (fs::exists(problem.folder / "data/testdata.yaml"))
    write_file(to / "data/testdata.yaml",
               keys_except(Yaml::load(problem.folder / "data/testdata.yaml"), {"grading", "grader_flags", "range"}));
  if (!problem.statement.empty()) copy_tree(problem.statement, to / "statement" / problem.statement.filename());
  if (problem.statement.extension() == ".md") write_file(to / "statement.html", statement_html(examiner));
  if (problem.output_validators.empty() || validated) return {};
  return fmt::format(
      "{}: its output validator is left out, as it may give the solution away, so `judge run` only compares with the "
      "sample's answer (export --with-validators adds it)",
      problem.id);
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

Strings export_student(Engine& engine, const Assignment& assignment, bool with_validators, const fs::path& out) {
  const TempDir pack;
  Strings notes;
  std::string readme = assignment.name + "\n\nCheck a solution on the samples with:\n\n";
  for (const AssignedProblem& assigned : assignment.problems) {
    Examiner examiner(engine, assigned.problem);
    if (std::string note = pack_for_student(examiner, assignment, with_validators, pack / assigned.problem.id);
        !note.empty())
      notes.push_back(std::move(note));
    if (std::ranges::none_of(assigned.problem.tests, &Test::is_sample))
      notes.push_back(assigned.problem.id + ": it has no samples, so only `judge run --input` can try a solution");
    readme += fmt::format("    judge run {} YOUR_FILE\n", assigned.problem.id);
  }
  write_file(pack / "README.txt",
             readme + "\nPassing the samples does not promise passing the secret tests.\n" + join(notes, "\n"));
  publish_zip(pack.path(), out);
  return notes;
}

Strings export_gradescope(Engine& engine, const Assignment& assignment, const fs::path& out) {
  const TempDir pack;
  std::set<std::string> packages{"g++", "tzdata"};
  std::string file = keys_except(assignment.file, {"name", "problems", "roster", "column", "assign", "adjust"}) +
                     "name: " + yaml_scalar(assignment.name) + "\nproblems:\n";
  for (const AssignedProblem& assigned : assignment.problems) {
    const Problem& problem = assigned.problem;
    require_test_data(problem);
    Examiner examiner(engine, problem);
    const fs::path to = pack / "problems" / problem.id;
    copy_tree(problem.folder, to);
    write_file(to / "problem.yaml", keys_except(problem.spec, {"limits"}) + limits_with_time(examiner));

    file += fmt::format("  - {{path: {}, points: {}, files: {}}}\n", yaml_scalar("problems/" + problem.id),
                        assigned.points, yaml_list(assigned.files));
    for (const std::string& id : problem.languages.allowed_ids()) {
      const Strings install = words_of(problem.languages.named(id)->install);
      if (install.size() > 3 && install[1] == "apt") packages.insert(install.begin() + 3, install.end());
    }
  }
  write_files(pack.path(),
              {{"assignment.yaml", file}, {"packages.txt", join({packages.begin(), packages.end()}, "\n") + "\n"}});
  for (const std::string script : {"setup.sh", "run_autograder"}) {
    write_file(pack / script, resource("exported/" + script));
    fs::permissions(pack / script, fs::perms::owner_all);
  }
  copy_runtime(pack.path());
  publish_zip(pack.path(), out);
  return assignment.adjustments.empty() ? Strings{}
                                        : Strings{R"("adjust" is left out; change those grades in Gradescope itself)"};
}

}  // namespace judge
