#pragma once

#include "compile/speed/header_plan.h"
#include "compile/speed/plugin.h"

namespace judge {

// The precompiled headers of one compiler with one set of flags.
class Precompiled {
 public:
  // `pragmas` stand before the headers. With no `plugin`, their templates are not instantiated.
  Precompiled(ToolchainRunner toolchain_runner, std::string pragmas, InstantiationPlugin* plugin);

  // Decides what to use for sources with these leading headers. Returns a job for each set that is yet to be built.
  std::vector<std::function<void()>> plan(std::vector<HeaderSet> sources);
  // Whether a source with these headers will have to wait for one of those jobs.
  bool waits(const HeaderSet& headers);
  // The header to give `-include`, which has its .gch beside it; empty if none fits.
  fs::path header_for(const HeaderSet& headers);

 private:
  std::vector<HeaderSet> listed(std::string_view list);
  void add_to(std::string_view list, const HeaderSet& set);
  fs::path header(const HeaderSet& set);
  [[nodiscard]] std::string text_of(const HeaderSet& set) const;
  bool build(const fs::path& folder, const HeaderSet& set);

  const ToolchainRunner toolchain_runner_;
  const std::string pragmas_;
  InstantiationPlugin* plugin_;
  const Digest key_;
  std::mutex mutex_;
  std::vector<HeaderSet> sets_;
  std::set<HeaderSet> unbuilt_;
  Memo<std::optional<TempDir>> folders_;
};

}  // namespace judge
