#include <fmt/chrono.h>

#include "web/contest_pages.h"

namespace judge {
namespace {

std::string absolute_time(std::chrono::seconds utc) { return fmt::format("{:%FT%T}.000Z", fmt::gmtime(utc.count())); }

std::string relative_time(std::chrono::seconds span) {
  const std::chrono::hh_mm_ss parts(span);
  return fmt::format("{}{}:{:02}:{:02}.000", parts.is_negative() ? "-" : "", parts.hours().count(),
                     parts.minutes().count(), parts.seconds().count());
}

// The API allows only short ids of plain characters.
std::string api_id(const std::string& id) {
  constexpr std::size_t longest = 36;
  const bool is_plain =
      percent_encoded(id) == id && id.size() <= longest && is_name_char(id.front()) && id.back() != '.';
  return is_plain ? id : digest_of(id).substr(0, 10);
}

Json state_json(const Scoreboard& board) {
  const ContestTimes& times = board.times;
  const auto once_past = [&](std::optional<std::chrono::seconds> time) {
    return time && *time <= times.now ? Json(absolute_time(*time)) : Json();
  };
  const bool is_final = times.now >= times.end && !board.has_pending;
  const Json last = is_final ? once_past(times.now) : Json();
  return {{"started", once_past(times.start)},
          {"frozen", once_past(times.freeze)},
          {"ended", once_past(times.end)},
          {"thawed", once_past(times.thaw)},
          {"finalized", last},
          {"end_of_updates", times.is_frozen() ? Json() : last}};
}

Json row_json(const Scoreboard& board, const RankedRow& row) {
  Json score = board.is_icpc() ? Json{{"num_solved", row.solved}, {"total_time", relative_time(row.total_time)}}
                               : Json{{"score", row.points}};
  score["time"] = row.points > 0 ? Json(relative_time(row.last)) : Json();
  Json problems = Json::array();
  for (const RankedCell& cell : row.cells) {
    Json shown{{"problem_id", api_id(board.version->assignment.problems[problems.size()].problem.id)},
               {"num_judged", cell.judged},
               {"num_pending", cell.pending}};
    shown.update(board.is_icpc() ? Json{{"solved", cell.is_solved}} : Json{{"score", cell.points}});
    if (cell.counted) shown["time"] = relative_time(cell.time());
    problems.push_back(std::move(shown));
  }
  return {{"rank", row.rank}, {"team_id", board.contestants[row.entrant].id}, {"score", score}, {"problems", problems}};
}

// The whole contest as it stands, as lines of events.
class EventFeed {
 public:
  explicit EventFeed(const Scoreboard& board) : board_(board), assignment_(board.version->assignment) {
    add_contest();
    add_problems();
    std::map<SubmissionId, std::pair<const Contestant*, const StoredSubmission*>> in_order;
    std::size_t label = 0;
    for (const Contestant& team : board.contestants) {
      add("teams", {{"id", team.id}, {"label", std::to_string(++label)}, {"name", team.name}});
      for (const StoredSubmissions& attempts : team.attempts) {
        for (const StoredSubmission& attempt : attempts) in_order[attempt.id] = {&team, &attempt};
      }
    }
    Json state = state_json(board);
    const Json last_state = state;
    state["finalized"] = state["end_of_updates"] = nullptr;
    add("state", state);
    for (const auto& [id, entry] : in_order) add_submission_events(*entry.first, *entry.second);
    if (state != last_state) add("state", last_state);
  }

  std::string text;

 private:
  void add(const std::string& type, const Json& data) {
    text += Json{{"type", type}, {"id", type == "contest" ? Json() : data.value("id", Json())}, {"data", data}}.dump(
                -1, ' ', false, Json::error_handler_t::replace) +
            "\n";
  }

  void add_contest() {
    const ContestTimes& times = board_.times;
    Json contest{{"id", api_id(assignment_.id)},
                 {"name", assignment_.name},
                 {"start_time", absolute_time(times.start)},
                 {"duration", relative_time(times.end - times.start)},
                 {"scoreboard_type", board_.is_icpc() ? "pass-fail" : "score"}};
    if (times.freeze) contest["scoreboard_freeze_duration"] = relative_time(times.end - *times.freeze);
    if (board_.is_icpc()) contest["penalty_time"] = relative_time(board_.rules().penalty);
    add("contest", contest);
    for (const auto& [code, words] : verdict_names)
      add("judgement-types", {{"id", code},
                              {"name", words},
                              {"penalty", code != "AC" && code != "CE" && code != "JE"},
                              {"solved", code == "AC"}});
  }

