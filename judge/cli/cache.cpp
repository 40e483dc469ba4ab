#include "cli/command.h"

namespace judge {
namespace {

struct CacheOptions : ReportingOptions {
  std::string action;
  bool clear = false;

  std::vector<Option> list() {
    return after({{"ACTION", "", "What to do (default: show)", &action, false, {"show", "clear"}},
                  {"--clear", "", "The same as the action clear", &clear}});
  }
};

Exit show_cache(const CacheOptions& options) {
  const Cache cache;
  if (options.clear || options.action == "clear") cache.clear();
  std::vector<Strings> rows;
  Json kinds = Json::object();
  Bytes total;
  for (const auto& [kind, usage] : cache.usage_by_kind()) {
    rows.push_back({kind, counted(usage.entries, "file"), to_string(usage.size)});
    kinds[kind] = {{"files", usage.entries}, {"size_kib", usage.size.kib()}};
    total += usage.size;
  }
  options.say(
      indented(fmt::format("{}: {} of at most {}", cache.folder().string(), to_string(total), to_string(cache.cap())),
               "") +
      table(rows, "lr"));
  if (options.json)
    print_document(std::nullopt, {},
                   {{"cache",
                     {{"folder", cache.folder().string()},
                      {"size_kib", total.kib()},
                      {"cap_kib", cache.cap().kib()},
                      {"kinds", kinds}}}});
  return Exit::well;
}

}  // namespace

Subcommand cache_command() {
  return subcommand("cache", "Show the cache, or clear it", "judge cache clear", show_cache);
}

}  // namespace judge
