#include "cluster/slurm.h"

#include <mutex>
#include <thread>

#include <map>
#include <span>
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
folder=$1 count=$2 shard=$(($3 + SLURM_ARRAY_TASK_ID))
shift 3
exec "$@" --shard "$shard/$count" --out "$folder/$shard"
)";

// What `sbatch --parsable` prints: "ID", or "ID;CLUSTER" if it was told which cluster.
struct SubmittedJob {
  std::string id;
  std::string cluster;

  [[nodiscard]] Command asked_by(Command command) const {
    if (!cluster.empty()) command.push_back("--clusters=" + cluster);
    return command;
  }
};

// One array, or as many as Slurm's limit on their size calls for.
class JobArrays {
 public:
  JobArrays(const SlurmRun& run, fs::path folder)
      : run_(run), folder_(std::move(folder)), width_(run.shards + 1), cancel_on_shutdown_([this] { cancel(); }) {}
  JobArrays(JobArrays&&) = delete;
  ~JobArrays() { cancel(); }

  [[nodiscard]] std::vector<std::size_t> unfinished() const {
    std::vector<std::size_t> shards;
    for (std::size_t shard = 1; shard <= run_.shards; ++shard) {
      if (!fs::exists(shard_file(folder_ / std::to_string(shard)))) shards.push_back(shard);
    }
    return shards;
  }

  [[nodiscard]] fs::path log_of(std::size_t shard) const { return folder_ / logs_.at(shard); }

  // Each cluster has its own MaxArraySize and max_array_tasks, and sbatch alone knows which cluster it will choose.
  void submit(std::span<const std::size_t> shards) {
    while (!shards.empty()) {
      const std::size_t offset = shards.back() < width_ ? 0 : shards.front();
      const std::span<const std::size_t> part(shards.begin(), std::ranges::lower_bound(shards, offset + width_));
      const std::optional<std::string> refusal = submit_array(part, offset);
      if (!refusal) {
        shards = shards.subspan(part.size());
      } else if (width_ > 1 && contains(*refusal, "Invalid job array specification")) {
        width_ /= 2;
      } else {
        throw Fault("sbatch refuses the job: {}", *refusal);
      }
    }
  }

  void wait() {
    int unanswered = 0;
    for (Duration pause = 250ms; !jobs_.empty(); pause = std::min<Duration>(scaled(pause, 1.2), 10s)) {
      std::this_thread::sleep_for(pause);
      const SubmittedJob& job = jobs_.back();
      const CommandOutput queue =
          run_trusted(job.asked_by({"squeue", "--noheader", "--format=job:%i", "--jobs=" + job.id}));
      if (run_.progress) run_.progress(run_.shards - unfinished().size(), run_.shards);
      // Given a cluster, it prints that one's name even with --noheader.
      const bool has_ended =
          queue.exit_code == 0 ? !contains(queue.out, "job:") : contains(queue.err, "Invalid job id");
      unanswered = queue.exit_code == 0 || has_ended ? 0 : unanswered + 1;
      if (unanswered > most_unanswered_polls) throw Fault("squeue does not answer: {}", trim(queue.err));
      if (!has_ended) continue;
      const std::scoped_lock lock(mutex_);
      jobs_.pop_back();
      pause = 250ms;
    }
  }

 private:
  // Returns what sbatch says if it refuses.
  std::optional<std::string> submit_array(std::span<const std::size_t> shards, std::size_t offset) {
    const std::string prefix = offset == 0 ? "" : fmt::format("{}+", offset);
    Strings tasks;
    for (const std::size_t shard : shards)
      logs_[shard] = prefix + tasks.emplace_back(std::to_string(shard - offset)) + ".log";
    Command command{"sbatch",
                    "--parsable",
                    "--job-name=judge",
                    "--array=" + join(tasks, ","),
                    "--chdir=" + folder_.string(),
                    "--output=" + prefix + "%a.log"};
    append(command, run_.sbatch_arguments);
    append(command, {folder_ / "job.sh", folder_, std::to_string(run_.shards), std::to_string(offset)});
    append(command, run_.grade);
    const std::scoped_lock lock(mutex_);  // An interrupt now waits for the job's id, and then cancels it.
    const CommandOutput output = run_trusted(command);
    if (output.exit_code != 0) return std::string(trim(output.err));
    const std::vector<std::string_view> fields = split(trim(output.out), ';');
    jobs_.push_back({std::string(fields.front()), std::string(fields.size() > 1 ? fields[1] : "")});
    log_detail(fmt::format("submitted job {} for shards {}", trim(output.out), fmt::join(shards, ",")));
    return std::nullopt;
  }

  void cancel() noexcept {
    const std::scoped_lock lock(mutex_);
    try {
      for (const SubmittedJob& job : jobs_) run_trusted(job.asked_by({"scancel", job.id}));
    } catch (const std::exception&) {
      log_warning("cannot run scancel; cancel the jobs named judge yourself");
    }
  }

  const SlurmRun& run_;
  fs::path folder_;
  std::size_t width_;  // An array's indices stay below it.
  std::map<std::size_t, std::string> logs_;
  std::mutex mutex_;
  std::vector<SubmittedJob> jobs_;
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
  JobArrays jobs(run, folder);
  std::vector<std::size_t> left = jobs.unfinished();
  for (int round = 1; round <= most_rounds && !left.empty(); ++round) {
    if (round > 1) log_warning(fmt::format("submitting again, as it did not finish: shard {}", fmt::join(left, ", ")));
    jobs.submit(left);
    jobs.wait();
    left = jobs.unfinished();
  }
  if (left.empty()) return shards;
  const fs::path log = jobs.log_of(left.front());
  throw Fault(
      "shard {} failed {} times; are the judge, the inputs and --out on a file system that the nodes share? {} "
      "says:\n{}",
      left.front(), most_rounds, log.string(), fs::exists(log) ? clipped(read_file(log), 2000) : "nothing");
}

}  // namespace judge
