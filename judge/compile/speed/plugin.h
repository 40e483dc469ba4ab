#pragma once

#include "base/os/memo.h"
#include "compile/speed/toolchain_runner.h"

namespace judge {

// runners/judge_instantiate.cpp, built for one g++.
class InstantiationPlugin {
 public:
  explicit InstantiationPlugin(ToolchainRunner toolchain_runner) : toolchain_runner_(std::move(toolchain_runner)) {}

  // Empty if this compiler cannot load it, or if it has no effect there.
  fs::path path();

 private:
  ToolchainRunner toolchain_runner_;
  Lazy<std::optional<TempDir>> folder_;
};

}  // namespace judge
