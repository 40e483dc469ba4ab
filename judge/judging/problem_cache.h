#pragma once

#include "judging/prepared_problem.h"

namespace judge {

// For a process that runs for long: problems kept ready for judging. Any thread may use it.
class ProblemCache {
 public:
  explicit ProblemCache(Engine& engine) : engine_(engine) {}

  // The problem as its files are now. One that was edited is loaded anew; those who hold the old one can go on with it.
  std::shared_ptr<PreparedProblem> open(const fs::path& path);

 private:
  struct Loaded;

  Engine& engine_;
  std::mutex mutex_;
  std::map<fs::path, std::shared_ptr<Loaded>> loaded_;
};

}  // namespace judge
