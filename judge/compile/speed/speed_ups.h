#pragma once

#include "compile/recipe.h"
#include "compile/speed/class_archives.h"
#include "compile/speed/precompiled.h"
#include "compile/speed/warm_compiler.h"

namespace judge {

// All that makes compiling quicker than the language's plain command. Any thread may use it.
class SpeedUps {
 public:
  explicit SpeedUps(std::function<ToolchainRunner(const Language&)> toolchain_runner_for)
      : toolchain_runner_for_(std::move(toolchain_runner_for)) {}

  static bool are_wanted() { return environment("JUDGE_PLAIN_COMPILE").empty(); }
  // For a fast linker, if there is one that the sandbox shows.
  static Strings linker_flags();

  // These are null where they do not apply.
  Precompiled* precompiled_for(const Recipe& recipe);
  ClassArchives* archives_for(const Language& language, const JavaLibrary& library = {});
  WarmCompiler* warm_compiler_for(const Language& language);

  std::string in_words(const Language& language);

 private:
  InstantiationPlugin& plugin_for(const Language& language);

  std::function<ToolchainRunner(const Language&)> toolchain_runner_for_;
  Memo<Precompiled> precompiled_;
  Memo<InstantiationPlugin> plugins_;
  Memo<ClassArchives> archives_;
  Memo<WarmCompiler> warm_compilers_;
};

inline HeaderSet headers_of(const Recipe& recipe) { return leading_headers(recipe.only_source()); }

}  // namespace judge
