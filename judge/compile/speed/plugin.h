#pragma once

#include "base/os/memo.h"
#include "compile/speed/workshop.h"

namespace judge {

// runners/judge_instantiate.cpp, built for one g++.
class InstantiationPlugin {
 public:
  explicit InstantiationPlugin(Workshop workshop) : workshop_(std::move(workshop)) {}

  // Empty if this compiler cannot load it, or if it has no effect there.
  fs::path path();

 private:
  Workshop workshop_;
  Lazy<std::optional<TempDir>> folder_;
};

}  // namespace judge
