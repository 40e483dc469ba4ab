#pragma once

#include "base/os/pool.h"
#include "compile/compiler.h"

namespace judge {

struct EngineOptions {
  unsigned jobs = usable_cores();
  std::optional<Isolation> isolation;
  bool fresh = false;  // Reuse no earlier result.
};

// What all the judging in one process shares.
struct Engine {
  explicit Engine(const EngineOptions& options)
      : fresh(options.fresh), sandbox(options.isolation), compiler(sandbox, cache), pool(options.jobs) {}

  // Stands for this build of the judge on this kind of CPU, in the keys of cached results.
  const Digest& digest();

  bool fresh;
  Cache cache;
  Sandbox sandbox;
  Compiler compiler;
  Pool pool;
  std::optional<Store> kept;  // A results folder's own store. What is in it stands, whatever the machine.

 private:
  Lazy<Digest> digest_;
};

// The processor's model name.
const std::string& cpu_kind();

}  // namespace judge
