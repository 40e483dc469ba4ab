#include "problem/icpc/group_settings.h"

#include "base/text/encoding.h"
#include "problem/icpc/draft.h"
#include "problem/programs.h"

namespace judge {
namespace {

constexpr double largest_score = 1e18;

Yaml load_with_constants(const fs::path& path, const IcpcDraft& problem) {
  return problem.constants.empty() ? Yaml::load(path) : Yaml::parse(with_constants(read_text(path), problem), path);
}

// A map names the validator, either beside "flags" or as its one key.
Strings output_arguments(const Yaml& entry) {
  if (!entry.is_map()) return entry.words();
  if (entry["flags"] || entry["name"] || entry.entries().empty()) return entry["flags"].words();
  if (entry.entries().size() > 1)
    entry.fail("output validators cannot each have arguments of their own", "give one list for them all");
  return entry.entries().front().words();
}

void read_arguments(const Yaml& file, TestSettings& settings, const IcpcDraft& problem) {
  for (const Yaml& entry : file.entries()) {
    if (entry.key() == "args") settings.arguments = entry.words();
    if (entry.key() == "exit_code") settings.exit_code = static_cast<int>(entry.integer(0, 255));
    if (entry.key() == "full_feedback") settings.full_feedback = entry.flag();
    if (entry.key().starts_with("input_validator_")) settings.input_validator_arguments = entry;
    if (!entry.key().starts_with("output_validator_")) continue;
    settings.validator_arguments = problem.validator_flags.words();
    append(settings.validator_arguments, output_arguments(entry));
    settings.validator_arguments_place = entry.place();
  }
}

void read_grader_flags(const Yaml& flags, Group& group) {
  const Strings aggregations{"sum", "avg", "min", "max"};
  const Strings verdict_rules{"worst_error", "first_error", "always_accept"};
  group.aggregation = Group::Aggregation::sum;
  group.verdict_rule = Group::VerdictRule::worst_error;
  for (const std::string& flag : group.grader_flags) {
    if (has(aggregations, flag)) {
      group.aggregation = static_cast<Group::Aggregation>(std::ranges::find(aggregations, flag) - aggregations.begin());
    } else if (has(verdict_rules, flag)) {
      group.verdict_rule =
          static_cast<Group::VerdictRule>(std::ranges::find(verdict_rules, flag) - verdict_rules.begin());
    } else if (flags && !group.custom_grader && flag != "no_errors" && flag != "ignore_sample" &&
               flag != "accept_if_any_accepted") {
      flags.fail({R"(unknown grader flag "{}")", flag},
                 suggestion(flag, {"sum", "avg", "min", "max", "worst_error", "first_error", "always_accept",
                                   "ignore_sample", "accept_if_any_accepted"}));
    }
  }
}

void read_legacy_scores(const Yaml& map, Group& group) {
  if (map["accept_score"]) group.accept_score = map["accept_score"].number(-largest_score, largest_score);
  if (map["reject_score"]) group.reject_score = map["reject_score"].number(-largest_score, largest_score);
  if (!map["range"]) return;
  const Strings ends = map["range"].words();
  const auto least = ends.size() == 2 ? parse_number<double>(ends[0]) : std::nullopt;
  const auto most = ends.size() == 2 ? parse_number<double>(ends[1]) : std::nullopt;
  if (!least || !most || !(*least <= *most))
    map["range"].fail(R"("range" needs two numbers, the lower first, as in "0 100")");
  std::tie(group.least, group.most) = std::pair(*least, *most);
}

void read_legacy_scoring(const Yaml& file, Group& group, const IcpcDraft& problem) {
  if (file["on_reject"]) group.stops_at_rejection = file["on_reject"].choice({"break", "continue"}) == 0;
  if (file["grading"]) group.custom_grader = file["grading"].choice({"default", "custom"}) == 1;
  if (file["grading"] && group.custom_grader && problem.scoring.grader.empty())
    file["grading"].fail("this needs a grader, but there is none", "put it in graders/");
  if (file["grader_flags"]) group.grader_flags = file["grader_flags"].words();
  read_grader_flags(file["grader_flags"], group);
  read_legacy_scores(file, group);
  // Old packages have these in problem.yaml, where problemtools lets them overrule every group's.
  const Yaml& overall = problem.spec["grading"];
  read_legacy_scores(overall, group);
  if (const std::string rule = overall["on_reject"].text_or(""); rule == "first_error" || rule == "grade")
    group.stops_at_rejection = rule == "first_error";
}

void read_current_scoring(const Yaml& file, Group& group) {
  const Yaml& draft = file["scoring"];
  const auto either = [&](const char* key, const char* draft_key) -> const Yaml& {
    return file[key] ? file[key] : draft[draft_key];
  };
  const bool secret = group.name == "secret";
  group.least = 0;
  group.most = secret ? 100 : (group.name == "sample" ? 0 : HUGE_VAL);
  group.aggregation = secret || group.name.empty() ? Group::Aggregation::sum : Group::Aggregation::pass_fail;
  if (const Yaml& most = either("max_score", "score"))
    group.most = most.text() == "unbounded" ? HUGE_VAL : most.number(0, largest_score);
  if (const Yaml& how = either("score_aggregation", "aggregation")) {
    group.aggregation = std::array{Group::Aggregation::sum, Group::Aggregation::min, Group::Aggregation::pass_fail}.at(
        how.choice({"sum", "min", "pass-fail"}));
  }
  group.required_groups = either("require_pass", "require_pass").texts();
}

}  // namespace

Yaml load_group_file(const fs::path& folder, IcpcDraft& problem) {
  const Strings legacy_keys{
      "on_reject",    "grading", "grader_flags", "input_validator_flags", "output_validator_flags", "accept_score",
      "reject_score", "range",   "exit_code"};
  const Strings current_keys{"max_score",
                             "score_aggregation",
                             "require_pass",
                             "args",
                             "exit_code",
                             "input_validator_args",
                             "output_validator_args",
                             "input_visualizer_args",
                             "output_visualizer_args",
                             "static_validation_score",
                             "static_validator_args",
                             "full_feedback",
                             "scoring"};
  const std::string own = problem.legacy_groups ? "testdata.yaml" : "test_group.yaml";
  for (const std::string& name : {own, std::string(problem.legacy_groups ? "test_group.yaml" : "testdata.yaml")}) {
    if (!fs::exists(folder / name)) continue;
    if (name != own)
      problem.remarks.departures.push_back({folder / name, {"this version of the package format calls it {}", own}});
    Yaml file = load_with_constants(folder / name, problem);
    check_keys(file, problem.legacy_groups ? legacy_keys : current_keys,
               problem.legacy_groups ? current_keys : legacy_keys, problem);
    for (const char* key : problem.legacy_groups
                               ? std::vector{"max_score", "score_aggregation", "require_pass"}
                               : std::vector{"accept_score", "reject_score", "grader_flags", "grading"}) {
      if (problem.is_scored && file[key])
        file[key].fail({R"("{}" is how the other version of the package format scores)", key},
                       R"(correct it or "problem_format_version")");
    }
    return file;
  }
  return {};
}

Group group_from(const Yaml& file, const std::string& name, const Group& parent, const IcpcDraft& problem) {
  Group group = parent;
  group.name = name;
  group.members.clear();
  group.groups.clear();
  if (name == "sample") group.settings.full_feedback = true;
  if (problem.time_shares.contains(name)) group.settings.time_share = problem.time_shares.at(name);
  read_arguments(file, group.settings, problem);
  if (problem.is_scored)
    problem.legacy_groups ? read_legacy_scoring(file, group, problem) : read_current_scoring(file, group);
  return group;
}

void read_test_settings(const fs::path& path, TestSettings& settings, IcpcDraft& problem) {
  const Yaml file = load_with_constants(path, problem);
  check_keys(file,
             {"hint", "description", "full_feedback", "args", "exit_code", "input_validator_args",
              "output_validator_args", "input_visualizer_args", "output_visualizer_args"},
             {}, problem);
  read_arguments(file, settings, problem);
}

}  // namespace judge
