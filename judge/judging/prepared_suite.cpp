#include "judging/prepared_suite.h"

#include <ranges>
#include <set>
#include "base/text/unicode.h"
#include "judging/prepared_problem.h"
#include "judging/result_cache.h"
#include "problem/programs.h"
#include "unit/unit_recipe.h"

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

std::vector<Test> unit_tests_named(const std::vector<ListedTest>& listed, const UnitSuite& suite,
                                   const Language& language) {
  Strings ids;
  for (const ListedTest& test : listed) ids.push_back(test.id);
  if (ids.empty())
    suite.written.fail({"{} finds no test in these files", suite.framework->name},
                       R"(check "framework" and the tests' names)");
  Strings names;
  for (const std::string& id : ids) names.push_back(id.substr(needless_prefix(ids, language)));
  for (const std::string& glob : suite.visible) {
    const bool names_cases = contains(glob, "[") || contains(glob.substr(glob.starts_with("unit/") ? 5 : 0), "/");
    if (names_cases && !suite.framework->has_free_names)
      suite.written["visible"].fail(
          {R"("{}" names cases of a parameterised test, which is visible as a whole or not at all)", glob},
          "name it as it is declared, or give the visible cases a test of their own");
    if (std::ranges::none_of(ids, [&](const std::string& id) { return suite.names(glob, id); }))
      suite.written["visible"].fail({R"(there is no test "{}")", glob}, suggestion(glob, names));
  }
  std::vector<Test> tests;
  tests.reserve(ids.size());
  for (std::size_t i = 0; i < ids.size(); ++i)
    tests.push_back({.name = "unit/" + names[i], .settings = {.full_feedback = listed[i].is_visible}, .unit = ids[i]});
  std::stable_partition(tests.begin(), tests.end(), [](const Test& test) { return test.settings.full_feedback; });
  return tests;
}

// Those that are skipped do not count.
std::vector<ListedTest> counted_in(const SuiteReport& report) {
  std::vector<ListedTest> tests;
  std::map<std::string_view, std::size_t> cases;
  std::map<std::string, int> ids;
  const bool is_weighted = std::ranges::any_of(report.tests, [](const ReportedTest& test) { return test.worth > 0; });
  for (const ReportedTest& test : report.tests) {
    ++cases[function_in(test.key)];
    if (test.end == TestEnd::skipped && report.failure_around(test.key) == nullptr) continue;
    const int count = ++ids[test.id];
    tests.push_back(
        {test.key, count == 1 ? test.id : fmt::format("{}[{}]", test.id, count), test.end == TestEnd::passed});
    if (is_weighted) tests.back().worth = test.worth.value_or(0);
  }
  std::set<std::string_view> later;
  for (ListedTest& test : std::views::reverse(tests)) {
    test.cases = cases[function_in(test.key)];
    test.is_last = later.insert(function_in(test.key)).second;
  }
  return tests;
}

// The cut takes a data file for its last name, but "public/1.txt" is no reason to give "private/1.txt" away.
Suite without_namesakes(Suite cut, const Suite& whole) {
  const std::vector<NamedFile> data = cut.data_files();
  std::string code;
  for (const NamedFile& file : cut.files) code += holds_file(data, file.name) ? "" : file.content;
  std::map<fs::path, int> names;
  for (const NamedFile& file : data) ++names[fs::path(file.name).filename()];
  std::erase_if(cut.files, [&](const NamedFile& file) {
    const bool is_spelt = contains(code, '"' + file.name) || contains(code, '\'' + file.name);
    return names[fs::path(file.name).filename()] > 1 && !is_spelt && !has(whole.visible_files, file.name);
  });
  return cut;
}

