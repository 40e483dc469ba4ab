#pragma once

#include "base/store/cache.h"
#include "sandbox/sandbox.h"
#include "source/language.h"

namespace judge {

// Where a language's compiler or interpreter really is on this machine.
struct Toolchain {
  fs::path tool;
  fs::path root;                   // The folder above the tool's bin/.
  std::vector<fs::path> readable;  // What the sandbox must show for it to work.
  Digest digest;                   // Of the tool and the files that it `depends` on.

  // A setting of PATH under which a script finds this tool, and then the system's.
  [[nodiscard]] std::string path_setting(std::string_view rest) const {
    return fmt::format("PATH={}:{}", tool.parent_path().string(), rest);
  }

  // The sizes are those for the tool itself. A program's run has its own.
  [[nodiscard]] std::map<std::string, Strings> placeholders() const {
    return {{"tool", {tool}}, {"root", {root}}, {"heap", {"1024"}}, {"stack", {"8192"}}};
  }
};

// The first one on the PATH that the sandbox can reach. Throws a Fault, with the install command, if there is none.
Toolchain find_toolchain(const Language& language, const Sandbox& sandbox, Cache& cache);

}  // namespace judge
