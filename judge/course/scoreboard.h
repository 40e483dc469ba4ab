#pragma once

#include "course/assignment_version.h"
#include "points/ranking.h"

namespace judge {

// "A" for the first, and "AA" after "Z".
std::string letter_of(std::size_t problem);

// All from 1970, in UTC.
struct ContestTimes {
  static ContestTimes of(Database& database, const Assignment& assignment, Moment now);

  std::chrono::seconds now{};
  std::chrono::seconds start{};
  std::chrono::seconds end{};  // The first second that no longer counts.
  std::optional<std::chrono::seconds> freeze;
  std::optional<std::chrono::seconds> thaw;

  [[nodiscard]] bool is_frozen() const { return freeze && now >= *freeze && !thaw; }
};

// A student, or a team.
struct Contestant {
  std::string id;  // It tells nothing of who they are.
  std::string name;
  Strings logins;
  std::vector<StoredSubmissions> attempts;  // For each problem, the earliest first. Only those within the contest.
};

// A contest at one moment. The public's holds no result and no name that contestants may not know, so no page can give
// one away.
struct Scoreboard {
  enum class Audience { everybody, staff };

  std::shared_ptr<AssignmentVersion> version;
  ContestTimes times;
  bool has_pending = false;
  std::vector<Contestant> contestants;
  std::vector<RankedRow> rows;

  [[nodiscard]] const ScoreboardRules& rules() const { return *version->assignment.online.scoreboard; }
  [[nodiscard]] bool is_icpc() const { return rules().style == ScoreboardRules::Style::icpc; }
};

// Makes one contest's scoreboards, and reads again only the work of those whose standing has moved. For one thread.
class ScoreboardMaker {
 public:
  // `secret` keeps contestants from working out each other's ids.
  Scoreboard make(Database& database, const std::shared_ptr<AssignmentVersion>& version, Scoreboard::Audience audience,
                  const std::string& secret);

 private:
  const std::vector<StoredSubmissions>& attempts_of(Database& database, const Assignment& assignment,
                                                    const std::shared_ptr<const StudentStanding>& standing);

  struct Read {
    std::shared_ptr<const StudentStanding> standing;
    std::vector<StoredSubmissions> attempts;
  };
  std::map<std::string, Read> read_;  // By login.
};

}  // namespace judge
