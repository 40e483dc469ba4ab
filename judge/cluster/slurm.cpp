#include "cluster/slurm.h"

#include <mutex>
#include <thread>

#include "base/log.h"
#include "base/os/shutdown.h"
#include "base/text/unicode.h"
#include "cluster/shard.h"

namespace judge {
namespace {

constexpr int most_rounds = 3;
constexpr int most_unanswered_polls = 30;

// Fixed text: everything that varies arrives as an argument, so nothing is ever read as shell code.
constexpr std::string_view job_script = R"(#!/bin/sh
folder=$1 count=$2
shift 2
exec "$@" --shard "$SLURM_ARRAY_TASK_ID/$count" --out "$folder/$SLURM_ARRAY_TASK_ID"
)";

class JobArray {
 public:
  JobArray(const SlurmRun& run, fs::path folder)
      : run_(run), folder_(std::move(folder)), cancel_on_shutdown_([this] { cancel(); }) {}
  JobArray(JobArray&&) = delete;
  ~JobArray() { cancel(); }

  [[nodiscard]] Strings unfinished() const {
    Strings indices;
    for (std::size_t index = 1; index <= run_.shards; ++index) {
      if (!fs::exists(shard_file(folder_ / std::to_string(index)))) indices.push_back(std::to_string(index));
    }
    return indices;
  }

  void submit(const Strings& indices) {
    Command command{"sbatch",
                    "--parsable",
                    "--job-name=judge",
                    "--array=" + join(indices, ","),
                    "--chdir=" + folder_.string(),
                    "--output=%a.log"};
    append(command, run_.sbatch_arguments);
    append(command, {folder_ / "job.sh", folder_, std::to_string(run_.shards)});
    append(command, run_.grade);
    const std::scoped_lock lock(mutex_);  // An interrupt now waits for the job's id, and then cancels it.
    const CommandOutput output = run_trusted(command);
    if (output.exit_code != 0) throw Fault("sbatch refuses the job: {}", trim(output.err));
    id_ = trim(split(output.out, ';').front());
    log_detail(fmt::format("submitted job {} for shards {}", id_, join(indices, ",")));
  }

  void wait() {
    int unanswered = 0;
    for (Duration pause = 250ms;; pause = std::min<Duration>(scaled(pause, 1.2), 10s)) {
      std::this_thread::sleep_for(pause);
      const CommandOutput queue = run_trusted({"squeue", "--noheader", "--format=%i", "--jobs=" + id_});
      if (run_.progress) run_.progress(run_.shards - unfinished().size(), run_.shards);
      if (queue.exit_code == 0 ? trim(queue.out).empty() : contains(queue.err, "Invalid job id")) break;
      unanswered = queue.exit_code == 0 ? 0 : unanswered + 1;
      if (unanswered > most_unanswered_polls) throw Fault("squeue does not answer: {}", trim(queue.err));
    }
    const std::scoped_lock lock(mutex_);
    id_.clear();
  }

 private:
  void cancel() noexcept {
    const std::scoped_lock lock(mutex_);
    try {
      if (!id_.empty()) run_trusted({"scancel", id_});
    } catch (const std::exception&) {
      log_warning("cannot run scancel; cancel the jobs named judge yourself");
    }
  }

  const SlurmRun& run_;
  fs::path folder_;
  std::mutex mutex_;
  std::string id_;
  OnShutdown cancel_on_shutdown_;
};

}  // namespace

std::vector<fs::path> run_on_slurm(const SlurmRun& run, const ResultsFolder& out) {
  if (find_on_path("sbatch").empty())
    throw Fault("--slurm needs sbatch, which is not on the PATH; run this on the cluster's login node");
  const fs::path folder = full_path(ResultsFolder::private_part(out.path()) / "shards");
  if (run.fresh) fs::remove_all(folder);
  publish_file(folder / "job.sh", job_script);
  std::vector<fs::path> shards;
  for (std::size_t index = 1; index <= run.shards; ++index) {
    // Each starts from what the whole folder has stored.
    const ResultsFolder shard(shards.emplace_back(folder / std::to_string(index)));
    fs::remove(shard_file(shard.path()));
    shard.adopt_store(out.path());
  }
  JobArray jobs(run, folder);
  Strings left = jobs.unfinished();
  for (int round = 1; round <= most_rounds && !left.empty(); ++round) {
    if (round > 1) log_warning(fmt::format("submitting again, as it did not finish: shard {}", join(left, ", ")));
    jobs.submit(left);
    jobs.wait();
    left = jobs.unfinished();
  }
  if (left.empty()) return shards;
  const fs::path log = folder / (left.front() + ".log");
  throw Fault(
      "shard {} failed {} times; are the judge, the inputs and --out on a file system that the nodes share? {} "
      "says:\n{}",
      left.front(), most_rounds, log.string(), fs::exists(log) ? clipped(read_file(log), 2000) : "nothing");
}

}  // namespace judge
