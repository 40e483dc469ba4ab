#include "assignment/course_file.h"
#include "base/formats/archive.h"
#include "cli/publishing.h"
#include "cluster/shard.h"
#include "cluster/slurm.h"
#include "course/stored_class.h"
#include "gradebook/grading.h"
#include "gradebook/term_book.h"

namespace judge {
namespace {

struct GradeOptions : RunningOptions {
  std::string what;
  std::string submissions;
  std::string out;
  bool no_shrink = false;
  Strings time_limits;
  std::string shard;
  std::string slurm;
  Strings sbatch_arguments;

  std::vector<Option> list() {
    return after(
        {{"WHAT", "", "A problem's folder, an assignment file, or a course file", &what, true},
         {"SUBMISSIONS", "",
          "A platform's download, a folder or zip with a file or folder for each student, or a server's data folder",
          &submissions, true},
         {"--out", "DIR", "The results folder; running again resumes it", &out, true},
         {"--no-shrink", "", "Do not look for smallest failing inputs", &no_shrink},
         {"--time-limit", "PROBLEM=SECONDS", "Use this limit for a problem; may be repeated", &time_limits},
         {"--shard", "I/N", "Grade only share I of N of the students, for judge merge", &shard},
         {"--slurm", "N", "Grade as a Slurm job array of N shards, and merge them", &slurm},
         {"--sbatch-arg", "ARG", "Pass this to sbatch, as in --sbatch-arg=--time=10; may be repeated",
          &sbatch_arguments}});
  }
};

std::map<std::string, Duration> stated_time_limits(const Strings& limits, const Assignment& assignment) {
  std::map<std::string, Duration> stated;
  for (const std::string& limit : limits) {
    const std::size_t equals = limit.rfind('=');
    const Strings ids = assignment.problem_ids();
    const auto problem = std::ranges::find(ids, limit.substr(0, equals));
    if (equals == std::string::npos || problem == ids.end())
      throw InputError(nowhere, {R"(--time-limit is "{}", but must name a problem and its seconds, as in {}=2)", limit,
                                 ids.front()});
    stated[*problem] = from_seconds(number_flag("--time-limit", limit.substr(equals + 1), 0.001, 3600.0));
  }
  return stated;
}

Exit grade_on_slurm(const GradeOptions& options, const Assignment& assignment, Grader& grader, ResultsFolder& folder) {
  SlurmRun run{
      {fs::canonical("/proc/self/exe"), "grade", full_path(options.what), full_path(options.submissions), "--quiet"},
      number_flag<std::size_t>("--slurm", options.slurm, 1, most_shards),
      options.sbatch_arguments,
      options.fresh};
  if (options.no_shrink) run.grade.emplace_back("--no-shrink");
  if (options.fresh) run.grade.emplace_back("--fresh");
  if (!options.jobs.empty()) run.grade.push_back("--jobs=" + options.jobs);
  if (!options.isolation.empty()) run.grade.push_back("--isolation=" + options.isolation);
  for (std::size_t problem = 0; problem < assignment.problems.size(); ++problem) {
    // Any limit is inferred here, once, for all the shards.
    if (const std::optional<Duration> limit = grader.time_limit(problem))
      run.grade.push_back(
          fmt::format("--time-limit={}={}", assignment.problems[problem].problem.id, to_seconds(*limit)));
  }
  std::vector<fs::path> shards;
  {
    ProgressBar bar("Shards", !options.quiet);
    run.progress = bar.callback();
    shards = run_on_slurm(run, folder);
  }
  return merge_into(options, folder, merge_shards(shards), shards);
}

Exit grade_assignment(const GradeOptions& options, const ListedAssignment& listed, TermBook* term = nullptr) {
  if (!options.slurm.empty() && !options.shard.empty())
    throw InputError(nowhere, "--slurm makes the shards itself", "leave out --shard");
  if (options.slurm.empty() && !options.sbatch_arguments.empty())
    throw InputError(nowhere, "--sbatch-arg needs --slurm N");
  const Shard shard = options.shard.empty() ? Shard{} : Shard::parse(options.shard);
  Assignment assignment = Assignment::load(listed.path, listed.defaults);
  for (const TermBook::Row& row : term != nullptr ? term->rows : std::vector<TermBook::Row>{}) {
    for (const TermBook::Cell& cell : row.cells) assignment.slip_days_spent[row.id] += cell.slip_days;
  }
  const std::map<std::string, Duration> time_limits = stated_time_limits(options.time_limits, assignment);
  std::optional<StoredClass> stored;
  std::optional<Ownership> ownership;
  if (ServerFolder::is_one(options.submissions)) stored.emplace(options.submissions, listed.course, assignment);
  if (!stored) ownership.emplace(assignment, Download::read(options.submissions, assignment));
  Engine engine(options.engine());
  const Reuse reuse{options.fresh, Store(ResultsFolder::private_part(options.out)),
                    stored ? std::optional(stored->runs()) : std::nullopt};
  Grader grader(engine, assignment, reuse, time_limits);
  ResultsFolder folder(options.out);
  fs::remove(shard_file(folder.path()));
  if (!options.slurm.empty()) return grade_on_slurm(options, assignment, grader, folder);

  Gradebook book = stored ? stored->open_book(grader) : grader.open_book(*ownership);
  ownership.reset();  // The book has its own copy of what counts.
  const Digest inputs =
      options.shard.empty() ? "" : inputs_digest(book, grader.digest() + (stored ? stored->digest() : ""));
  keep_share(book, shard);
  if (stored) stored->choose_best(book, grader, ProgressBar("Finding each best submission", !options.quiet).callback());
  grader.grade(book, {.progress = ProgressBar("Grading", !options.quiet).callback()});
  grader.explain(book, {.progress = ProgressBar("Graded; explaining the failures", !options.quiet).callback()},
                 {.shrink = !options.no_shrink});
  if (stored) name_feedback(book, stored->list());
  const Exit exit = publish_class(options, folder, book);
  if (term != nullptr) term->add(assignment, book);
  if (!options.shard.empty()) write_shard_file(folder, book, shard, inputs);
  return exit;
}

// A server's data folder holds every assignment's work. Any other has a download for each, named by its id.
fs::path submissions_for(const ListedAssignment& listed, const fs::path& folder) {
  if (ServerFolder::is_one(folder)) return folder;
  for (const fs::path& entry : visible_entries(folder)) {
    if (entry.filename() == listed.id || (entry.stem() == listed.id && is_archive_name(entry))) return entry;
  }
  throw InputError(folder, {"it is no server's data folder, and has no download for {}", listed.id},
                   {"add {0}.zip or the folder {0}, which may be empty", listed.id});
}

Exit grade_class(const GradeOptions& options) {
  if (!is_course_file(options.what)) return grade_assignment(options, {.path = options.what});
  if (!options.slurm.empty() || !options.shard.empty() || options.json)
    throw InputError(options.what, "a whole course is graded with no shards and no --json",
                     "give one of its assignments");
  std::multimap<std::chrono::seconds, std::pair<ListedAssignment, fs::path>> by_deadline;  // As slip days are spent.
  for (const ListedAssignment& listed : assignments_at({options.what}))
    by_deadline.emplace(Assignment::load(listed.path, listed.defaults).deadline_in_utc(),
                        std::pair(listed, submissions_for(listed, options.submissions)));
  TermBook term(TermRules::load(options.what));
  Exit worst = Exit::well;
  for (const auto& [deadline, work] : by_deadline) {
    GradeOptions own = options;
    own.submissions = work.second;
    own.out = fs::path(options.out) / work.first.id;
    worst = std::max(worst, grade_assignment(own, work.first, &term));
  }
  publish_file(fs::path(options.out) / "grades.csv", term.grades_csv());
  const std::string upload = term.upload_csv();
  if (!upload.empty()) publish_file(fs::path(options.out) / "upload.csv", upload);
  options.say(
      fmt::format("\nWrote the term's grades.csv{} in {}\n", upload.empty() ? "" : " and upload.csv", options.out));
  return worst;
}

}  // namespace

Subcommand grade_command() {
  return subcommand("grade", "Grade a class, from the platform's download to the gradebook upload",
                    "judge grade assignment.yaml submissions.zip --out results", grade_class);
}

}  // namespace judge
