#include "base/text/encoding.h"
#include "problem/code_jam.h"
#include "problem/icpc/draft.h"

namespace judge {
namespace {

constexpr double shortest_limit = 0.001;
constexpr double longest_limit = 3600;
constexpr double most_mebibytes = 1 << 20;

void read_limits(const Yaml& map, IcpcDraft& problem) {
  map.allow_only({"time_limit", "time_resolution", "time_multipliers", "time_multiplier", "time_safety_margin",
                  "memory", "output", "code", "compilation_time", "compilation_memory", "validation_time",
                  "validation_memory", "validation_output", "validation_passes"});
  ProblemLimits& limits = problem.limits;
  const auto time = [&](const char* key, Duration& field) {
    if (map[key]) field = from_seconds(map[key].number(shortest_limit, longest_limit));
  };
  const auto size = [&](const char* key, Bytes& field) {
    if (map[key]) field = kibibytes(std::llround(map[key].number(0.001, most_mebibytes) * 1024));
  };
  const auto margin = [](const Yaml& value, double& field) {
    if (value) field = value.number(1, 1000);
  };
  for (const Yaml& entry : map.entries()) {
    if (!entry) entry.fail({R"("{}" has no value)", entry.key()}, "give one or remove the key");
  }
  if (map["time_limit"]) time("time_limit", limits.time.emplace());
  time("time_resolution", limits.time_resolution);
  time("compilation_time", limits.compilation.cpu);
  time("validation_time", limits.validation.cpu);
  limits.validation.wall = limits.validation.cpu * 2 + 1s;
  size("memory", limits.memory);
  size("output", limits.output);
  size("compilation_memory", limits.compilation.memory);
  size("validation_memory", limits.validation.memory);
  size("validation_output", limits.validation.output);
  if (map["code"]) limits.code = kibibytes(map["code"].integer(1, largest_source.kib()));
  if (map["validation_passes"]) limits.passes = static_cast<int>(map["validation_passes"].integer(1, 1000));
  if (problem.legacy) std::tie(limits.accepted_margin, limits.too_slow_margin) = std::pair(5, 2);
  map["time_multipliers"].allow_only({"ac_to_time_limit", "time_limit_to_tle"});
  margin(map["time_multiplier"], limits.accepted_margin);
  margin(map["time_safety_margin"], limits.too_slow_margin);
  margin(map["time_multipliers"]["ac_to_time_limit"], limits.accepted_margin);
  margin(map["time_multipliers"]["time_limit_to_tle"], limits.too_slow_margin);

  if (!limits.time) return;
  if (problem.legacy) {
    problem.remarks.departures.emplace_back(map["time_limit"].place(), R"(the legacy format has no "time_limit")",
                                            "it is used all the same");
  } else if (*limits.time % limits.time_resolution != Duration{}) {
    problem.remarks.departures.emplace_back(map["time_limit"].place(),
                                            R"("time_limit" is not a multiple of "time_resolution")");
  }
}

void read_type(const Yaml& spec, IcpcDraft& problem) {
  for (const char* key : {"type", "validation"}) {
    const Strings known{"pass-fail",     "scoring", "interactive", "multi-pass",
                        "submit-answer", "default", "custom",      "score"};
    for (const std::string& written : spec[key].words()) {
      const std::string word = lower(written);
      if (!has(known, word)) spec[key].fail({R"("{}" is not a value of "{}")", written, key}, suggestion(word, known));
      if (word == "submit-answer")
        spec[key].fail("submit-answer problems are not supported, as they have no program to run");
      problem.is_scored |= word == "scoring";
      problem.checking.interactive |= word == "interactive";
      problem.checking.multi_pass |= word == "multi-pass";
      problem.scoring.validator_scores |= word == "score";
    }
  }
  const Yaml& objective = spec["grading"] ? spec["grading"]["objective"] : spec["scoring"]["objective"];
  problem.scoring.lower_is_better = objective && objective.choice({"max", "min"}) == 1;
}

// DOMjudge keeps the time limit in files of its own.
void read_domjudge_files(IcpcDraft& problem) {
  const auto take_limit = [&](const fs::path& file, std::string_view text) {
    const auto seconds = parse_number<double>(trim(text));
    if (!seconds || !(*seconds >= shortest_limit && *seconds <= longest_limit))
      throw InputError(file, {R"("{}" is not a time limit)", trim(text)}, "write it in seconds, as in 1.5");
    if (problem.limits.time && *problem.limits.time != from_seconds(*seconds)) {
      throw InputError(file,
                       {"it gives a time limit of {} s, but another file of the problem gives {}", *seconds,
                        to_string(*problem.limits.time)},
                       "keep one");
    }
    problem.limits.time = from_seconds(*seconds);
  };
  if (const fs::path file = problem.folder / "domjudge-problem.ini"; fs::exists(file)) {
    const std::string text = read_text(file);
    for (const std::string_view line : lines_of(text)) {
      const std::size_t equals = line.find('=');
      if (equals == std::string_view::npos) continue;
      const std::string key = lower(trim(line.substr(0, equals)));
      const std::string value(trim(replace_all(replace_all(line.substr(equals + 1), "\"", ""), "'", "")));
      if (key == "timelimit") take_limit(file, value);
      if (key == "name" && problem.name.empty()) problem.name = value;
      if (key.starts_with("special_") && !value.empty() && !fs::exists(problem.folder / "output_validators")) {
        throw InputError(file, {"{} names a program that lives on a DOMjudge server", key},
                         "put it in output_validators/ instead");
      }
    }
  }
  if (const fs::path file = problem.folder / ".timelimit"; fs::exists(file)) take_limit(file, read_text(file));
}

}  // namespace

void check_keys(const Yaml& map, const Strings& known, const Strings& of_other_version, Problem& problem) {
  Strings all = known;
  append(all, of_other_version);
  for (const Yaml& entry : map.entries()) {
    if (has(known, entry.key())) continue;
    if (has(of_other_version, entry.key())) {
      problem.remarks.departures.push_back(
          {entry.place(), {R"("{}" belongs to another version of the package format)", entry.key()}});
    } else if (const auto meant = nearest(entry.key(), all)) {
      entry.fail({R"(unknown key "{}")", entry.key()}, {R"(did you mean "{}"?)", *meant});
    } else {
      problem.remarks.departures.push_back({entry.place(), {R"(the unknown key "{}" is ignored)", entry.key()}});
    }
  }
}

IcpcSpec IcpcSpec::load(const fs::path& folder) {
  const Yaml spec = load_spec_file(folder / "problem.yaml");
  const Yaml& version = spec["problem_format_version"];
  return {spec, !version || version.choice(
                                {"legacy", "legacy-icpc", "2025-09", "2025-09-draft", "2023-07", "2023-07-draft"}) < 2};
}

void read_spec(IcpcDraft& problem) {
  static_cast<IcpcSpec&>(problem) = IcpcSpec::load(problem.folder);
  const Yaml& spec = problem.spec;
  const Strings legacy_keys{"author", "source_url", "validation", "validator_flags", "grading", "scoring"};
  const Strings current_keys{"version", "credits", "embargo_until", "languages", "allow_file_writing", "constants"};
  Strings known{"problem_format_version", "type",   "name",    "uuid", "source", "license",
                "rights_owner",           "limits", "keywords"};
  append(known, problem.legacy ? legacy_keys : current_keys);
  const char* flags =
      is_from_code_jam(problem) && !spec["validator_flags"] ? "output_validator_flags" : "validator_flags";
  problem.validator_flags = spec[flags];
  if (is_from_code_jam(problem)) known.emplace_back(flags);
  for (const Yaml& entry : spec.entries()) {
    const std::string key = lower(entry.key());
    if (contains(key, "time") || contains(key, "memory") || key == "output")
      entry.fail({R"("{}" belongs under "limits", as in "limits: {{time_limit: 1, memory: 256}}")", entry.key()});
    if (key != flags && (key == "output_validator_args" || key == "output_validator_flags"))
      entry.fail({R"("{}" belongs in data/secret/test_group.yaml)", key}, R"(here, write "validator_flags")");
  }
  check_keys(spec, known, problem.legacy ? current_keys : legacy_keys, problem);

  const Yaml& name = spec["name"];
  problem.name = name.is_map() && !name.entries().empty()
                     ? (name["en"] ? name["en"] : name.entries().front()).text_or("")
                     : name.text_or("");
  const Yaml& source = spec["source"];
  if (const Yaml& credit = source.is_map() ? source["name"] : source; credit.is_text()) problem.credit = credit.text();
  read_type(spec, problem);
  read_limits(spec["limits"], problem);
  read_domjudge_files(problem);
  if (problem.name.empty()) problem.name = problem.id;
  problem.submissions.allows_writing = spec["allow_file_writing"].flag();
  for (const Yaml& constant : spec["constants"].entries()) {
    if (!constant.is_map()) problem.constants[constant.key()] = constant.text();
    if (!constant.is_map()) continue;
    problem.constants[constant.key()] = constant.required("value", "100").text();
    for (const Yaml& variant : constant.entries())
      problem.constants[constant.key() + "." + variant.key()] = variant.text();
  }
  if (const Strings allowed = spec["languages"].words(); !allowed.empty() && !has(allowed, "all"))
    problem.submissions.languages.allow_only(allowed);
}

}  // namespace judge
