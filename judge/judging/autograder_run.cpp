#include "judging/autograder_run.h"

#include "base/text/encoding.h"
#include "base/text/unicode.h"
#include "judging/run_verdict.h"

namespace judge {
namespace {

constexpr Bytes largest_file_of_a_script = mebibytes(64);
constexpr Bytes largest_report = mebibytes(16);
constexpr std::size_t kept_of_what_it_said = 2000;

// The same for everybody, so that a result depends on the files alone. Lateness is the assignment's business.
constexpr const char* gradescope_metadata = R"({"id": 1, "created_at": "2000-01-01T00:00:00.000000+00:00",
"assignment_id": 1, "submission_method": "upload", "previous_submissions": [],
"assignment": {"id": 1, "course_id": 1, "title": "", "total_points": "0.0", "group_size": null,
  "group_submission": false, "release_date": "1999-01-01T00:00:00.000000+00:00",
  "due_date": "2100-01-01T00:00:00.000000+00:00", "late_due_date": null},
"users": [{"id": 1, "name": "Student", "email": "student@example.org", "sid": "1", "sections": [],
  "assignment": {"release_date": "1999-01-01T00:00:00.000000+00:00", "due_date": "2100-01-01T00:00:00.000000+00:00",
  "late_due_date": null}}]})";

// Where /autograder cannot be given, the scripts are made to name the real folder.
void redirect(NamedFile& file, const std::string& folder) {
  if (file.content.find('\0') != std::string::npos) return;
  std::string& text = file.content;
  constexpr std::string_view path = "/autograder";
  for (std::size_t at = 0; (at = text.find(path, at)) != std::string::npos; at += folder.size()) {
    const bool is_whole = (at == 0 || !is_name_char(text[at - 1])) && !is_name_char(text[at + path.size()]);
    if (is_whole) text.replace(at, path.size(), folder);
    if (!is_whole) at -= folder.size() - 1;
  }
  // gradescope_utils has the path built in.
  text = replace_all(
      text, "import check_submitted_files",
      fmt::format("import check_submitted_files; check_submitted_files.__defaults__ = ('{}/submission',)", folder));
}

std::vector<NamedFile> working_files_of(const Autograder& grader, std::vector<NamedFile> own, const fs::path& folder,
                                        bool has_alias) {
  if (!grader.is_gradescopes) {
    std::erase_if(
        own, [&](const NamedFile& file) { return !grader.results.empty() && glob_matches(grader.results, file.name); });
    return overlaid(std::move(own), grader.files);
  }
  std::vector<NamedFile> files{{"submission_metadata.json", gradescope_metadata}};
  for (const NamedFile& file : own) files.push_back({"submission/" + file.name, file.content});
  for (NamedFile file : grader.files) {
    if (!has_alias) redirect(file, folder);
    if (file.name == "run_autograder") files.push_back(file);
    files.push_back({"source/" + file.name, file.content});
  }
  return files;
}

// A link would have the judge read a file that the sandbox hides.
std::vector<NamedFile> reports_in(const fs::path& folder, const std::string& glob) {
  std::vector<NamedFile> reports;
  Bytes size;
  for (const auto& entry : fs::recursive_directory_iterator(folder, fs::directory_options::skip_permission_denied)) {
    const std::string name = entry.path().lexically_relative(folder);
    if (!fs::is_regular_file(entry.symlink_status()) || !glob_matches(glob, name)) continue;
    if ((size += bytes(entry.file_size())) > largest_report)
      throw InputError(nowhere, {"it is larger than {}", to_string(largest_report)});
    reports.push_back({name, read_file(entry.path())});
  }
  std::ranges::sort(reports, {}, &NamedFile::name);
  return reports;
}

// Python's environment comes first on the PATH, as tests in any language are often driven from Python.
std::string show_tools(PreparedProblem& prepared, const Language& language, View& view) {
  Compiler& compiler = prepared.engine.compiler;
  Strings folders;
  const Language& python = *prepared.problem.submissions.languages.for_file("a.py");
  prepared.require_packages(python);
  for (const Language* row : {&python, &language, &script_language()}) {
    if (find_on_path(row->tool).empty()) continue;
    const Toolchain& toolchain = compiler.toolchain(row_for_script(*row));
    append(view.readable, toolchain.readable);
    if (const fs::path folder = toolchain.tool.parent_path(); folder != "/usr/bin") folders.push_back(folder);
  }
  folders.emplace_back(usual_path);
  return "PATH=" + join(folders, ":");
}

}  // namespace

AutograderRun AutograderRun::of(PreparedProblem& prepared, const Recipe& submitted, Duration time_limit) {
  const Autograder& grader = *prepared.problem.autograder;
  Sandbox& sandbox = prepared.engine.sandbox;
  const TempDir folder;
  const bool has_alias = sandbox.isolation() == Isolation::namespaces;
  write_runnable(folder.path(), working_files_of(grader, submitted.layout.files, folder.path(), has_alias));
  if (grader.is_gradescopes) make_folders(folder / "results");

  const Limits limits{time_limit, time_limit * 2 + 1s, prepared.problem.limits.memory, largest_file_of_a_script};
  View view{.writable = {folder.path()}, .forks = true, .memory = limits.memory, .processes = most_processes};
  if (grader.is_gradescopes) view.alias = {"/autograder", folder.path()};
  const Fd output = output_file(limits.output);
  const Job job{
      .command = {"/bin/sh", "-c", grader.run},
      .limits = limits,
      .output = &output,
      .folder = folder.path(),
      .environment = {show_tools(prepared, submitted.language, view), "PYTHONHASHSEED=0", "OPENBLAS_NUM_THREADS=1"}};
  AutograderRun run{Box(sandbox, view).run(job)};
  if (run.outcome.ending.stop == Stop::starved) throw Fault("the autograder {}", describe(run.outcome.ending));
  require_room(temp_root(), largest_file_of_a_script);  // A full disk is not the student's fault.
  const std::string printed = output.head(largest_report);
  const auto end_of = [](std::string_view text) {
    return text.substr(text.size() - std::min(text.size(), kept_of_what_it_said));
  };
  run.said = trim(replace_all(fmt::format("{}\n{}", end_of(printed), end_of(run.outcome.errors)),
                              folder.path().string() + "/", ""));

  const std::string name = grader.results.empty() ? "its output" : grader.results;
  try {
    const std::vector<NamedFile> reports =
        grader.results.empty() ? std::vector<NamedFile>{{name, printed}} : reports_in(folder.path(), grader.results);
    AutograderReport report;
    for (const NamedFile& file : reports)
      read_report(replace_all(file.content, folder.path().string() + "/", ""), report);
    if (report.score || !report.tests.empty()) run.report = std::move(report);
    run.why_no_report = reports.empty() ? "it wrote no " + name : "there is no test in " + name;
  } catch (const InputError& error) {
    run.why_no_report = fmt::format("{} cannot be read, as {}", name, error.diagnostic.message);
  }
  if (run.outcome.ending.stop != Stop::none) {
    run.report.reset();  // What it has written may be a part.
    run.why_no_report = "it " + describe(run.outcome.ending);
  }
  return run;
}

}  // namespace judge
