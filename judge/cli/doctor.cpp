#include "base/text/unicode.h"
#include "cli/command.h"
#include "judging/checkup.h"

namespace judge {
namespace {

Json show_checkups(const Arguments& arguments, const char* heading, const std::vector<Checkup>& checkups) {
  const Palette palette = Palette::for_standard_output();
  std::vector<Strings> rows;
  Json list = Json::array();
  for (const Checkup& checkup : checkups) {
    rows.push_back({printable_line(checkup.name), checkup.works ? palette.good("ok") : palette.bad("missing"),
                    printable_line(checkup.detail)});
    list.push_back({{"name", checkup.name}, {"works", checkup.works}, {"detail", checkup.detail}});
  }
  arguments.say(palette.bold(heading) + "\n" + table(rows, "l"));
  return list;
}

Exit examine_machine(const Arguments& arguments) {
  const Json levels = show_checkups(arguments, "Sandboxes", check_isolation_levels());
  Engine engine(arguments.engine_options());
  arguments.say(fmt::format("Isolation in use: {}\n", name_of(engine.sandbox.isolation())));
  const std::vector<Checkup> checkups = check_languages(engine, LanguageTable::load());
  const Json languages = show_checkups(arguments, "Languages", checkups);
  arguments.say(indented(
      fmt::format("Cores: {} ({})\nCache: {}", usable_cores(), cpu_kind(), engine.cache.folder().string()), ""));
  if (arguments.json) print_document(engine.sandbox.isolation(), {}, {{"sandboxes", levels}, {"languages", languages}});
  return std::ranges::any_of(checkups, &Checkup::works) ? Exit::well : Exit::fault;
}

}  // namespace

Subcommand doctor_command() {
  return {"doctor", "Show this machine's isolation level and languages, and how to get what is missing", "judge doctor",
          running({}), examine_machine};
}

}  // namespace judge
