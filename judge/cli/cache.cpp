#include "cli/command.h"

namespace judge {
namespace {

Exit show_cache(const Arguments& arguments) {
  const Cache cache;
  if (arguments.clear || arguments.subject == "clear") cache.clear();
  std::vector<Strings> rows;
  Json kinds = Json::object();
  Bytes total;
  for (const auto& [kind, usage] : cache.usage_by_kind()) {
    rows.push_back({kind, counted(usage.entries, "file"), to_string(usage.size)});
    kinds[kind] = {{"files", usage.entries}, {"size_kib", usage.size.kib()}};
    total += usage.size;
  }
  arguments.say(
      indented(fmt::format("{}: {} of at most {}", cache.folder().string(), to_string(total), to_string(cache.cap())),
               "") +
      table(rows, "lr"));
  if (arguments.json)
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
  return {"cache", "Show the cache, or clear it", "judge cache clear",
          reporting({{"ACTION", "", "What to do (default: show)", &Arguments::subject, false, {"show", "clear"}},
                     {"--clear", "", "The same as the action clear", &Arguments::clear}}),
          show_cache};
}

}  // namespace judge
