#include "judging/result_json.h"

#include <cmath>

namespace judge {
namespace {

const Strings hint_kinds{"general", "crash", "warning", "void_main", "larger_inputs", "missing_file"};
const Strings deduction_kinds{"forbidden_name", "leak"};
const Strings mismatch_names{"none",      "value",    "letter_case", "label",         "numbered_from_zero",
                             "missing",   "extra",    "no_output",   "unseen_prompt", "only_alone",
                             "no_report", "unproven", "other_tests"};

template <typename Enum>
Enum enum_named(const Strings& names, const std::string& name) {
  const auto found = std::ranges::find(names, name);
  if (found == names.end())
    throw InputError(nowhere, {R"(a stored result has the unknown value "{}")", name},
                     "was it written by a newer judge?");
  return static_cast<Enum>(found - names.begin());
}

Verdict read_verdict(const Json& json) {
  return verdict_from(json.at("verdict").get<std::string>()).value_or(Verdict::JE);
}
Duration read_time(const Json& json) { return from_seconds(json.get<double>() / 1000); }
const std::string& level_name(Feedback level) { return feedback_names[static_cast<std::size_t>(level)]; }

}  // namespace

void to_json(Json& json, const TestResult& test) {
  constexpr std::size_t usual_keys = 8;
  json = Json::object();
  json.get_ref<Json::object_t&>().reserve(usual_keys);
  json["name"] = test.name;
  json["verdict"] = code_of(test.verdict);
  json["cpu_ms"] = to_milliseconds(test.cpu);
  json["wall_ms"] = to_milliseconds(test.wall);
  json["memory_kib"] = test.memory.kib();
  json["cases"] =
      test.cases
          ? Json{{"total", test.cases->total}, {"passed", test.cases->passed}, {"first_wrong", test.cases->first_wrong}}
          : Json();
  json["message"] = test.message;
  json["reused"] = test.reused;
  if (test.time_limit) json["time_limit_ms"] = to_milliseconds(*test.time_limit);
  if (test.skipped_before > 0) json["skipped_before"] = test.skipped_before;
  if (test.near_limit) json["near_limit"] = true;
  if (test.is_visible) json["visible"] = true;
  if (test.exit_code != 0) json["exit_code"] = test.exit_code;
  if (test.level_limited) json["level_limited"] = true;
  if (!test.texts->transcript.empty()) json["transcript"] = test.texts->transcript;
  if (test.mismatch != Mismatch::none) json["mismatch"] = mismatch_names[static_cast<std::size_t>(test.mismatch)];
  if (test.worth) json["worth"] = test.worth;
  if (test.score) json["score"] = test.score;
  if (test.score_multiplier) json["score_multiplier"] = test.score_multiplier;
  for (const auto& [key, text] :
       {std::pair("team_message", &test.texts->team_message), std::pair("stdout", &test.texts->output),
        std::pair("stderr", &test.texts->errors), std::pair("refused", &test.texts->refused)}) {
    if (!text->empty()) json[key] = *text;
  }
}

void from_json(const Json& json, TestResult& test) {
  test = {.name = json.at("name"),
          .verdict = read_verdict(json),
          .cpu = read_time(json.at("cpu_ms")),
          .wall = read_time(json.at("wall_ms")),
          .memory = kibibytes(json.at("memory_kib")),
          .message = json.at("message"),
          .mismatch = enum_named<Mismatch>(mismatch_names, json.value("mismatch", "none")),
          .reused = json.at("reused"),
          .near_limit = json.value("near_limit", false),
          .is_visible = json.value("visible", false),
          .level_limited = json.value("level_limited", false),
          .exit_code = json.value("exit_code", 0),
          .score = json.value("score", std::optional<double>()),
          .score_multiplier = json.value("score_multiplier", std::optional<double>()),
          .texts = RunTexts{json.value("team_message", ""), json.value("stdout", ""), json.value("stderr", ""),
                            json.value("refused", ""), json.value("transcript", Strings{})}};
  test.worth = json.value("worth", std::optional<double>());
  test.skipped_before = json.value("skipped_before", 0);
  if (json.contains("time_limit_ms")) test.time_limit = read_time(json.at("time_limit_ms"));
  if (const Json& cases = json.at("cases"); !cases.is_null())
    test.cases = {cases.at("total"), cases.at("passed"), cases.at("first_wrong").get<std::optional<std::int64_t>>()};
}

void to_json(Json& json, const FailingInput& failing) {
  json = {{"input", failing.input},     {"expected", failing.expected}, {"got", failing.got},
          {"message", failing.message}, {"stderr", failing.errors},     {"level", level_name(failing.level)}};
  if (!failing.test.empty()) json["test"] = failing.test;
  if (!failing.transcript.empty()) json["transcript"] = failing.transcript;
}

void from_json(const Json& json, FailingInput& failing) {
  failing = {json.at("input"),
             json.at("expected"),
             json.at("got"),
             json.at("message"),
             json.at("stderr"),
             json.value("test", ""),
             enum_named<Feedback>(feedback_names, json.at("level")),
             json.value("transcript", Strings{})};
}

CodePlace CodePlace::leading(std::string_view stored) {
  const std::string_view place = stored.substr(0, stored.find(": "));
  const std::size_t colon = place.rfind(':');
  const auto line = colon == std::string_view::npos ? std::nullopt : parse_number<std::size_t>(place.substr(colon + 1));
  return line ? CodePlace{std::string(place.substr(0, colon)), *line} : CodePlace{};
}

// The kind and the place of a hint or a deduction.
template <typename Value>
static Json details_of(const Value& value, const Strings& kinds) {
  const bool has_place = !value.place.file.empty();
  return {{"kind", kinds.at(static_cast<std::size_t>(value.kind))},
          {"file", has_place ? Json(value.place.file) : Json()},
          {"line", has_place ? Json(value.place.line) : Json()}};
}

template <typename Value>
static void read_details(const Json& json, const Strings& kinds, std::string_view text, Value& value) {
  value.kind = enum_named<typename Value::Kind>(kinds, json.value("kind", kinds.front()));
  if (!json.contains("file")) value.place = CodePlace::leading(text);
  if (json.value("file", Json()).is_string()) value.place = {json.at("file"), json.at("line")};
}

void to_json(Json& json, const Hint& hint) {
  json = {{"text", hint.text}, {"level", level_name(hint.level)}, {"fallback", hint.fallback}};
  json.update(details_of(hint, hint_kinds));
  if (!hint.cause.empty()) json["cause"] = hint.cause;
}
void from_json(const Json& json, Hint& hint) {
  hint = {json.at("text"), enum_named<Feedback>(feedback_names, json.at("level")), json.value("fallback", "")};
  read_details(json, hint_kinds, hint.text, hint);
  hint.cause = json.value("cause", "");
}

void to_json(Json& json, const Result& result) {
  json["student"] = result.student;
  json["problem"] = result.problem;
  json["submission"] = result.submission;
  json["language"] = result.language;
  json["verdict"] = code_of(result.verdict);
  json["score"] = result.verdict == Verdict::JE ? Json() : Json(result.score);
  json["message"] = result.message;
  if (!result.secret_message.empty()) json["secret_message"] = result.secret_message;
  json["limits"] = {{"time_ms", to_milliseconds(result.time_limit)}, {"memory_kib", result.memory_limit.kib()}};
  const Allowance& extra = result.allowance;
  json["allowance"] = extra.any() ? Json{{"time_ms", to_milliseconds(extra.time)},
                                         {"memory_kib", extra.memory.kib()},
                                         {"time_factor", extra.time_factor}}
                                  : Json();
  json["tests"] = result.tests;
  if (result.skipped > 0) json["skipped"] = result.skipped;
  if (result.points) {
    json["points"] = result.points;
    json["groups"] = Json::array();
    for (const GroupResult& group : result.groups) {
      json["groups"].push_back({{"name", group.name},
                                {"verdict", code_of(group.verdict)},
                                {"points", group.points},
                                {"max_points", group.most}});
      if (!group.label.empty()) json["groups"].back()["label"] = group.label;
    }
  }
  if (!result.deductions.empty()) json["earned"] = result.earned;
  for (const Deduction& deduction : result.deductions) {
    json["deductions"].push_back(
        {{"reason", deduction.reason}, {"cost", deduction.cost}, {"certain", deduction.is_certain}});
    json["deductions"].back().update(details_of(deduction, deduction_kinds));
  }
  json["first_failure"] = result.first_failure;
  json["counterexample"] = result.counterexample;
  json["hints"] = Json::array();
  json["hint_levels"] = Json::array();
  for (const Hint& hint : result.hints) {
    json["hints"].push_back(hint.text);
    json["hint_levels"].push_back(level_name(hint.level));
    json["hint_details"].push_back(details_of(hint, hint_kinds));
    if (!hint.cause.empty()) json["hint_details"].back()["cause"] = hint.cause;
    if (!hint.fallback.empty()) json["hint_fallbacks"][hint.text] = hint.fallback;
  }
}

void from_json(const Json& json, Result& result) {
  result = {.student = json.at("student").get<std::optional<std::string>>(),
            .problem = json.at("problem"),
            .submission = json.at("submission"),
            .language = json.at("language"),
            .verdict = read_verdict(json),
            .score = json.at("score").get<std::optional<double>>().value_or(0),
            .message = json.at("message"),
            .time_limit = read_time(json.at("limits").at("time_ms")),
            .memory_limit = kibibytes(json.at("limits").at("memory_kib")),
            .tests = json.at("tests").get<std::vector<TestResult>>(),
            .points = json.value("points", std::optional<double>()),
            .first_failure = json.at("first_failure").get<std::optional<FailingInput>>(),
            .counterexample = json.at("counterexample").get<std::optional<FailingInput>>()};
  result.secret_message = json.value("secret_message", "");
  result.skipped = json.value("skipped", std::size_t{0});
  if (const Json& extra = json.at("allowance"); !extra.is_null()) {
    result.allowance = {.time = read_time(extra.at("time_ms")),
                        .memory = kibibytes(extra.at("memory_kib")),
                        .time_factor = extra.at("time_factor")};
  }
  result.earned = json.value("earned", result.score);
  for (const Json& deduction : json.value("deductions", Json::array())) {
    result.deductions.push_back({deduction.at("reason"), deduction.at("cost"), deduction.at("certain")});
    read_details(deduction, deduction_kinds, result.deductions.back().reason, result.deductions.back());
  }
  for (const Json& group : json.value("groups", Json::array())) {
    result.groups.push_back({group.at("name"), read_verdict(group), group.at("points"),
                             group.at("max_points").get<std::optional<double>>(), group.value("label", "")});
  }
  for (std::size_t i = 0; i < json.at("hints").size(); ++i) {
    result.hints.push_back(
        {json.at("hints").at(i), enum_named<Feedback>(feedback_names, json.at("hint_levels").at(i))});
    result.hints.back().fallback = json.value("hint_fallbacks", Json::object()).value(result.hints.back().text, "");
    read_details(json.contains("hint_details") ? json.at("hint_details").at(i) : Json::object(), hint_kinds,
                 result.hints.back().text, result.hints.back());
    if (json.contains("hint_details")) result.hints.back().cause = json.at("hint_details").at(i).value("cause", "");
  }
}

}  // namespace judge
