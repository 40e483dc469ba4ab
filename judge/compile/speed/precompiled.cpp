#include "compile/precompiled.h"

#include "base/log.h"
#include "sandbox/box.h"

namespace judge {
namespace {

constexpr const char* header_name = "standard_headers.h";
constexpr Limits precompile_limits{.cpu = 120s, .wall = 240s, .memory = mebibytes(2048), .output = mebibytes(512)};

std::string line_for(const HeaderSet& set) { return join({set.begin(), set.end()}, " "); }

}  // namespace

Precompiled::Precompiled(Sandbox& sandbox, Cache& cache, Language language, Toolchain toolchain)
    : sandbox_(sandbox),
      cache_(cache),
      language_(std::move(language)),
      toolchain_(std::move(toolchain)),
      key_(Hasher().add(language_.digest()).add(toolchain_.digest).digest()),
      sets_(sets_in_cache()) {}

std::vector<HeaderSet> Precompiled::sets_in_cache() {
  std::vector<HeaderSet> sets;
  const std::string index = cache_.get("headers", key_).value_or("");
  for (const std::string_view line : lines_of(index)) {
    const Strings names = words_of(line);
    if (cache_.has_file("headers", digest_of(key_ + std::string(line)))) sets.emplace_back(names.begin(), names.end());
  }
  return sets;
}

std::vector<std::function<void()>> Precompiled::plan(const std::vector<HeaderSet>& sources) {
  const std::scoped_lock lock(mutex_);
  std::vector<HeaderSet> planned = plan_headers(sources, sets_);
  std::ranges::sort(planned, std::greater(), parse_cost);
  std::vector<std::function<void()>> jobs;
  for (const HeaderSet& set : planned) {
    if (has(sets_, set)) continue;
    sets_.push_back(set);
    unbuilt_.insert(set);
    jobs.emplace_back([this, set] { header(set); });
  }
  return jobs;
}

bool Precompiled::waits(const HeaderSet& headers) {
  const std::scoped_lock lock(mutex_);
  const HeaderSet* fit = best_fit(headers, sets_);
  return fit != nullptr && unbuilt_.contains(*fit);
}

fs::path Precompiled::header_for(const HeaderSet& headers) {
  std::unique_lock lock(mutex_);
  const HeaderSet* fit = best_fit(headers, sets_);
  if (fit == nullptr) return {};
  const HeaderSet set = *fit;
  lock.unlock();
  return header(set);
}

fs::path Precompiled::header(const HeaderSet& set) {
  const std::string line = line_for(set);
  const std::optional<TempDir>& folder = folders_.get(line, [&]() -> std::optional<TempDir> {
    const Digest key = digest_of(key_ + line);
    TempDir made;
    const fs::path compiled = (made / header_name).concat(".gch");
    std::string text;
    for (const std::string& name : set) text += fmt::format("#include <{}>\n", name);
    write_file(made / header_name, text);
    if (!cache_.get_file("headers", key, compiled)) {
      log_detail("precompiling " + line);
      if (!build(made / header_name)) return std::nullopt;
      cache_.put_file("headers", key, compiled);
      const std::scoped_lock lock(mutex_);
      std::string index = line + "\n";
      for (const HeaderSet& other : sets_in_cache()) index += other == set ? "" : line_for(other) + "\n";
      cache_.put("headers", key_, index);
    }
    Sandbox::make_readable(made.path());
    return made;
  });
  const std::scoped_lock lock(mutex_);
  unbuilt_.erase(set);
  return folder ? *folder / header_name : fs::path();
}

bool Precompiled::build(const fs::path& header) {
  auto values = toolchain_.placeholders();
  values["sources"] = {header.filename()};
  values["flags"] = language_.flags;
  Box box(sandbox_, {toolchain_.readable, {header.parent_path()}, true, Author::setter, precompile_limits.memory});
  const Outcome outcome = box.run({.command = expand(language_.precompile, values),
                                   .limits = precompile_limits,
                                   .folder = header.parent_path(),
                                   .environment = expand(language_.environment, values)});
  if (!outcome.ending.clean()) log_detail("going on without the precompiled header: " + outcome.errors);
  return outcome.ending.clean();
}

}  // namespace judge
