#include <fnmatch.h>

#include "problem/icpc/draft.h"

namespace judge {
namespace {

using enum Verdict;

// The format knows AC, WA, TLE and RTE. MLE counts as RTE, and OLE as either WA or RTE; see `verify`.
std::optional<Expectation> folder_rule(const std::string& folder, bool legacy) {
  const std::vector<Verdict> anything;
  const std::map<std::string, Expectation> rules{
      {"accepted", {.permitted = {AC}}},
      {"wrong_answer", {.permitted = {AC, WA}, .required = {WA}}},
      {"time_limit_exceeded",
       {.permitted = legacy ? std::vector{AC, WA, TLE} : std::vector{AC, TLE}, .required = {TLE}}},
      {"run_time_error", {.permitted = legacy ? anything : std::vector{AC, RTE}, .required = {RTE}}},
      {"partially_accepted", {.partial = true}},
      {"rejected", {.required = {WA, TLE, RTE}}},
      {"brute_force", {.permitted = {AC, TLE, RTE}, .required = {TLE, RTE}}},
  };
  const auto found = rules.find(folder);
  if (found == rules.end()) return std::nullopt;
  Expectation rule = found->second;
  rule.origin = folder + "/";
  return rule;
}

// DOMjudge's comment "@EXPECTED_RESULTS@: CORRECT, TIMELIMIT".
std::optional<Expectation> stated_rule(const fs::path& path) {
  constexpr std::string_view tag = "@EXPECTED_RESULTS@:";
  const std::map<std::string, Verdict> names{{"CORRECT", AC},        {"ACCEPTED", AC},
                                             {"WRONG-ANSWER", WA},   {"NO-OUTPUT", WA},
                                             {"TIMELIMIT", TLE},     {"TIME-LIMIT-EXCEEDED", TLE},
                                             {"RUN-ERROR", RTE},     {"RUN-TIME-ERROR", RTE},
                                             {"COMPILER-ERROR", CE}, {"OUTPUT-LIMIT", OLE}};
  for (const fs::path& file : fs::is_directory(path) ? visible_entries(path) : std::vector{path}) {
    const std::string text = fs::is_regular_file(file) ? Fd::for_reading(file).head(kibibytes(64)) : "";
    const std::size_t at = text.find(tag);
    if (at == std::string::npos) continue;
    Expectation rule{.origin = "its @EXPECTED_RESULTS@"};
    for (const std::string& word :
         words_of(replace_all(replace_all(first_line(text.substr(at + tag.size())), ",", " "), "_", "-"))) {
      if (names.contains(word)) rule.required.push_back(names.at(word));
    }
    if (rule.required == std::vector{AC}) rule.permitted = {AC};
    return rule;
  }
  return std::nullopt;
}

std::vector<Verdict> read_verdicts(const Yaml& list) {
  std::vector<Verdict> verdicts;
  for (const std::string& code : list.texts()) {
    const std::optional<Verdict> verdict = verdict_from(code);
    if (!verdict) list.fail({R"("{}" is not a verdict)", code}, "use AC, WA, TLE or RTE");
    verdicts.push_back(*verdict);
  }
  return verdicts;
}

void read_rule(const Yaml& entry, Expectation& rule) {
  if (entry["permitted"]) rule.permitted = read_verdicts(entry["permitted"]);
  if (entry["required"]) rule.required = read_verdicts(entry["required"]);
  rule.message = entry["message"].text_or("");
  if (const Yaml& score = entry["score"]) {
    const std::vector<Yaml> ends = score.is_list() ? score.items() : std::vector{score};
    if (ends.empty()) score.fail("give a score, or a range such as [10, 20]");
    rule.points = {ends.front().number(-1e18, 1e18), ends.back().number(-1e18, 1e18)};
  }
}

void apply_entry(const Yaml& entry, Example& example, std::optional<bool>& for_time_limit) {
  const Strings own_keys{"permitted", "required",   "score",   "message",       "use_for_time_limit",
                         "language",  "entrypoint", "authors", "model_solution"};
  const bool replaces_default =
      !example.expectations.empty() && example.expectations.front().origin == entry.key() + "/";
  Expectation& rule = replaces_default ? example.expectations.front() : example.expectations.emplace_back();
  rule.origin = entry.place().text();
  read_rule(entry, rule);
  example.language = entry["language"].text_or(example.language);
  example.entry = entry["entrypoint"].text_or(example.entry);
  if (const Yaml& use = entry["use_for_time_limit"]) {
    const std::size_t choice = use.choice({"false", "lower", "upper", "true"});
    for_time_limit = choice == 3;
    example.bounds_time_below = choice == 1;
    example.bounds_time_above = choice == 2;
  }
  for (const Yaml& nested : entry.entries()) {
    if (has(own_keys, nested.key())) continue;
    if (!nested.is_map()) nested.fail({R"(unknown key "{}")", nested.key()}, suggestion(nested.key(), own_keys));
    nested.allow_only(own_keys);
    read_rule(nested,
              example.expectations.emplace_back(Expectation{.origin = nested.place().text(), .tests = nested.key()}));
  }
}

// A header is a solution by itself if nothing else is to be handed in.
bool is_whole_unit(const fs::path& header, const Problem& problem) {
  if (problem.autograder) return true;
  return std::ranges::any_of(problem.unit_tests, [&](const Suite& suite) {
    return suite.submit.size() == 1 && lower_extension(suite.submit.front()) == lower_extension(header);
  });
}

Example read_example(const fs::path& path, const Yaml& rules, const IcpcDraft& problem) {
  const std::string folder = path.parent_path().filename();
  Example example{.name = folder + "/" + path.filename().string(), .path = path};
  const std::optional<Expectation> by_folder = folder_rule(folder, problem.legacy);
  if (const auto rule = by_folder ? by_folder : stated_rule(path)) example.expectations.push_back(*rule);
  std::optional<bool> for_time_limit;
  for (const Yaml& entry : rules.entries()) {
    if (glob_matches(entry.key(), example.name)) apply_entry(entry, example, for_time_limit);
  }
  if (!for_time_limit.value_or(true)) return example;
  for (const Expectation& rule : example.expectations) {
    const bool never_slow = rule.tests.empty() && !rule.permitted.empty() && !has(rule.permitted, TLE);
    example.bounds_time_below |= never_slow && (!problem.legacy || example.is_accepted());
    example.bounds_time_above |= rule.required == std::vector{TLE};
  }
  return example;
}

}  // namespace

bool glob_matches(std::string_view glob, std::string_view path) {
  const std::size_t close = glob.find('}');
  if (const std::size_t open = glob.rfind('{', close);
      open != std::string_view::npos && close != std::string_view::npos) {
    return std::ranges::any_of(split(glob.substr(open + 1, close - open - 1), ','), [&](std::string_view choice) {
      return glob_matches(fmt::format("{}{}{}", glob.substr(0, open), trim(choice), glob.substr(close + 1)), path);
    });
  }
  return ::fnmatch(std::string(glob).c_str(), std::string(path).c_str(), FNM_PATHNAME | FNM_LEADING_DIR) == 0;
}

void read_examples(IcpcDraft& problem) {
  const fs::path root = problem.folder / "submissions";
  const Yaml rules = Yaml::load(root / "submissions.yaml");
  for (const fs::path& folder : visible_entries(root)) {
    if (!fs::is_directory(folder) && folder.extension() != ".yaml")
      problem.remarks.departures.emplace_back(folder, "not checked, as it is in no folder such as accepted/");
    for (const fs::path& path : visible_entries(folder)) {
      if (!problem.submissions.languages.is_companion(path) || is_whole_unit(path, problem))
        problem.examples.push_back(read_example(path, rules, problem));
    }
  }
}

}  // namespace judge
