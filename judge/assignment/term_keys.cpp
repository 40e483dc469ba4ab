#include "assignment/term_keys.h"

#include <regex>

namespace judge {

std::chrono::seconds read_span(const Yaml& value) {
  static const std::regex form(R"((?:(\d{1,3})d)?(?:(\d{1,4}(?:\.\d{1,3})?)h)?(?:(\d{1,5})m(?:in)?)?(?:(\d{1,6})s)?)");
  const std::string text = replace_all(lower(value.text()), " ", "");
  std::smatch parts;
  if (text.empty() || text.size() > 30 || !std::regex_match(text, parts, form))
    value.fail({R"("{}" is not a length of time)", value.text()}, "give its unit, as in 15m, 2h or 1h30m");
  const auto part = [&](std::size_t place) { return parse_number<double>(parts.str(place)).value_or(0); };
  return std::chrono::round<std::chrono::seconds>(part(1) * 24h + part(2) * 1h + part(3) * 1min + part(4) * 1s);
}

std::vector<RubricEntry> read_rubric(const Yaml& list) {
  std::vector<RubricEntry> rubric;
  for (const Yaml& entry : list.items()) {
    entry.allow_only({"text", "points"});
    const std::string& text = entry.required("text", "Magic numbers").text();
    if (std::ranges::count(rubric, text, &RubricEntry::text) > 0)
      entry.fail("the rubric has this text twice", "reword one");
    rubric.push_back({text, entry.required("points", "-2").number(-most_stated_points, most_stated_points)});
  }
  return rubric;
}

void read_term_keys(const Yaml& file, Assignment& assignment) {
  OnlineRules& rules = assignment.online;
  rules.feedback_waits = file["feedback_waits"].flag(true);
  rules.holds_results = file["results"] && file["results"].choice({"at_once", "after_publish"}) == 1;
  rules.holds_marks = (file["publish"] && file["publish"].choice({"at_once", "manual"}) == 1) || rules.holds_results;
  if (file["duration"]) rules.duration = read_span(file["duration"]);
  if (rules.duration == 0s) file["duration"].fail("there would be no time at all", "give some, as in 90m");
  assignment.takes_slip_days = assignment.due && file["slip_days"].flag(!rules.duration);
  if (assignment.takes_slip_days && rules.duration)
    file["slip_days"].fail("slip days do not apply to a timed assignment", "remove this");

  const Yaml& teams = file["teams"];
  if (teams.is_map()) {
    teams.allow_only({"size"});
    assignment.teams.size = static_cast<std::size_t>(teams.required("size", "2").integer(1, 20));
  } else if (teams) {
    if (lower(teams.text_or("")) != "roster")
      teams.fail("teams come from the roster, or students form them", "write roster, or {size: 2}");
    if (assignment.roster.empty()) teams.fail("there is no roster", R"(add one, with a column "group")");
    assignment.teams.is_by_roster = true;
  }
  if (assignment.teams && rules.duration)
    teams.fail("a timed assignment is for one student at a time", R"(remove "teams" or "duration")");
}

}  // namespace judge