// Leaves out of `files` all that `suffices` can do without, by halves.
void keep_needed(std::vector<NamedFile>& files, const std::function<bool(const std::vector<NamedFile>&)>& suffices) {
  for (auto step = std::ssize(files); step > 0; step = step == 1 ? 0 : (step + 1) / 2) {
    for (std::ptrdiff_t at = 0; at < std::ssize(files);) {
      std::vector<NamedFile> fewer = files;
      fewer.erase(fewer.begin() + at, fewer.begin() + std::min(at + step, std::ssize(files)));
      if (suffices(fewer)) {
        files = std::move(fewer);
      } else {
        at += step;
      }
    }
  }
}

}  // namespace

SuiteRun suite_run(const Suite& suite, const RunRules& rules, const Limits& limits) {
  return {.suite = suite,
          .limits = limits,
          .box_memory = limits.memory,
          .stated_memory = rules.memory,
          .around = {.writes = rules.allows_writing, .processes = std::max(rules.processes, suite.processes_needed())}};
}

std::string framework_fault(Engine& engine, const Framework& framework, const Language& language,
                            const std::vector<NamedFile>& brought) {
  Suite suite{&framework, language.syntax, {framework.smallest}};
  suite.brought = brought;
  // Whichever version the teacher has brought.
  const auto header = std::ranges::find_if(brought, [](const NamedFile& file) { return !file.name.ends_with(".cpp"); });
  if (std::string& text = suite.files.front().content; framework.has_free_names && header != brought.end())
    text.replace(0, text.find('\n'), fmt::format("#include \"{}\"", header->name));
  std::string said;
  try {
    const Build build = engine.compiler.build(unit_recipe({}, language, suite, {}).recipe);
    const RunRules rules{.memory = mebibytes(256)};
    const SuiteReport report = build.program ? suite_run(suite, rules, listing_limits)(*build.program) : SuiteReport{};
    if (report.tests.size() == 1 && report.tests.front().end == TestEnd::passed) return {};
    said = build.error + report.outcome.errors;
  } catch (const Fault& fault) {
    return fault.what();
  }
  return fmt::format("{} does not work here ({}){}{}", framework.name, clipped(first_line(trim(said)), 200),
                     framework.install.empty() ? "" : "; to install it: ", framework.install);
}

void PreparedSuite::require_framework() {
  const std::string& fault = framework_fault_.get(
      [this] { return framework_fault(prepared_.engine, *suite.framework, language_, suite.brought); });
  if (!fault.empty()) throw Fault(fault);
}

const Example* PreparedSuite::solution() {
  for (const Example* example : prepared_.accepted()) {
    if (prepared_.prepared_solution(*example).suite == this) return example;
  }
  return nullptr;
}

// All the tests run, so that those which the framework skips are known.
PreparedSuite::Listing PreparedSuite::list(const Suite& part) {
  const Example* own = solution();
  Listing listing;
  if (own == nullptr && !language_.starts_at_a_file()) {
    for (const std::string& id : part.likely_tests()) listing.tests.push_back({id + "\t0", id});
    return listing;
  }
  Source absent{.role = suite.student_tests.file.empty() ? Role::submission : Role::example, .language = language_.id};
  for (const std::string& name : suite.submit) absent.files.push_back({name, absent_module});
  const Recipe recipe = (own != nullptr ? prepared_.prepared_solution(*own) : prepared_.prepare(absent)).with(part);
  Engine& engine = prepared_.engine;
  ResultCache cache(engine, prepared_.reuse, key_for(recipe.digest(), prepared_.rules(), "unit tests"),
                    [&] { return engine.compiler.toolchain(recipe.language).digest; });
  std::optional<Json> rows = cache.find("listing");
  if (!rows) {
    const Build build = engine.compiler.build(recipe);
    SuiteRun run = suite_run(part, prepared_.rules(), listing_limits);
    run.laps = most_laps;
    const SuiteReport report = build.program ? run(*build.program) : SuiteReport{};
    const auto hides_tests = [&](const SharedFailure& failure) {
      return std::ranges::none_of(report.tests,
                                  [&](const ReportedTest& test) { return test.key.starts_with(failure.scope); });
    };
    const bool is_cut_short = suite.framework->lists_as_it_runs && !report.is_done;
    if (!report.is_loaded || is_cut_short || std::ranges::any_of(report.shared_failures, hides_tests)) {
      prepared_.require_packages(recipe.language);
      require_framework();
      const std::string said = clipped(trim(build.error + report.outcome.errors), 2000);
      return {.fault = said.empty() ? "it " + describe(report.outcome.ending) : said};
    }
    rows = Json::array();
    for (const ListedTest& test : counted_in(report))
      rows->push_back(Json::array({test.key, test.id, test.has_passed, test.cases, test.is_last, test.worth}));
    cache.note("listing", *rows, true);
    cache.save();
  }
  for (const Json& row : *rows) {
    listing.tests.push_back({row[0], row[1], row[2], row[3], row[4]});
    if (row.size() > 5 && row[5].is_number()) listing.tests.back().worth = row[5].get<double>();
  }
  return listing;
}

