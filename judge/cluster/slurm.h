#pragma once

#include "base/os/process.h"
#include "gradebook/results_folder.h"

namespace judge {

struct SlurmRun {
  Command grade;  // The command for the whole class, without --shard and --out. Its paths are absolute.
  std::size_t shards = 1;
  Strings sbatch_arguments;
  bool fresh = false;
  std::function<void(std::size_t done, std::size_t total)> progress;
};

// Grades the shards as a job array, resubmitting those that fail, and returns their folders.
std::vector<fs::path> run_on_slurm(const SlurmRun& run, const ResultsFolder& out);

}  // namespace judge
