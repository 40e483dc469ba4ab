#pragma once

#include <atomic>

#include "compile/recipe.h"
#include "compile/speed/class_archives.h"

namespace judge {

// javac, kept running in the sandbox from one program to the next, since most of its time goes into starting. It runs
// none of the code that it compiles. Any thread may use it.
class WarmCompiler {
 public:
  explicit WarmCompiler(ToolchainRunner toolchain_runner);
  WarmCompiler(WarmCompiler&&) = delete;
  ~WarmCompiler();

  // Fills `folder` as the recipe's own command would. If it returns false, for whatever reason, that command must
  // decide.
  bool compile(const Recipe& recipe, const ClassArchives::Flags& archives, const fs::path& folder);

 private:
  class Process;

  ToolchainRunner toolchain_runner_;
  std::atomic<int> asked_ = 0;
  Lazy<std::optional<TempDir>> program_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<Process>> idle_;
};

}  // namespace judge
