#include "judging/checkup.h"

namespace judge {

std::vector<Checkup> check_isolation_levels() {
  std::vector<Checkup> levels;
  for (const Isolation level : {Isolation::namespaces, Isolation::landlock}) {
    Checkup& checkup = levels.emplace_back(Checkup{std::string(name_of(level))});
    try {
      checkup.works = Sandbox(level).isolation() == level;
    } catch (const Fault& fault) {
      const std::vector<std::string_view> lines = lines_of(fault.what());
      checkup.detail = fmt::format("{}; {}", trim(lines.at(1)), trim(lines.at(2)));
    }
  }
  return levels;
}

std::vector<Checkup> check_languages(Engine& engine, const LanguageTable& languages) {
  std::vector<Checkup> checkups(languages.all().size());
  engine.pool.for_each(checkups.size(), [&](std::size_t i) {
    const Language& language = languages.all()[i];
    checkups[i].name = language.id;
    try {
      checkups[i].detail = engine.compiler.version_of(language);
      const Build build = engine.compiler.build(smallest_recipe(language));
      if (!build.program) throw Fault(build.error);
      const Fd input = sealed_input("");
      const Limits limits{.cpu = 10s, .wall = 20s};
      const Outcome outcome = Program::Runner(*build.program, limits.memory).run({.limits = limits, .input = &input});
      if (!outcome.ending.clean())
        throw Fault("an empty program {}: {}", describe(outcome.ending), first_line(outcome.errors));
      checkups[i].works = true;
    } catch (const Fault& fault) {
      checkups[i].detail = fault.what();
    }
  });
  return checkups;
}

}  // namespace judge
