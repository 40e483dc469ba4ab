#pragma once

#include <functional>

#include "base/os/temp.h"
#include "compile/toolchain.h"

namespace judge {

// Runs a toolchain's own commands in the sandbox, to make something that speeds it up.
struct ToolchainRunner {
  Sandbox& sandbox;
  Cache& cache;
  const Language language;
  const Toolchain toolchain;

  // Returns whether it succeeds. It may write in `folder`, and read `also_shown`.
  [[nodiscard]] bool run(const fs::path& folder, const Command& command, const fs::path& also_shown = {}) const;

  // A folder that holds these files, from the cache or else from `make`. Nothing if that fails.
  [[nodiscard]] std::optional<TempDir> folder_with(const Strings& names, const Digest& key,
                                                   const std::function<bool(const fs::path& folder)>& make) const;
  [[nodiscard]] bool has_made(const std::string& name, const Digest& key) const;
  // What a sandbox must show for such a folder, whose files may be links into the cache.
  static std::vector<fs::path> shown_for(const fs::path& folder);
};

}  // namespace judge
