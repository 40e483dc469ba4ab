#include "web/contest_pages.h"

#include "report/html.h"

namespace judge {
namespace {

constexpr std::size_t rows_on_a_page = 100;

Json cell_view(const RankedCell& cell, bool is_icpc) {
  const std::size_t tries = cell.judged + cell.pending;
  if (tries == 0) return {{"look", ""}, {"main", ""}, {"tries", ""}};
  std::string look = cell.pending > 0 ? "pending" : (cell.counted ? "part" : "failed");
  if (cell.is_solved) look = cell.is_first ? "first" : "solved";
  const std::string icpc_text = cell.is_solved ? std::to_string(cell.time().count()) : (cell.pending > 0 ? "?" : "✗");
  const std::string count = cell.pending > 0 ? fmt::format("{} + {} pending", cell.judged, cell.pending)
                                             : fmt::format("{} {}", tries, tries == 1 ? "try" : "tries");
  return {{"look", look},
          {"main", (cell.is_first ? "★ " : "") + (is_icpc || cell.judged == 0 ? icpc_text : points_text(cell.points))},
          {"tries", count}};
}

std::string rows_html(const Scoreboard& board, std::span<const RankedRow> rows) {
  Json view;
  for (const RankedRow& row : rows) {
    Json& shown = view["rows"].emplace_back(Json{{"rank", row.rank},
                                                 {"name", board.contestants[row.entrant].name},
                                                 {"total", points_text(row.points)},
                                                 {"time", (board.is_icpc() ? row.total_time : row.last).count()}});
    for (const RankedCell& cell : row.cells) shown["cells"].push_back(cell_view(cell, board.is_icpc()));
  }
  return render_page("scoreboard_rows", view);
}

std::string state_text(const Scoreboard& board, bool shows_all) {
  const ContestTimes& times = board.times;
  if (times.now < times.start) return "It has not started.";
  std::string state = times.now < times.end ? span_text(times.end - times.now) + " left." : "It has ended.";
  if (!times.is_frozen()) return state;
  return fmt::format("{} Frozen for its last {}{}.", state, span_text(times.end - *times.freeze),
                     shows_all ? ", but you see every verdict" : "");
}

bool shows_all(const RequestContext& context) {
  return context.may(Permission::teach) && context.request.field("public").empty();
}

}  // namespace

AssignmentView contest_view(const RequestContext& context) {
  AssignmentView own = context.assignment_view();
  if (!own.assignment().online.scoreboard) throw not_found("contest");
  return own;
}

std::shared_ptr<ShownScoreboard> scoreboard_for(const RequestContext& context, const AssignmentView& own) {
  return context.site.scoreboards.recent(
      context.database(), own.version,
      shows_all(context) ? Scoreboard::Audience::staff : Scoreboard::Audience::everybody, context.site.secret);
}

std::string problem_title(const Assignment& assignment, std::size_t problem) {
  return (assignment.online.scoreboard ? letter_of(problem) + ". " : "") + assignment.problems[problem].problem.name;
}

HttpResponse get_scoreboard(RequestContext& context) {
  const AssignmentView own = contest_view(context);
  const std::shared_ptr<ShownScoreboard> shown = scoreboard_for(context, own);
  const Scoreboard& board = shown->board;
  const std::size_t pages = std::max<std::size_t>(1, (board.rows.size() + rows_on_a_page - 1) / rows_on_a_page);
  const std::size_t page =
      std::clamp<std::size_t>(parse_number<std::size_t>(context.request.field("page")).value_or(1), 1, pages);
  const std::span<const RankedRow> rest = std::span(board.rows).subspan((page - 1) * rows_on_a_page);
  Json view{
      {"title", "Scoreboard"},
      {"assignment", own.assignment().name},
      {"path", own.path()},
      {"news", contest_news(context, own)},
      {"state", state_text(board, shows_all(context))},
      {"is_icpc", board.is_icpc()},
      {"shows_all", shows_all(context)},
      {"can_thaw", context.may(Permission::teach) && board.times.is_frozen() && board.times.now >= board.times.end},
      {"holds_marks", own.assignment().online.holds_marks},
      {"rows", shown->text(std::to_string(page),
                           [&] { return rows_html(board, rest.first(std::min(rest.size(), rows_on_a_page))); })}};
  for (std::size_t i = 0; i < own.assignment().problems.size(); ++i)
    view["problems"].push_back(
        {{"letter", letter_of(i)}, {"link", own.path_of(i)}, {"name", problem_title(own.assignment(), i)}});
  for (std::size_t i = 1; i <= pages && pages > 1; ++i)
    view["pages"].push_back({{"number", i}, {"is_shown", i == page}});
  for (const RankedRow& row : board.rows) {
    if (!own.record().person.is_staff() && has(board.contestants[row.entrant].logins, own.record().person.login))
      view["own_row"] = rows_html(board, {&row, 1});
  }
  return context.live_page("scoreboard", "scoreboard_live", view);
}

}  // namespace judge
