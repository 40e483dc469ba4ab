#include "web/draft_pages.h"
#include "web/forms.h"

namespace judge {
namespace {

const Strings item_labels{"Item to mark by hand", "Its points"};

std::vector<KeyField> main_fields(const Draft& draft) {
  std::vector<KeyField> fields{{"name", "Name"}, {"opens", "Opens", "at once"}, {"due", "Due", "YYYY-MM-DD HH:MM"}};
  const Strings problems = draft.problem_ids();
  for (std::size_t i = 0; i < problems.size(); ++i)
    fields.push_back({fmt::format("problems/{}/points", i), "Points of " + problems[i], "100"});
  const Json categories = draft.course.keys().value("categories", Json::object());
  if (categories.empty()) return fields;
  KeyField& category = fields.emplace_back(KeyField{"category", "Category", "", {{"", "Choose…"}}});
  for (const auto& entry : categories.items()) category.choices.emplace_back(entry.key(), entry.key());
  return fields;
}

const std::vector<KeyField> more_fields{
    {"late/per_day", "Penalty for each late day", "as in 10%"},
    {"late/per_hour", "Or for each late hour", "as in 2%"},
    {"late/grace", "Grace", "as in 15m"},
    {"late/max_days", "Most days late"},
    {"submissions/max", "Most submissions to a problem"},
    {"submissions/per_hour", "Most submissions in an hour"},
    {"counts", "The submission that counts", "", {{"", "The latest"}, {"best", "The best"}}},
    {"scoring",
     "Points go by",
     "",
     {{"", "The tests passed"}, {"cases", "The cases passed"}, {"all_or_nothing", "All or nothing"}}},
    {"languages", "Languages", "all, or as in: python java"},
    {"feedback",
     "Students see",
     "",
     {{"", "The smallest failing input"},
      {"samples", "Only the samples' data"},
      {"verdict", "Only the verdict"},
      {"full", "The secret tests too"}}},
    {"feedback_after_due",
     "Once it has closed, they see",
     "",
     {{"", "The same"}, {"counterexample", "The smallest failing input"}, {"full", "The secret tests too"}}},
    {"publish", "Marks and comments show", "", {{"", "At once"}, {"manual", "When you publish them"}}},
    {"results", "Results on secret tests show", "", {{"", "At once"}, {"after_publish", "When you publish them"}}},
    {"duration", "Each student's time, for an exam", "as in 90m"},
    {"teams",
     "Teams",
     "",
     {{"", "None"},
      {"roster", "The roster's groups"},
      {"2", "Students form pairs"},
      {"3", "Students form threes"},
      {"4", "Students form fours"}}},
    {"scoreboard/style", "Scoreboard", "", {{"", "None"}, {"icpc", "By ICPC rules"}, {"points", "By points"}}},
    {"scoreboard/freeze", "It is frozen for the last", "as in 1h"},
    {"scoreboard/anonymous", "It shows", "", {{"", "Names"}, {"true", "No names"}}},
    {"column", "Column of the roster for upload.csv", "its name"}};

// In the form, a team's size is the value of "teams" itself.
Json flat_keys(const Draft& draft) {
  Json keys = draft.keys();
  if (keys.contains("teams") && keys["teams"].is_object()) keys["teams"] = Json(keys["teams"].at("size"));
  return keys;
}

// An item keeps its rubric.
Json items_from(const FormRows& rows, const Json& before) {
  Json items;
  for (const Strings& cells : rows) {
    const auto known = std::ranges::find_if(before, [&](const Json& item) { return item.at("name") == cells[0]; });
    items.emplace_back(known == before.end() ? Json::object() : *known)
        .update({{"name", cells[0]}, {"points", cells[1]}});
  }
  return items;
}

}  // namespace

Json draft_settings_view(const Draft& draft, const HttpRequest& request) {
  const Json keys = flat_keys(draft);
  FormRows items;
  for (const Json& item : keys.value("items", Json::array())) items.push_back({item.at("name"), item.at("points")});
  return {{"seen", version_of_keys(keys)},
          {"is_open", request.field("do") == "save"},
          {"main", {{"fields", fields_view(main_fields(draft), keys, request)}}},
          {"more", {{"fields", fields_view(more_fields, keys, request)}}},
          {"items", rows_view("items", item_labels, items, request)}};
}

void save_draft_settings(const Draft& draft, const HttpRequest& request) {
  Json keys = flat_keys(draft);
  require_unchanged(keys, request);
  read_fields(main_fields(draft), keys, request);
  read_fields(more_fields, keys, request);
  keys["items"] = items_from(read_rows("items", item_labels.size(), request), keys.value("items", Json::array()));
  if (keys.contains("teams") && keys["teams"] != "roster") keys["teams"] = {{"size", keys["teams"].get<std::string>()}};
  if (keys.contains("languages") && keys["languages"].is_string())
    keys["languages"] = words_of(replace_all(keys["languages"].get<std::string>(), ",", " "));
  draft.save(keys);
}

}  // namespace judge
