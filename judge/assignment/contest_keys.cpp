#include "assignment/contest_keys.h"

#include "assignment/term_keys.h"

namespace judge {
namespace {

void use_icpc_defaults(const Yaml& file, Assignment& assignment) {
  if (!file["feedback"]) assignment.feedback = Feedback::verdict;
  if (!file["scoring"]) assignment.scoring = Scoring::all_or_nothing;
  if (!file["counts"]) assignment.online.counts = Counts::best;
  if (!file["slip_days"]) assignment.takes_slip_days = false;
  assignment.online.shows_hints = static_cast<bool>(file["feedback"]);
  // Homework that is due at 14:00 may come at 14:00:59. A contest is over by then.
  if (assignment.due->span < 1min) assignment.due = Timestamp{assignment.due->clock - 1s, assignment.due->offset};
}

}  // namespace

void read_scoreboard(const Yaml& file, Assignment& assignment) {
  const Yaml& keys = file["scoreboard"];
  if (!keys.is_map()) keys.fail("a scoreboard has keys of its own", "write it as in {style: icpc, freeze: 1h}");
  keys.allow_only({"style", "penalty", "freeze", "anonymous"});
  if (!assignment.online.opens || !assignment.due)
    keys.fail("a scoreboard needs a start and an end", R"(add "opens" and "due")");
  if (assignment.online.duration) keys.fail("a scoreboard has one clock for everybody", R"(remove "duration")");
  if (assignment.teams.size > 1)
    keys.fail("students could regroup in the middle of the contest", R"(write "teams: roster")");
  ScoreboardRules rules{static_cast<ScoreboardRules::Style>(keys.required("style", "icpc").choice({"icpc", "points"}))};
  const bool is_icpc = rules.style == ScoreboardRules::Style::icpc;
  if (const Yaml& penalty = keys["penalty"]) {
    if (!is_icpc) penalty.fail("only the style icpc has a penalty", "remove this");
    if (read_span(penalty) % 1min != 0s) penalty.fail("a penalty is in whole minutes", "write it as in 20m");
    rules.penalty = std::chrono::floor<std::chrono::minutes>(read_span(penalty));
  }
  if (keys["freeze"]) rules.freeze = read_span(keys["freeze"]);
  rules.is_anonymous = keys["anonymous"].flag();
  assignment.online.scoreboard = rules;
  if (is_icpc) use_icpc_defaults(file, assignment);
}

}  // namespace judge
