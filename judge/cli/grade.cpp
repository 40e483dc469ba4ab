#include "cli/publishing.h"
#include "cluster/shard.h"
#include "cluster/slurm.h"
#include "gradebook/grading.h"

namespace judge {
namespace {

void state_time_limits(const Strings& limits, Assignment& assignment) {
  for (const std::string& limit : limits) {
    const std::size_t equals = limit.rfind('=');
    const Strings ids = assignment.problem_ids();
    const auto problem = std::ranges::find(ids, limit.substr(0, equals));
    if (equals == std::string::npos || problem == ids.end())
      throw InputError(nowhere, {R"(--time-limit is "{}", but must name a problem and its seconds, as in {}=2)", limit,
                                 ids.front()});
    assignment.problems[static_cast<std::size_t>(problem - ids.begin())].problem.limits.time =
        from_seconds(number_flag("--time-limit", limit.substr(equals + 1), 0.001, 3600.0));
  }
}

Exit grade_on_slurm(const Arguments& arguments, const Assignment& assignment, Grader& grader, ResultsFolder& folder) {
  SlurmRun run{
      {fs::canonical("/proc/self/exe"), "grade", full_path(arguments.subject), full_path(arguments.second), "--quiet"},
      number_flag<std::size_t>("--slurm", arguments.slurm, 1, most_shards),
      arguments.sbatch_arguments,
      arguments.fresh};
  if (arguments.no_shrink) run.grade.emplace_back("--no-shrink");
  if (arguments.fresh) run.grade.emplace_back("--fresh");
  if (!arguments.jobs.empty()) run.grade.push_back("--jobs=" + arguments.jobs);
  if (!arguments.isolation.empty()) run.grade.push_back("--isolation=" + arguments.isolation);
  for (std::size_t problem = 0; problem < assignment.problems.size(); ++problem) {
    // Any limit is inferred here, once, for all the shards.
    if (const std::optional<Duration> limit = grader.time_limit(problem))
      run.grade.push_back(
          fmt::format("--time-limit={}={}", assignment.problems[problem].problem.id, to_seconds(*limit)));
  }
  std::vector<fs::path> shards;
  {
    ProgressBar bar("Shards", !arguments.quiet);
    run.progress = [&](std::size_t done, std::size_t total) { bar.show(done, total); };
    shards = run_on_slurm(run, folder);
  }
  return merge_into(arguments, folder, merge_shards(shards), shards);
}

Exit grade_class(const Arguments& arguments) {
  if (!arguments.slurm.empty() && !arguments.shard.empty())
    throw InputError(nowhere, "--slurm makes the shards itself", "leave out --shard");
  if (arguments.slurm.empty() && !arguments.sbatch_arguments.empty())
    throw InputError(nowhere, "--sbatch-arg needs --slurm N");
  const Shard shard = arguments.shard.empty() ? Shard{} : Shard::parse(arguments.shard);
  Assignment assignment = Assignment::load(arguments.subject);
  state_time_limits(arguments.time_limits, assignment);
  const Ownership ownership(assignment, Download::read(arguments.second, assignment));
  Engine engine(arguments.engine_options());
  Grader grader(engine, assignment);
  ResultsFolder folder(arguments.out);
  engine.kept = folder.store();
  fs::remove(shard_file(folder.path()));
  if (!arguments.slurm.empty()) return grade_on_slurm(arguments, assignment, grader, folder);

  Gradebook book = grader.open_book(ownership);
  const Digest inputs = arguments.shard.empty() ? "" : inputs_digest(book, grader.digest());
  keep_share(book, shard);
  {
    ProgressBar bar("Grading", !arguments.quiet);
    grader.grade(book, {.shrink = !arguments.no_shrink,
                        .progress = [&](std::size_t done, std::size_t total) { bar.show(done, total); }});
  }
  const Exit exit = publish_class(arguments, folder, book);
  if (!arguments.shard.empty()) write_shard_file(folder, book, shard, inputs);
  return exit;
}

}  // namespace

Subcommand grade_command() {
  return {
      "grade", "Grade a class, from the platform's download to the gradebook upload",
      "judge grade assignment.yaml submissions.zip --out results",
      running({{"WHAT", "", "A problem's folder, or an assignment file", &Arguments::subject, true},
               {"SUBMISSIONS", "", "A folder, zip or tar: a platform's download, or a file or folder for each student",
                &Arguments::second, true},
               {"--out", "DIR", "The results folder; running again resumes it", &Arguments::out, true},
               {"--no-shrink", "", "Do not look for smallest failing inputs", &Arguments::no_shrink},
               {"--time-limit", "PROBLEM=SECONDS", "Use this limit for a problem; may be repeated",
                &Arguments::time_limits},
               {"--shard", "I/N", "Grade only share I of N of the students, for judge merge", &Arguments::shard},
               {"--slurm", "N", "Grade as a Slurm job array of N shards, and merge them", &Arguments::slurm},
               {"--sbatch-arg", "ARG", "Pass this to sbatch, as in --sbatch-arg=--time=10; may be repeated",
                &Arguments::sbatch_arguments}}),
      grade_class};
}

}  // namespace judge