const std::vector<ListedTest>& PreparedSuite::listing() {
  const Listing& listing = listing_.get([this] {
    Listing all = list(suite);
    const Listing whole_files = all.fault.empty() && !suite.visible_files.empty() ? list(plain_cut) : Listing{};
    if (!whole_files.fault.empty())
      all.fault = R"("visible_tests" must work without the hidden tests: )" + whole_files.fault;
    for (ListedTest& test : all.tests) {
      const auto is_it = [&](const ListedTest& other) { return function_in(other.key) == function_in(test.key); };
      test.is_visible = suite.is_visible(test.id) || std::ranges::any_of(whole_files.tests, is_it);
    }
    return all;
  });
  if (listing.fault.empty()) return listing.tests;
  throw Fault(
      "the unit tests cannot be loaded {}: {}",
      solution() != nullptr ? "with " + solution()->name : "without a solution; add one to submissions/accepted/",
      listing.fault);
}

const ListedTest& PreparedSuite::listed(const std::string& id) {
  return *std::ranges::find(listing(), id, &ListedTest::id);
}

TestSet& PreparedSuite::tests() {
  return tests_.get([&] {
    all_tests_ = prepared_.problem.tests;
    append(all_tests_, unit_tests_named(listing(), suite, language_));
    return TestSet(prepared_, all_tests_);
  });
}

std::string PreparedSuite::fault_of_cut(const Suite& cut) {
  const Listing found = list(cut);
  for (const ListedTest& test : listing()) {
    const auto same = std::ranges::find(found.tests, test.key, &ListedTest::key);
    if (test.is_visible && test.has_passed && (same == found.tests.end() || !same->has_passed))
      return fmt::format("{} does not pass once the hidden tests are cut out{}", test.id,
                         found.fault.empty() ? "" : fmt::format(" ({})", found.fault));
  }
  return {};
}

// The text does not show a test that a class inherits, or a data file whose name a test computes.
const Suite& PreparedSuite::visible() {
  return visible_.get([this] {
    const Strings declared = suite.declared_tests();
    Strings inherited;
    for (const ListedTest& test : listing()) {
      if (suite.is_visible(test.id) && !has(declared, family_of(test.id))) inherited.push_back(family_of(test.id));
    }
    const Suite cut = without_namesakes(suite.visible_part(inherited), suite);
    std::vector<NamedFile> data = suite.data_files();
    std::erase_if(data, [&](const NamedFile& file) { return holds_file(cut.files, file.name); });
    const auto with = [&](const std::vector<NamedFile>& more) {
      Suite mended = cut;
      append(mended.files, more);
      return mended;
    };
    if (data.empty() || std::ranges::all_of(listing(), &ListedTest::is_visible)) return with(data);
    if (fault_of_cut(cut).empty() || !fault_of_cut(with(data)).empty()) return with({});
    keep_needed(data, [&](const std::vector<NamedFile>& some) { return fault_of_cut(with(some)).empty(); });
    return with(data);
  });
}

}  // namespace judge
