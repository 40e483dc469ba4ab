#pragma once

#include "compile/layout.h"
#include "compile/program.h"
#include "compile/speed/class_archives.h"
#include "compile/speed/precompiled.h"

namespace judge {

struct CompileLimits {
  Duration cpu = 60s;
  Bytes memory = mebibytes(2048);

  JUDGE_FIELDS(cpu, memory)
};

// Everything that decides what a compilation gives.
struct Recipe {
  Recipe(const Source& source, const Language& chosen, CompileLimits compile_limits);
  // The same source under ASan and UBSan. Only for a language that has a `sanitize` command.
  [[nodiscard]] Recipe sanitized() const;

  // The same with runners/judge_leaks.c, and with no other check.
  [[nodiscard]] Recipe watching_leaks() const;
  [[nodiscard]] Digest digest() const;  // Leaves out the toolchain.

  Layout layout;
  Language language;
  Role role;
  CompileLimits limits;

  JUDGE_FIELDS(layout, language, role, limits)
};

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
  std::string speed_up_of(const Language& language);

 private:
  struct Attempt;
  struct Compiled {
    std::vector<NamedFile> files;
    std::string error;
    std::optional<std::string> warnings;  // If they were asked for along the way.
  };
  Digest key_of(const Recipe& recipe);
  Precompiled* precompiled_for(const Recipe& recipe);
  InstantiationPlugin& plugin_for(const Language& language);
  ClassArchives* archives_for(const Language& language);
  Attempt attempt(const Recipe& recipe, const Command& command, bool quickly);
  Compiled compile(const Recipe& recipe);
  Compiled compile_once(const Recipe& recipe);
  void require_working(const Language& language);
  const fs::path& reference_headers();

  Sandbox& sandbox_;
  Cache& cache_;
  Memo<Toolchain> toolchains_;
  Memo<Precompiled> precompiled_;
  Memo<InstantiationPlugin> plugins_;
  Memo<ClassArchives> archives_;
  Memo<std::string> broken_;
  Memo<std::mutex> compiling_;
  Lazy<TempDir> reference_;
};

// For the language's `smallest` program, which does nothing.
Recipe smallest_recipe(const Language& language);

// The row for a tool that brings its own `build` and `run` scripts.
const Language& script_language();

}  // namespace judge
