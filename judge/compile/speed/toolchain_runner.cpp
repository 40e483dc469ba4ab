#include "compile/speed/toolchain_runner.h"

#include "base/log.h"
#include "sandbox/box.h"
#include "sandbox/inherited_limits.h"

namespace judge {
namespace {

constexpr CacheKind cache_kind = "headers";

}  // namespace

bool ToolchainRunner::run(const fs::path& folder, const Command& command, const fs::path& also_shown) const {
  constexpr Limits limits{.cpu = 120s, .wall = 240s, .memory = mebibytes(2048), .output = mebibytes(512)};
  try {
    require_room_for(limits, true);
  } catch (const Fault& fault) {
    log_detail(fmt::format("going on without {}: {}", join(command, " "), fault.what()));
    return false;
  }
  const auto values = toolchain.placeholders();
  View view{toolchain.readable, {folder}, true, Author::setter, limits.memory};
  if (!also_shown.empty()) view.readable.push_back(also_shown);
  // What it makes serves every later program, so it is not stopped with the one that happened to need it first.
  const Outcome outcome = Box(sandbox, view)
                              .run({.command = expand(command, values),
                                    .limits = limits,
                                    .folder = folder,
                                    .environment = expand(language.environment, values),
                                    .outlives_work = true});
  if (!outcome.ending.clean())
    log_detail(
        fmt::format("going on without it, as {} {}: {}", join(command, " "), describe(outcome.ending), outcome.errors));
  return outcome.ending.clean();
}

std::vector<fs::path> ToolchainRunner::shown_for(const fs::path& folder) {
  std::vector<fs::path> paths = folder.empty() ? std::vector<fs::path>{} : entries_of(folder);
  paths.push_back(folder);
  return paths;
}

bool ToolchainRunner::has_made(const std::string& name, const Digest& key) const {
  return cache.has_file(cache_kind, key_for(key, name));
}

std::optional<TempDir> ToolchainRunner::folder_with(const Strings& names, const Digest& key,
                                                    const std::function<bool(const fs::path&)>& make) const {
  TempDir folder;
  const auto is_fetched = [&](const std::string& name) {
    // A large one is worth a link. If it is then evicted, the compiler or the JVM does without it.
    const std::optional<fs::path> path = cache.find_file(cache_kind, key_for(key, name));
    if (!path || bytes(fs::file_size(*path)) < mebibytes(1) || !sandbox.can_show(*path, fs::perms::others_read))
      return cache.get_file(cache_kind, key_for(key, name), folder / name);
    fs::create_symlink(*path, folder / name);
    return true;
  };
  if (!std::ranges::all_of(names, is_fetched)) {
    folder = TempDir();  // It may hold links by now.
    if (!make(folder.path())) return std::nullopt;
    for (const std::string& name : names) cache.put_file(cache_kind, key_for(key, name), folder / name);
  }
  Sandbox::make_readable(folder.path());
  return folder;
}

}  // namespace judge
