#pragma once

#include <functional>
#include <map>
#include <mutex>

#include "course/scoreboard.h"

namespace judge {

// A scoreboard, and the texts that have been made of it.
class ShownScoreboard {
 public:
  explicit ShownScoreboard(Scoreboard made) : board(std::move(made)) {}

  std::string text(const std::string& key, const std::function<std::string()>& make);

  const Scoreboard board;

 private:
  std::mutex mutex_;
  std::map<std::string, std::string> texts_;
};

// However many pages are open, each scoreboard is made at most once a second. Any thread may use it.
class Scoreboards {
 public:
  std::shared_ptr<ShownScoreboard> recent(Database& database, const std::shared_ptr<AssignmentVersion>& version,
                                          Scoreboard::Audience audience, const std::string& secret);

 private:
  struct Kept {
    std::mutex making;  // For the maker.
    ScoreboardMaker maker;
    std::shared_ptr<ShownScoreboard> shown;
  };

  std::mutex mutex_;  // For the map, and what is shown.
  std::map<std::pair<std::string, Scoreboard::Audience>, Kept> kept_;
};

}  // namespace judge
