#include "judging/doctor.h"
#include "base/text/unicode.h"
#include "cli/command.h"

namespace judge {
namespace {

struct DoctorOptions : RunningOptions {
  std::string problem;

  std::vector<Option> list() {
    return after({{"PROBLEM", "", "Also check the packages that this problem requires", &problem}});
  }
};

Json show_probes(const DoctorOptions& options, const char* heading, const std::vector<Probe>& probes) {
  const Palette palette = output_palette();
  std::vector<Strings> rows;
  Json list = Json::array();
  for (const Probe& probe : probes) {
    rows.push_back({printable_line(probe.name), probe.works ? palette.good("ok") : palette.bad("missing"),
                    printable_line(probe.detail)});
    list.push_back({{"name", probe.name}, {"works", probe.works}, {"detail", probe.detail}});
  }
  options.say(palette.bold(heading) + "\n" + table(rows, "l"));
  return list;
}

Exit examine_machine(const DoctorOptions& options) {
  const Problem problem = options.problem.empty() ? Problem{} : load_problem(options.problem);
  const Json levels = show_probes(options, "Sandboxes", check_isolation_levels());
  Engine engine(options.engine());
  options.say(fmt::format("Isolation in use: {}\n", name_of(engine.sandbox.isolation())));
  const Probe addresses = check_addresses();
  options.say(fmt::format("Addresses: {}\n", addresses.detail));
  const std::vector<Probe> probes = check_languages(engine, LanguageTable::load());
  const Json languages = show_probes(options, "Languages", probes);
  const Json units = show_probes(options, "Frameworks for unit tests", check_frameworks(engine, LanguageTable::load()));
  const std::vector<Probe> required = options.problem.empty() ? std::vector<Probe>{} : check_packages(engine, problem);
  const Json packages = required.empty() ? Json::array() : show_probes(options, "Python packages", required);
  options.say(indented(
      fmt::format("Cores: {} ({})\nCache: {}", usable_cores(), cpu_kind(), engine.cache.folder().string()), ""));
  if (options.json)
    print_document(engine.sandbox.isolation(), {},
                   {{"sandboxes", levels},
                    {"languages", languages},
                    {"frameworks", units},
                    {"packages", packages},
                    {"fixed_addresses", addresses.works}});
  return std::ranges::any_of(probes, &Probe::works) && std::ranges::all_of(required, &Probe::works) ? Exit::well
                                                                                                    : Exit::fault;
}

}  // namespace

Subcommand doctor_command() {
  return subcommand("doctor", "Show this machine's isolation level and languages, and how to get what is missing",
                    "judge doctor", examine_machine);
}

}  // namespace judge
