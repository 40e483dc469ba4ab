#include "judging/problem_cache.h"

namespace judge {

struct ProblemCache::Loaded {
  Loaded(Engine& engine, const fs::path& path, Digest of_files)
      : signature(std::move(of_files)), problem(load_problem(path)), prepared(engine, problem) {}

  const Digest signature;
  const Problem problem;
  PreparedProblem prepared;
};

std::shared_ptr<PreparedProblem> ProblemCache::open(const fs::path& path) {
  const Digest signature = tree_signature(path);
  const std::scoped_lock lock(mutex_);
  std::shared_ptr<Loaded>& loaded = loaded_[full_path(path)];
  if (!loaded || loaded->signature != signature) loaded = std::make_shared<Loaded>(engine_, path, signature);
  return {loaded, &loaded->prepared};
}

}  // namespace judge