  void add_problems() {
    for (std::size_t i = 0; i < assignment_.problems.size(); ++i) {
      const Problem& problem = assignment_.problems[i].problem;
      Json shown{{"id", api_id(problem.id)},
                 {"label", letter_of(i)},
                 {"name", problem.name},
                 {"ordinal", i},
                 {"test_data_count", problem.tests.size()}};
      if (!board_.is_icpc()) shown["max_score"] = assignment_.problems[i].points;
      add("problems", shown);
    }
  }

  // The language is known once it is judged.
  std::string add_language(const StoredSubmission& attempt) {
    const std::string judged = attempt.score ? attempt.version.substr(0, attempt.version.rfind(':')) : "";
    const Language* language = assignment_.problems.front().problem.submissions.languages.named(judged);
    std::string id = language == nullptr ? "unknown" : api_id(language->id);
    if (!languages_.insert(id).second) return id;
    Strings extensions;
    for (const std::string& extension : language == nullptr ? Strings{} : language->extensions)
      extensions.push_back(extension.substr(1));
    add("languages", {{"id", id},
                      {"name", language == nullptr ? "Unknown" : language->name},
                      {"entry_point_required", false},
                      {"extensions", extensions}});
    return id;
  }

  void add_submission_events(const Contestant& team, const StoredSubmission& attempt) {
    const std::string id = std::to_string(attempt.id);
    const std::string time = absolute_time(attempt.arrived.utc);
    const std::string contest_time = relative_time(attempt.arrived.utc - board_.times.start);
    const std::string language = add_language(attempt);
    Json submission{{"id", id},
                    {"language_id", language},
                    {"problem_id", api_id(attempt.problem)},
                    {"team_id", team.id},
                    {"time", time},
                    {"contest_time", contest_time},
                    {"files", Json::array()}};
    if (language == "java") submission["entry_point"] = nullptr;
    add("submissions", submission);
    if (!attempt.score || !attempt.verdict) return;
    Json judgement{{"id", id},
                   {"submission_id", id},
                   {"judgement_type_id", code_of(*attempt.verdict)},
                   {"start_time", time},
                   {"start_contest_time", contest_time},
                   {"end_time", time},
                   {"end_contest_time", contest_time}};
    if (!board_.is_icpc())
      judgement["score"] =
          *attempt.score * assignment_.problems[*board_.version->problem_called(attempt.problem)].points;
    add("judgements", judgement);
  }

  const Scoreboard& board_;
  const Assignment& assignment_;
  std::set<std::string> languages_;
};

}  // namespace

HttpResponse api_scoreboard(RequestContext& context) {
  const std::shared_ptr<ShownScoreboard> shown = scoreboard_for(context, contest_view(context));
  const Scoreboard& board = shown->board;
  const auto make = [&] {
    Json rows = Json::array();
    for (const RankedRow& row : board.rows) rows.push_back(row_json(board, row));
    return dump(Json{{"time", absolute_time(board.times.now)},
                     {"contest_time", relative_time(board.times.now - board.times.start)},
                     {"state", state_json(board)},
                     {"rows", std::move(rows)}});
  };
  return {.type = "application/json", .body = shown->text("json", make)};
}

HttpResponse api_event_feed(RequestContext& context) {
  const std::shared_ptr<ShownScoreboard> shown = scoreboard_for(context, contest_view(context));
  if (context.request.fields.contains("since_token"))
    throw HttpError(Status::bad_request, "this feed has no tokens", "ask for all of it");
  return {.type = "application/x-ndjson", .body = shown->text("feed", [&] { return EventFeed(shown->board).text; })};
}

HttpResponse get_event_feed(RequestContext& context) {
  return download("event-feed.ndjson", api_event_feed(context).body);
}

}  // namespace judge
