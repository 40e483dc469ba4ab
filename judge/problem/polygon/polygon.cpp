#include "problem/polygon/polygon.h"

#include "base/text/encoding.h"
#include "problem/judge_file.h"
#include "problem/polygon/manifest.h"

namespace judge {
namespace {

using enum Verdict;

struct Tag {
  std::string folder;  // What the package format would call it.
  Expectation rule;
};

const std::map<std::string, Tag>& tags() {
  static const std::map<std::string, Tag> known{
      {"main", {"accepted", {.permitted = {AC}}}},
      {"accepted", {"accepted", {.permitted = {AC}}}},
      {"wrong-answer", {"wrong_answer", {.permitted = {AC, WA}, .required = {WA}}}},
      {"presentation-error", {"wrong_answer", {.permitted = {AC, WA}, .required = {WA}}}},
      {"time-limit-exceeded", {"time_limit_exceeded", {.permitted = {AC, TLE}, .required = {TLE}}}},
      {"time-limit-exceeded-or-accepted", {"slow", {.permitted = {AC, TLE}}}},
      {"time-limit-exceeded-or-memory-limit-exceeded",
       {"brute_force", {.permitted = {AC, TLE, RTE}, .required = {TLE, RTE}}}},
      {"memory-limit-exceeded", {"run_time_error", {.permitted = {AC, RTE}, .required = {RTE}}}},
      {"runtime-error", {"run_time_error", {.permitted = {AC, RTE}, .required = {RTE}}}},
      {"rejected", {"rejected", {.required = {WA, TLE, RTE}}}}};
  return known;
}

// Those that the file's extension does not tell.
std::string language_of_type(std::string_view type) {
  if (type.starts_with("python.pypy3")) return "pypy";
  return type == "python.2" || type == "python.pypy2" ? "python2" : "";
}

void read_solutions(const PolygonManifest& manifest, Problem& problem) {
  for (const pugi::xml_node solution : manifest.root().child("assets").child("solutions").children("solution")) {
    const std::string word = solution.attribute("tag").value();
    const pugi::xml_node source = solution.child("source");
    const auto tag = tags().find(word);
    if (tag == tags().end()) {
      if (word != "do-not-run")
        problem.remarks.departures.push_back(
            {manifest.place_of(solution), {R"(a solution with the tag "{}" is not run)", word}});
      continue;
    }
    const fs::path path = manifest.file_of(source);
    Example example{.name = tag->second.folder + "/" + path.filename().string(),
                    .path = path,
                    .language = language_of_type(source.attribute("type").value()),
                    .expectations = {tag->second.rule}};
    example.expectations.front().origin = "its tag " + word;
    example.bounds_time_below = example.is_accepted();
    example.bounds_time_above = word == "time-limit-exceeded";
    problem.examples.insert(word == "main" ? problem.examples.begin() : problem.examples.end(), std::move(example));
  }
}

void read_programs(const PolygonManifest& manifest, Problem& problem) {
  const pugi::xml_node assets = manifest.root().child("assets");
  for (const char* role : {"interactor", "checker"}) {
    if (!assets.child(role).empty())
      problem.checking.validators.push_back(manifest.file_of(assets.child(role).child("source")));
  }
  if (problem.checking.validators.empty())
    manifest.fail(manifest.root(), "there is no checker", "choose one in Polygon, and download the package again");
  problem.checking.testlib = true;
  problem.checking.interactive = !assets.child("interactor").empty();
  for (const pugi::xpath_node& source : assets.select_nodes("validators/validator/source | validator/source"))
    problem.inputs.validators.push_back(manifest.file_of(source.node()));
  const pugi::xml_node files = manifest.root().child("files");
  for (const pugi::xpath_node& file : files.select_nodes("resources/file[assets/asset/@name='solution']"))
    problem.submissions.included.push_back(manifest.file_of(file.node()));
  for (const pugi::xml_node file : files.child("attachments").children("file"))
    problem.attachments.push_back(manifest.file_of(file));
}

void read_name_and_statement(const PolygonManifest& manifest, Problem& problem) {
  const pugi::xml_node names = manifest.root().child("names");
  const pugi::xml_node english = names.find_child_by_attribute("name", "language", "english");
  const pugi::xml_node name = english.empty() ? names.child("name") : english;
  problem.name = name.attribute("value").as_string(problem.id.c_str());
  std::vector<pugi::xml_node> statements;
  for (const pugi::xml_node statement : manifest.root().child("statements").children("statement")) {
    if (fs::is_regular_file(manifest.inside(statement, statement.attribute("path").value())))
      statements.push_back(statement);
  }
  keep_best(statements, [&](pugi::xml_node statement) {
    const std::string extension = lower_extension(statement.attribute("path").value());
    return std::tuple(std::string_view(statement.attribute("language").value()) == name.attribute("language").value(),
                      extension == ".tex", extension == ".html");
  });
  if (!statements.empty()) problem.statement = manifest.file_of(statements.front());
}

std::string named_file(const PolygonManifest& manifest, pugi::xml_node judging, const char* attribute) {
  std::string name = judging.attribute(attribute).value();
  if (contains(name, "/") || name.starts_with('.')) manifest.fail(judging, {R"("{}" is not a file's name)", name});
  return name == "stdin" || name == "stdout" ? "" : name;
}

// An older testlib.h takes --group for the name of a file, but a checker that asks for it has a newer one.
bool asks_for_its_group(const fs::path& checker) {
  const std::string source = read_text(checker);
  return std::ranges::any_of(Strings{"checker.group", "checker.testset", "--group", "--testset"},
                             [&](const std::string& sign) { return contains(source, sign); });
}

// "tests" is the one that judges. Another, such as "pretests", may be only a part of it.
pugi::xml_node judged_testset(const PolygonManifest& manifest, Problem& problem) {
  const pugi::xml_node judging = manifest.root().child("judging");
  pugi::xml_node chosen = judging.find_child_by_attribute("testset", "name", "tests");
  if (chosen.empty()) chosen = judging.child("testset");
  if (chosen.empty()) manifest.fail(judging, "there is no <testset>");
  for (const pugi::xml_node other : judging.children("testset")) {
    const std::string name = other.attribute("name").value();
    if (other != chosen && !is_part_of(manifest, other, chosen))
      problem.remarks.unsupported.push_back({manifest.place_of(other),
                                             {R"(the testset "{}" is not run)", name},
                                             {R"(move its tests to "{}")", chosen.attribute("name").value()}});
  }
  return chosen;
}

}  // namespace

void read_polygon(Problem& problem, const ProblemSettings& settings) {
  const PolygonManifest manifest(problem.folder);
  const pugi::xml_node judging = manifest.root().child("judging");
  if (judging.attribute("run-count").as_int(1) != 1)
    manifest.fail(judging, "a problem that runs each solution twice is not supported",
                  "rewrite it as a multi-pass problem of the ICPC format");
  problem.format = Problem::Format::polygon;
  // The zip is named as in sum-7$linux.zip.
  const std::string short_name = manifest.root().attribute("short-name").value();
  if (!short_name.empty() && problem.id.starts_with(short_name) && contains(problem.id, "$")) problem.id = short_name;
  read_name_and_statement(manifest, problem);
  read_programs(manifest, problem);
  read_solutions(manifest, problem);
  if (!problem.checking.interactive)
    problem.streams = {named_file(manifest, judging, "input-file"), named_file(manifest, judging, "output-file")};

  const pugi::xml_node testset = judged_testset(manifest, problem);
  const auto limit = [&](const char* name, double least, double most) {
    if (testset.child(name).empty()) manifest.fail(testset, {"there is no <{}>", name});
    return manifest.number(testset.child(name), testset.child_value(name), least, most);
  };
  problem.limits.time = from_seconds(limit("time-limit", 1, 3'600'000) / 1000);
  problem.limits.time_resolution = *problem.limits.time % 1s == Duration{} ? 1s : *problem.limits.time;
  problem.limits.memory = Bytes{std::llround(limit("memory-limit", 1 << 20, 1LL << 40))};
  problem.limits.output = mebibytes(64);  // Polygon states none, and its answers can be large.
  read_polygon_tests(manifest, testset, problem);
  if (!manifest.root().child("assets").child("checker").empty() &&
      asks_for_its_group(problem.checking.validators.back())) {
    for (Test& test : problem.tests)
      append(test.settings.validator_arguments, test.settings.input_validator_arguments.words());
  }
  read_judge_file(problem, settings);
}

}  // namespace judge
