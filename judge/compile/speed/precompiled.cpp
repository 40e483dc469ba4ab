#include "compile/speed/precompiled.h"

#include "base/log.h"

namespace judge {
namespace {

constexpr const char* header_name = "standard_headers.h";
constexpr const char* compiled_name = "standard_headers.h.gch";

// Two lists in the cache: the sets that have been built, and the latest that sources had to do without.
constexpr std::string_view built_list = "built";
constexpr std::string_view missed_list = "missed";
constexpr std::size_t longest_list = 32;

std::string line_for(const HeaderSet& set) { return join({set.begin(), set.end()}, " "); }

}  // namespace

Precompiled::Precompiled(ToolchainRunner toolchain_runner, std::string pragmas, InstantiationPlugin* plugin)
    : toolchain_runner_(std::move(toolchain_runner)),
      pragmas_(std::move(pragmas)),
      plugin_(plugin),
      key_(key_for(toolchain_runner_.language.digest(), toolchain_runner_.toolchain.digest, pragmas_,
                   plugin != nullptr)),
      sets_(listed(built_list)) {
  std::erase_if(
      sets_, [this](const HeaderSet& set) { return !toolchain_runner_.has_made(compiled_name, key_for(key_, set)); });
}

std::vector<HeaderSet> Precompiled::listed(std::string_view list) {
  std::vector<HeaderSet> sets;
  const std::string lines = toolchain_runner_.cache.get("headers", key_for(key_, list)).value_or("");
  for (const std::string_view line : lines_of(lines)) {
    const Strings names = words_of(line);
    sets.emplace_back(names.begin(), names.end());
  }
  return sets;
}

void Precompiled::add_to(std::string_view list, const HeaderSet& set) {
  const std::scoped_lock lock(mutex_);
  std::vector<HeaderSet> sets = listed(list);
  sets.resize(std::min(sets.size(), longest_list - 1));
  std::string lines = line_for(set) + "\n";
  for (const HeaderSet& other : sets) lines += line_for(other) + "\n";
  toolchain_runner_.cache.put("headers", key_for(key_, list), lines);
}

std::vector<std::function<void()>> Precompiled::plan(std::vector<HeaderSet> sources) {
  const std::scoped_lock lock(mutex_);
  // Someone who judges one file at a time is served once their earlier files would have paid for it.
  const std::set<HeaderSet> wanted(sources.begin(), sources.end());
  append(sources, listed(missed_list));
  std::vector<HeaderSet> planned = plan_headers(sources, sets_);
  std::ranges::sort(planned, std::greater(), parse_cost);
  std::vector<std::function<void()>> jobs;
  for (const HeaderSet& set : planned) {
    const auto is_served = [&](const HeaderSet& headers) { return std::ranges::includes(headers, set); };
    if (has(sets_, set) || std::ranges::none_of(wanted, is_served)) continue;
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
  const HeaderSet set = fit == nullptr ? HeaderSet{} : *fit;
  lock.unlock();
  if (parse_cost(headers) > 2 * parse_cost(set)) add_to(missed_list, headers);
  return fit == nullptr ? fs::path() : header(set);
}

// The source says its pragmas again, so they end with the header.
std::string Precompiled::text_of(const HeaderSet& set) const {
  std::string text = pragmas_.empty() ? "" : "#pragma GCC push_options\n" + pragmas_;
  for (const std::string& name : set) text += fmt::format("#include <{}>\n", name);
  return text + "#pragma judge_instantiate\n" + (pragmas_.empty() ? "" : "#pragma GCC pop_options\n");
}

fs::path Precompiled::header(const HeaderSet& set) {
  const std::optional<TempDir>& folder = folders_.get(line_for(set), [&] {
    return toolchain_runner_.folder_with({compiled_name, header_name}, key_for(key_, set),
                                         [&](const fs::path& place) { return build(place, set); });
  });
  const std::scoped_lock lock(mutex_);
  unbuilt_.erase(set);
  return folder ? *folder / header_name : fs::path();
}

bool Precompiled::build(const fs::path& folder, const HeaderSet& set) {
  log_detail("precompiling " + line_for(set));
  write_file(folder / header_name, text_of(set));
  Strings flags = toolchain_runner_.language.flags;
  std::erase_if(flags, [](const std::string& flag) {
    return flag.starts_with("-Wl,") || flag.starts_with("-l");
  });  // It would link.
  const Command plain = expand(toolchain_runner_.language.precompile, {{"sources", {header_name}}, {"flags", flags}});
  const fs::path plugin = plugin_ == nullptr ? fs::path() : plugin_->path();
  Command instantiating = plain;
  instantiating.push_back("-fplugin=" + plugin.string());
  if ((plugin.empty() || !toolchain_runner_.run(folder, instantiating, plugin.parent_path())) &&
      !toolchain_runner_.run(folder, plain))
    return false;
  add_to(built_list, set);
  return true;
}

}  // namespace judge
