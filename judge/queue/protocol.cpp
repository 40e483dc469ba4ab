#include "queue/protocol.h"

#include <climits>
#include <ctime>
#include <random>

#include "base/log.h"
#include "course/hosted/keys.h"
#include "course/store/judgings.h"
#include "judging/autograded.h"
#include "judging/result_json.h"

namespace judge {
namespace {

Duration own_cpu_time() {
  timespec now{};
  ::clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return std::chrono::duration_cast<Duration>(std::chrono::seconds(now.tv_sec) + std::chrono::nanoseconds(now.tv_nsec));
}

Json rules_for(const Assignment& assignment, std::size_t problem, const std::string& name) {
  const Yaml& file = assignment.file;
  Json entry{{"path", "package/" + name}};
  if (file && file["problems"].items().at(problem).is_map())
    entry["groups"] = keys_of(file["problems"].items().at(problem)["groups"]);
  return {
      {"problems", Json::array({entry})},
      {"languages", keys_of(file["languages"])},
      {"encoding", keys_of(file["encoding"])},
      {"ignore", assignment.ignored},
      {"scoring", assignment.scoring == Scoring::all_or_nothing ? Json("all_or_nothing") : keys_of(file["scoring"])}};
}

}  // namespace

Beat Beat::read(const std::string& text) {
  const Json json = Json::parse(text);
  return {json.at("instance"),
          json.at("build"),
          Duration(json.at("calibration").get<Duration::rep>()),
          json.at("languages").get<std::map<std::string, std::string>>(),
          json.at("slots"),
          json.at("running").get<Strings>()};
}

std::string Beat::text() const {
  return dump(Json{{"instance", instance},
                   {"build", build},
                   {"calibration", calibration.count()},
                   {"languages", languages},
                   {"slots", slots},
                   {"running", running}});
}

Digest build_digest(Engine& engine) { return engine.cache.file_digest("/proc/self/exe"); }

// The best of a few sorts, as other work on the machine can only add time.
Duration calibrate() {
  constexpr int rounds = 7;
  constexpr std::size_t numbers = 200'000;
  Duration best = Duration::max();
  for (int round = 0; round < rounds; ++round) {
    std::vector<std::uint64_t> values(numbers);
    std::ranges::generate(values, std::mt19937_64(round));
    const Duration start = own_cpu_time();
    std::ranges::sort(values);
    if (std::ranges::is_sorted(values)) best = std::min(best, own_cpu_time() - start);
  }
  return best;
}

std::map<std::string, std::string> compiler_versions(Engine& engine) {
  const LanguageTable languages = LanguageTable::load();
  std::map<std::string, std::string> versions;
  for (const Language& language : languages.all()) {
    try {
      engine.pool.run([&] { versions.emplace(language.id, engine.compiler.version_of(language)); });
    } catch (const Fault& fault) {
      log_detail(fault.what());
    }
  }
  return versions;
}

std::string own_solutions_showing(PreparedProblem& prepared, const Language* language) {
  PreparedSuite* suite = language == nullptr ? nullptr : prepared.suite_for(*language);
  if (suite == nullptr && !prepared.problem.autograder) return {};
  std::string showing;
  prepared.engine.pool.run(
      [&] {
        if (suite != nullptr) {
          showing = fmt::format("passes {} of {}", std::ranges::count(suite->listing(), true, &ListedTest::has_passed),
                                counted(suite->listing().size(), "unit test"));
        } else if (!prepared.accepted().empty()) {
          const FullMarks& marks = full_marks_of(prepared);
          showing = fmt::format("earns {} of {} in {}", decimal(marks.earned), decimal(marks.points),
                                counted(marks.tests.size(), "test"));
        }
      },
      {.priority = INT_MAX});
  return showing;
}

Order Order::of(SubmissionJob job, ServedProblems& served, std::size_t problem, const Language* language) {
  std::string showing;
  try {
    showing = own_solutions_showing(served.grader.prepared(problem), language);
  } catch (const Fault& fault) {
    log_detail(fault.what());  // The framework may be on the workers alone.
  }
  const Package& package = *served.packages.at(problem);
  const std::string name = package.path.filename();
  return {std::move(job),
          package.digest,
          name,
          dump(rules_for(served.assignment, problem, name)),
          served.grader.prepared(problem).time_limit(),
          served.problems[problem].versions,
          showing};
}

// The first three files are the settings, the input and the result to explain. The rest are the upload.
std::string Order::packed() const {
  const Json settings{
      {"kind", job.kind},  {"level", job.level}, {"is_fresh", job.is_fresh},         {"package", package},
      {"name", name},      {"rules", rules},     {"time_limit", time_limit.count()}, {"versions", versions},
      {"showing", showing}};
  return pack_files({{"settings", dump(settings)},
                     {"input", job.input},
                     {"result", job.to_explain ? stored_json(*job.to_explain) : ""}}) +
         pack_files(job.upload);
}

Order Order::read(const std::string& packed) {
  const std::vector<NamedFile> files = unpack_files(packed);
  const Json settings = Json::parse(files.at(0).content);
  const std::string& result = files.at(2).content;
  SubmissionJob job{settings.at("kind"),
                    {files.begin() + 3, files.end()},
                    files.at(1).content,
                    settings.at("level"),
                    settings.at("is_fresh")};
  if (!result.empty()) job.to_explain = result_in(result);
  return {std::move(job),
          settings.at("package"),
          settings.at("name"),
          settings.at("rules"),
          Duration(settings.at("time_limit").get<Duration::rep>()),
          settings.at("versions").get<std::map<std::string, Digest>>(),
          settings.at("showing")};
}

}  // namespace judge
