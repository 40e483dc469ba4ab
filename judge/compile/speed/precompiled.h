#pragma once

#include <functional>

#include "base/os/temp.h"
#include "compile/header_plan.h"
#include "compile/toolchain.h"

namespace judge {

// The precompiled headers of one compiler with one set of flags.
class Precompiled {
 public:
  Precompiled(Sandbox& sandbox, Cache& cache, Language language, Toolchain toolchain);

  // Decides what to use for sources with these leading headers. Returns a job for each set that is yet to be built.
  std::vector<std::function<void()>> plan(const std::vector<HeaderSet>& sources);
  // Whether a source with these headers will have to wait for one of those jobs.
  bool waits(const HeaderSet& headers);
  // The header to give `-include`, which has its .gch beside it; empty if none fits.
  fs::path header_for(const HeaderSet& headers);

 private:
  std::vector<HeaderSet> sets_in_cache();
  fs::path header(const HeaderSet& set);
  bool build(const fs::path& header);

  Sandbox& sandbox_;
  Cache& cache_;
  const Language language_;
  const Toolchain toolchain_;
  const Digest key_;
  std::mutex mutex_;
  std::vector<HeaderSet> sets_;
  std::set<HeaderSet> unbuilt_;
  Memo<std::optional<TempDir>> folders_;
};

}  // namespace judge
