#pragma once

#include "compile/program.h"
#include "compile/recipe.h"
#include "compile/speed/speed_ups.h"

namespace judge {

// A program, or the reason why there is none: a compile error, which is the source's fault. Ours is a Fault.
struct Build {
  std::shared_ptr<Program> program;
  std::string error;
};

// Turns source into Programs, in the sandbox, and keeps them in the cache. Any thread may call it.
class Compiler {
 public:
  Compiler(Sandbox& sandbox, Cache& cache) : sandbox_(sandbox), cache_(cache) {}

  const Toolchain& toolchain(const Language& language);
  Build build(const Recipe& recipe);
  // Why a package's program in an optional language is not run here; empty if it is.
  std::string absence_of(const Language& language);

  // What the row's `warn` command prints for the recipe's own sources; empty if it has none.
  std::string warnings(Recipe recipe);

  struct Plan {
    std::vector<std::function<void()>> header_jobs;  // To start first, so that other work goes on beside them.
    std::vector<std::size_t> order;  // Of the recipes: those that wait for no header first, then the slowest first.
  };
  Plan plan(const std::vector<const Recipe*>& recipes);

  // The first line that the language's tool prints about itself, run in the sandbox.
  std::string version_of(const Language& language);
  // How its compiling is sped up here, in words; empty if it is not.
  std::string speed_up_of(const Language& language) { return speed_ups_.in_words(language); }

 private:
  struct Attempt;
  struct Compiled {
    std::vector<NamedFile> files;
    std::string error;
    std::optional<std::string> warnings;  // If they were asked for along the way.
  };
  Digest key_of(const Recipe& recipe);
  Attempt attempt(const Recipe& recipe, const Command& command, bool quickly);
  Compiled compile(const Recipe& recipe);
  Compiled compile_once(const Recipe& recipe);
  void require_working(const Language& language);

  Sandbox& sandbox_;
  Cache& cache_;
  Memo<Toolchain> toolchains_;
  SpeedUps speed_ups_{[this](const Language& language) {
    return ToolchainRunner{sandbox_, cache_, language, toolchain(language)};
  }};
  Memo<std::string> broken_;
  KeyedLocks compiling_;
};

}  // namespace judge
