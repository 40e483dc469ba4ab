#include "judging/doctor.h"
#include "judging/prepared_suite.h"
#include "judging/python_packages.h"
#include "sandbox/inherited_limits.h"

namespace judge {

std::vector<Probe> check_isolation_levels() {
  std::vector<Probe> levels;
  for (const Isolation level : {Isolation::namespaces, Isolation::landlock}) {
    Probe& probe = levels.emplace_back(Probe{std::string(name_of(level))});
    try {
      probe.works = Sandbox(level).isolation() == level;
    } catch (const NoSandbox& fault) {
      const Diagnostic& why = fault.levels.front().second;
      probe.detail = fmt::format("{}: {}; cure: {}", name_of(level), why.message, why.cure);
    }
  }
  return levels;
}

Probe check_addresses() {
  if (can_fix_addresses()) return {"addresses", true, "they are the same in every run"};
  return {"addresses", false,
          "they are random, as this host refuses personality(), so a program with a stray pointer may get another "
          "verdict each time; in Docker, allow that call in the seccomp profile"};
}

std::vector<Probe> check_languages(Engine& engine, const LanguageTable& languages) {
  std::vector<Probe> probes(languages.all().size());
  engine.pool.for_each(probes.size(), [&](std::size_t i) {
    const Language& language = languages.all()[i];
    probes[i].name = language.id;
    try {
      probes[i].detail = engine.compiler.version_of(language);
      const Build build = engine.compiler.build(smallest_recipe(language));
      if (!build.program) throw Fault(build.error);
      const Fd input = sealed_input("");
      const Limits limits{.cpu = 10s, .wall = 20s};
      const Outcome outcome = Program::Runner(*build.program, limits.memory).run({.limits = limits, .input = &input});
      if (!outcome.ending.clean())
        throw Fault("an empty program {}: {}", describe(outcome.ending), first_line(outcome.errors));
      probes[i].works = true;
      if (const std::string speed_up = engine.compiler.speed_up_of(language); !speed_up.empty())
        probes[i].detail += "; " + speed_up;
    } catch (const Fault& fault) {
      probes[i].detail = fault.what();
    }
  });
  return probes;
}

std::vector<Probe> check_frameworks(Engine& engine, const LanguageTable& languages) {
  std::vector<Probe> probes(frameworks().size());
  engine.pool.for_each(probes.size(), [&](std::size_t i) {
    const Framework& framework = frameworks()[i];
    const Language* language = languages.for_file(framework.smallest.name);
    const std::string fault =
        language == nullptr ? "no language takes its files" : framework_fault(engine, framework, *language);
    probes[i] = {std::string(framework.id), fault.empty(), fault.empty() ? std::string(framework.name) : fault};
  });
  return probes;
}

std::vector<Probe> check_packages(Engine& engine, const Problem& problem) {
  std::vector<Probe> probes;
  Language python = *problem.submissions.languages.for_file("a.py");
  if (const UnitSuite* suite = problem.suite_for(python)) python.usable = suite->adapted(python).usable;
  for (const std::string& name : problem.submissions.python_packages) {
    const std::string fault = fault_of_package(engine, python, name);
    probes.push_back({name, fault.empty(), fault.empty() ? engine.compiler.toolchain(python).tool.string() : fault});
  }
  return probes;
}

}  // namespace judge
