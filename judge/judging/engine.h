#pragma once

#include "base/os/pool.h"
#include "compile/compiler.h"

namespace judge {

struct EngineOptions {
  unsigned jobs = usable_cores();
  std::optional<Isolation> isolation;
  bool copies_tests = false;  // So that a problem can be judged as it was read, whatever becomes of its folder.
};

// What all the judging in one process shares. Any number of threads may make requests of it at once.
struct Engine {
  explicit Engine(const EngineOptions& options)
      : sandbox(options.isolation), compiler(sandbox, cache), pool(options.jobs), copies_tests(options.copies_tests) {}

  // Stands for this build of the judge on this kind of CPU, in the keys of cached results.
  const Digest& digest();

  Cache cache;
  Sandbox sandbox;
  Compiler compiler;
  Pool pool;
  const bool copies_tests;

 private:
  Lazy<Digest> digest_;
};

// The processor's model name.
const std::string& cpu_kind();

}  // namespace judge
