#pragma once

#include <atomic>

#include "base/os/memo.h"
#include "compile/recipe.h"
#include "compile/speed/toolchain_runner.h"

namespace judge {

// The classes of the JDK and of a library, parsed once, which javac and the JVM then map instead of loading them.
class ClassArchives {
 public:
  ClassArchives(ToolchainRunner toolchain_runner, JavaLibrary library);

  // What goes first on a command line. Both are empty if there are no archives.
  struct Flags {
    Strings of_compiler;
    Strings of_runtime;
    fs::path folder;
  };
  Flags flags();

  // Has them made when they are first needed, if that pays for so many programs.
  void plan(std::size_t programs) { is_wanted_ = is_wanted_ || programs >= 4; }

 private:
  [[nodiscard]] bool make(const fs::path& folder) const;

  ToolchainRunner toolchain_runner_;
  JavaLibrary library_;
  Digest key_;
  std::atomic<bool> is_wanted_;
  Lazy<std::optional<TempDir>> folder_;
};

}  // namespace judge
