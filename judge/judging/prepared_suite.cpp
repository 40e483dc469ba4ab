#include "judging/prepared_suite.h"

#include "base/text/unicode.h"
#include "judging/prepared_problem.h"
#include "judging/result_cache.h"
#include "judging/unit_run.h"
#include "problem/programs.h"

namespace judge {
namespace {

constexpr Limits listing_limits{unhurried_limit, unhurried_limit * 2, mebibytes(4096), mebibytes(8)};

// Whatever is imported from it exists, and fails when it is called.
constexpr const char* absent_module = R"(def __getattr__(name):
    if name.startswith("__"):
        raise AttributeError(name)
    return type(name, (), {"__init__": lambda *arguments, **named: 1 / 0})
)";

// Python's ids start with their module, which says nothing if there is only one.
std::size_t needless_prefix(const Strings& ids, const Language& language) {
  const std::string module = ids.front().substr(0, ids.front().find('.') + 1);
  const bool is_shared = std::ranges::all_of(ids, [&](const std::string& id) { return id.starts_with(module); });
  return language.starts_at_a_file() && is_shared ? module.size() : 0;
}

std::vector<Test> unit_tests_named(const Strings& ids, const UnitSuite& suite, const Language& language) {
  if (ids.empty())
    suite.written["tests"].fail({"{} finds no test in these files", suite.framework->name},
                                R"(check "framework" and the tests' names)");
  Strings names;
  for (const std::string& id : ids) names.push_back(id.substr(needless_prefix(ids, language)));
  for (const std::string& glob : suite.visible) {
    if (contains(glob, "[") || contains(glob.substr(glob.starts_with("unit/") ? 5 : 0), "/"))
      suite.written["visible"].fail(
          {R"("{}" names cases of a parameterised test, which is visible as a whole or not at all)", glob},
          "name it as it is declared, or give the visible cases a test of their own");
    if (std::ranges::none_of(ids, [&](const std::string& id) { return suite.names(glob, id); }))
      suite.written["visible"].fail({R"(there is no test "{}")", glob}, suggestion(glob, names));
  }
  std::vector<Test> tests;
  tests.reserve(ids.size());
  for (std::size_t i = 0; i < ids.size(); ++i)
    tests.push_back(
        {.name = "unit/" + names[i], .settings = {.full_feedback = suite.is_visible(ids[i])}, .unit = ids[i]});
  std::stable_partition(tests.begin(), tests.end(), [](const Test& test) { return test.settings.full_feedback; });
  return tests;
}

}  // namespace

std::string framework_fault(Engine& engine, const Framework& framework, const Language& language) {
  const Suite suite{&framework, language.syntax, {framework.smallest}};
  std::string said;
  try {
    const Build build = engine.compiler.build(unit_recipe({}, language, suite, {}));
    const RunRules rules{.memory = mebibytes(256)};
    const UnitReport report =
        build.program ? UnitRun{suite, "", rules, listing_limits, listing_limits.memory}(*build.program) : UnitReport{};
    if (report.all_passed()) return {};
    said = build.error + report.outcome.errors;
  } catch (const Fault& fault) {
    return fault.what();
  }
  return fmt::format("{} does not work here ({}){}{}", framework.name, clipped(first_line(trim(said)), 200),
                     framework.install.empty() ? "" : "; to install it: ", framework.install);
}

void PreparedSuite::require_framework() {
  const std::string& fault =
      framework_fault_.get([this] { return framework_fault(prepared_.engine, *suite.framework, language_); });
  if (!fault.empty()) throw Fault(fault);
}

const Example* PreparedSuite::solution() {
  for (const Example* example : prepared_.accepted()) {
    if (prepared_.prepared_solution(*example).suite == this) return example;
  }
  return nullptr;
}

// All the tests run, so that those which the framework skips are known.
Strings PreparedSuite::ids_by_running(const Recipe& recipe, const std::string& with) {
  Engine& engine = prepared_.engine;
  ResultCache cache(engine, prepared_.reuse, key_for(recipe.digest(), "unit tests"),
                    [&] { return engine.compiler.toolchain(recipe.language).digest; });
  Strings found = cache.recall("ids", [&] {
    const Build build = engine.compiler.build(recipe);
    UnitReport report =
        build.program ? UnitRun{suite, "", prepared_.rules(), listing_limits, listing_limits.memory}(*build.program)
                      : UnitReport{};
    if (report.tests.empty() && (report.has_failed || !report.is_done)) {
      require_framework();
      throw Fault("the unit tests cannot be loaded {}: {}", with,
                  clipped(trim(build.error + report.outcome.errors), 2000));
    }
    std::erase_if(report.tests, [&](const std::string& id) { return has(report.skipped, id); });
    return report.tests;
  });
  cache.save();
  return found;
}

Strings PreparedSuite::ids() {
  if (const Example* own = solution())
    return ids_by_running(*prepared_.prepared_solution(*own).unit, "with " + own->name);
  if (!language_.starts_at_a_file()) return suite.declared_tests();
  Source absent{.language = language_.id};
  for (const std::string& name : suite.submit) absent.files.push_back({name, absent_module});
  return ids_by_running(*prepared_.prepare(absent).unit, "without a solution; add one to submissions/accepted/");
}

TestSet& PreparedSuite::tests() {
  const auto& listed = listed_.get([this]() -> std::pair<std::vector<Test>, std::string> {
    try {
      std::vector<Test> all = prepared_.problem.tests;
      append(all, unit_tests_named(ids(), suite, language_));
      return {std::move(all), ""};
    } catch (const Fault& fault) {
      return {{}, fault.what()};
    }
  });
  if (!listed.second.empty()) throw Fault(listed.second);
  return tests_.get([&] { return TestSet(prepared_, listed.first); });
}

}  // namespace judge
