#include "web/scoreboards.h"

namespace judge {

std::string ShownScoreboard::text(const std::string& key, const std::function<std::string()>& make) {
  const std::scoped_lock lock(mutex_);
  if (!texts_.contains(key)) texts_[key] = make();
  return texts_.at(key);
}

std::shared_ptr<ShownScoreboard> Scoreboards::recent(Database& database,
                                                     const std::shared_ptr<AssignmentVersion>& version,
                                                     Scoreboard::Audience audience, const std::string& secret) {
  const ContestTimes times = ContestTimes::of(database, version->assignment, Moment::now());
  std::unique_lock lock(mutex_);
  Kept& kept = kept_[{version->list.id, audience}];
  const auto is_within = [&](std::chrono::seconds age) {
    return kept.shown && kept.shown->board.version == version && kept.shown->board.times.thaw == times.thaw &&
           std::chrono::abs(times.now - kept.shown->board.times.now) <= age;
  };
  if (is_within(0s)) return kept.shown;
  std::unique_lock making(kept.making, std::try_to_lock);
  if (!making && is_within(5s)) return kept.shown;  // Another request is making the next.
  if (!making) {
    lock.unlock();
    making.lock();
    lock.lock();
    if (is_within(1s)) return kept.shown;
  }
  lock.unlock();
  const auto made = std::make_shared<ShownScoreboard>(kept.maker.make(database, version, audience, secret));
  lock.lock();
  return kept.shown = made;
}

}  // namespace judge
