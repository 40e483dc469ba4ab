#pragma once

#include "base/os/pool.h"
#include "compile/compiler.h"

namespace judge {

struct EngineOptions {
  unsigned jobs = usable_cores();
  std::optional<Isolation> isolation;
};

// What all the judging in one process shares. Any number of threads may make requests of it at once.
struct Engine {
  explicit Engine(const EngineOptions& options)
      : sandbox(options.isolation), compiler(sandbox, cache), pool(options.jobs) {}

  // Stands for this build of the judge on this kind of CPU, in the keys of cached results.
  const Digest& digest();

  Cache cache;
  Sandbox sandbox;
  Compiler compiler;
  Pool pool;

 private:
  Lazy<Digest> digest_;
};

// The processor's model name.
const std::string& cpu_kind();

}  // namespace judge
