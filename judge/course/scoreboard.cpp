#include "course/scoreboard.h"

#include "course/calendar.h"

namespace judge {
namespace {

// A team goes by its group on the roster.
std::string shown_name(const Assignment& assignment, const StudentWork& work) {
  const std::string group = assignment.teams && work.entry != nullptr ? work.entry->group : "";
  if (group.empty()) return work.name.empty() ? work.id : work.name;
  return parse_number<int>(group) ? "Team " + group : group;
}

Entrant entrant_for(const Contestant& contestant, const ContestTimes& times, bool is_icpc) {
  Entrant entrant{folded(contestant.name)};
  for (const StoredSubmissions& attempts : contestant.attempts) {
    std::vector<ContestAttempt>& seen = entrant.attempts.emplace_back();
    for (const StoredSubmission& attempt : attempts) {
      const std::optional<double> score =
          is_icpc && attempt.score ? std::optional(attempt.verdict == Verdict::AC ? 1.0 : 0.0) : attempt.score;
      seen.push_back({attempt.id, attempt.arrived.utc - times.start, score, attempt.verdict != Verdict::CE});
    }
  }
  return entrant;
}

// Results from `hidden_from` on look like those that are still to come.
void keep_to_contest(StoredSubmissions& attempts, const ContestTimes& times, std::chrono::seconds hidden_from) {
  std::erase_if(attempts, [&](const StoredSubmission& attempt) {
    return attempt.arrived.utc < times.start || attempt.arrived.utc >= times.end;
  });
  for (StoredSubmission& attempt : attempts) {
    if (attempt.arrived.utc < hidden_from && attempt.score) continue;
    attempt.score.reset();
    attempt.verdict.reset();
  }
}

std::chrono::seconds hidden_from_public(Database& database, const Assignment& assignment, const ContestTimes& times) {
  if (Withheld::of(database, assignment).results) return times.start;
  return times.thaw ? times.end : times.freeze.value_or(times.end);
}

}  // namespace

std::string letter_of(std::size_t problem) {
  constexpr std::size_t letters = 26;
  return (problem < letters ? "" : letter_of(problem / letters - 1)) + static_cast<char>('A' + problem % letters);
}

ContestTimes ContestTimes::of(Database& database, const Assignment& assignment, Moment now) {
  const auto last_second_of = [&](const Timestamp& stated) {
    return now.utc + Calendar(assignment, stated).time_left(now);
  };
  const Timestamp& opens = *assignment.online.opens;
  ContestTimes times{now.utc, last_second_of({opens.clock, opens.offset}), last_second_of(*assignment.due) + 1s};
  const std::chrono::seconds freeze = assignment.online.scoreboard->freeze;
  if (freeze == 0s) return times;
  times.freeze = std::max(times.start, times.end - freeze);
  // Marks may have been published early, or the end moved since.
  if (const std::optional<Moment> published = published_at(database, assignment.id);
      published && published->utc >= times.end)
    times.thaw = published->utc;
  return times;
}

const std::vector<StoredSubmissions>& ScoreboardMaker::attempts_of(
    Database& database, const Assignment& assignment, const std::shared_ptr<const StudentStanding>& standing) {
  Read& read = read_[standing->record.person.login];
  if (read.standing == standing) return read.attempts;
  Read fresh{standing, std::vector<StoredSubmissions>(assignment.problems.size())};
  for (std::size_t i = 0; i < fresh.attempts.size(); ++i) {
    if (standing->record.problems[i].newest != 0)
      fresh.attempts[i] = standing->record.attempts(database, assignment, i);
    // If the roster has moved somebody to another team, their work must not count on two rows.
    std::erase_if(fresh.attempts[i], [team = standing->record.team()](const StoredSubmission& attempt) {
      return !team.contains(attempt.person);
    });
    std::ranges::sort(fresh.attempts[i], {},
                      [](const StoredSubmission& attempt) { return std::pair(attempt.arrived.utc, attempt.id); });
  }
  return (read = std::move(fresh)).attempts;
}

Scoreboard ScoreboardMaker::make(Database& database, const std::shared_ptr<AssignmentVersion>& version,
                                 Scoreboard::Audience audience, const std::string& secret) {
  const Assignment& assignment = version->assignment;
  Scoreboard board{version, ContestTimes::of(database, assignment, Moment::now())};
  const bool is_public = audience == Scoreboard::Audience::everybody;
  const std::chrono::seconds hidden_from =
      is_public ? hidden_from_public(database, assignment, board.times) : board.times.end;
  std::vector<Entrant> entrants;
  std::set<std::string> listed;
  for (const ListedStudent& member : version->list.members(database)) {
    if (listed.contains(member.person.login)) continue;
    const std::shared_ptr<const StudentStanding> standing = version->standing(database, member);
    Strings logins{member.person.login};
    for (const Person& mate : standing->record.teammates) logins.push_back(mate.login);
    listed.insert(logins.begin(), logins.end());
    const std::string id = key_for(secret, assignment.id, std::ranges::min(logins)).substr(0, 10);
    const std::string name = is_public && board.rules().is_anonymous ? "Entrant " + id.substr(0, 6)
                                                                     : shown_name(assignment, standing->record.work);
    Contestant& contestant =
        board.contestants.emplace_back(Contestant{id, name, logins, attempts_of(database, assignment, standing)});
    for (StoredSubmissions& attempts : contestant.attempts) {
      keep_to_contest(attempts, board.times, hidden_from);
      board.has_pending = board.has_pending || !std::ranges::all_of(attempts, [](const StoredSubmission& attempt) {
                            return attempt.score.has_value();
                          });
    }
  }
  // The roster's order would tell who the anonymous are.
  std::ranges::sort(board.contestants, {}, &Contestant::id);
  entrants.reserve(board.contestants.size());
  for (const Contestant& contestant : board.contestants)
    entrants.push_back(entrant_for(contestant, board.times, board.is_icpc()));
  std::vector<PointsPolicy> policies;
  policies.reserve(assignment.problems.size());
  for (const AssignedProblem& assigned : assignment.problems)
    policies.push_back({assigned.points, assignment.online.counts});
  board.rows = rank_entrants(entrants, policies, board.rules());
  return board;
}

}  // namespace judge
