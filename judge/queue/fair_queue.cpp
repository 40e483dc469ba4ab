#include "queue/fair_queue.h"

namespace judge {
namespace {

constexpr std::chrono::seconds longest_retry_delay = 10min;
constexpr std::chrono::seconds shortest_turn = 1s;
constexpr std::chrono::seconds longest_usual_verdict = 4s;
constexpr std::size_t usual_verdicts_kept = 15;
constexpr std::size_t crowd = 12;  // Of people who have no verdict yet.

using Durations = std::deque<FairQueue::Clock::duration>;

void keep_recent(Durations& recent, FairQueue::Clock::duration latest) {
  recent.push_back(latest);
  if (recent.size() > usual_verdicts_kept) recent.pop_front();
}

FairQueue::Clock::duration median_of(Durations all) {
  std::ranges::sort(all);
  return all.empty() ? 0s : all[all.size() / 2];
}

}  // namespace

void FairQueue::line_up(const QueuedJob& job, bool goes_first) {
  Turns& turns = turns_in(job.lane);
  std::deque<SubmissionId>& own = turns.waiting[job.person];
  if (own.empty() && !turns.running.contains(job.person)) turns.order.push_back(job.person);
  own.insert(goes_first ? own.begin() : own.end(), job.id);
}

void FairQueue::add(const QueuedJob& job) {
  const std::scoped_lock lock(mutex_);
  if (histories_.emplace(job.id, History{}).second) line_up(job, job.lane == Lane::regrade);
  changed_.notify_one();
}

FairQueue::Clock::duration FairQueue::turn_in_a_crowd() const {
  return std::max<Clock::duration>(longest_usual_verdict, 2 * median_turn_);
}

// In a crowd, less than a turn counts as none, so that people just take turns.
FairQueue::Clock::duration FairQueue::spent_on(const Turns& turns, SubmissionId id) const {
  const Clock::duration spent = histories_.at(id).spent;
  return turns.people() > crowd && spent < turn_in_a_crowd() ? Clock::duration() : spent;
}

FairQueue::Clock::duration FairQueue::spent_on_next(const Turns& turns, PersonId person) const {
  return spent_on(turns, turns.waiting.at(person).front());
}

std::optional<Lease> FairQueue::start_next() {
  while (!retries_.empty() && retries_.begin()->first <= Clock::now())
    line_up(retries_.extract(retries_.begin()).mapped(), false);
  const bool may_explain =
      turns_in(Lane::explanation).running.size() + turns_in(Lane::regrade_explanation).running.size() <
      most_explaining_;
  for (const Lane lane : {Lane::verdict, Lane::explanation, Lane::regrade, Lane::regrade_explanation}) {
    Turns& turns = turns_in(lane);
    if (turns.order.empty() || (!may_explain && (lane == Lane::explanation || lane == Lane::regrade_explanation)))
      continue;
    const auto next =
        std::ranges::min_element(turns.order, {}, [&](PersonId other) { return spent_on_next(turns, other); });
    const PersonId person = *next;
    turns.order.erase(next);
    std::deque<SubmissionId>& own = turns.waiting.at(person);
    const Running& started = turns.running[person] = {own.front()};
    own.pop_front();
    if (own.empty()) turns.waiting.erase(person);
    return Lease{{started.id, person, lane}, started.lease.get_token()};
  }
  return std::nullopt;
}

std::optional<Lease> FairQueue::take() {
  for (std::unique_lock lock(mutex_); !is_closed_;) {
    if (std::optional<Lease> job = start_next()) return job;
    const Clock::time_point until = retries_.empty() ? Clock::now() + 1h : retries_.begin()->first;
    ++idle_workers_;
    changed_.wait_until(lock, until);
    --idle_workers_;
  }
  return std::nullopt;
}

void FairQueue::end(const QueuedJob& job, Ending ending, Clock::time_point now) {
  const std::scoped_lock lock(mutex_);
  Turns& turns = turns_in(job.lane);
  const Clock::duration turn = now - turns.running.extract(job.person).mapped().since;
  Clock::duration& spent = histories_.at(job.id).spent;
  spent = ending == Ending::failed ? Clock::duration() : spent + turn;
  if (ending == Ending::done && job.lane == Lane::verdict && spent <= longest_usual_verdict) keep_recent(usual_, spent);
  if (ending != Ending::failed && job.lane == Lane::verdict) {
    keep_recent(last_turns_, turn);
    median_turn_ = median_of(last_turns_);
  }
  if (turns.waiting.contains(job.person)) turns.order.push_back(job.person);
  if (ending == Ending::done) histories_.erase(job.id);
  if (ending == Ending::interrupted) line_up(job, true);
  if (ending == Ending::failed)
    retries_.emplace(
        Clock::now() + std::min(2s * (1 << std::min(histories_.at(job.id).failures++, 10)), longest_retry_delay), job);
  changed_.notify_all();
}

void FairQueue::retry_now() {
  const std::scoped_lock lock(mutex_);
  for (const auto& [time, job] : std::exchange(retries_, {})) line_up(job, false);
  changed_.notify_all();
}

void FairQueue::close() {
  const std::scoped_lock lock(mutex_);
  is_closed_ = true;
  changed_.notify_all();
}

// A step that is stopped is lost, so most jobs should end within their first turn. In a crowd that matters more than
// any one wait, so there the turn grows until it is enough for most.
FairQueue::Clock::duration FairQueue::first_turn() const {
  if (lanes_.front().people() > crowd) return turn_in_a_crowd();
  return std::max<Clock::duration>(shortest_turn, median_of(usual_) * 3 / 2);
}

// Two slow jobs take turns that double, so each gets through its longest step in the end. Of those that should give
// way, it is the one that loses least by it.
FairQueue::Running* FairQueue::giving_way_to(Clock::duration spent, Clock::time_point now) {
  const Clock::duration allowed = 2 * spent + first_turn();
  Running* chosen = nullptr;
  for (std::size_t lane = 0; lane < lanes_.size(); ++lane) {
    for (auto& [person, running] : lanes_.at(lane).running) {
      const Clock::duration had = spent_on(lanes_.front(), running.id) + (now - running.since);
      const bool is_overdue =
          static_cast<Lane>(lane) != Lane::verdict ? now - running.since > shortest_turn : had > allowed;
      if (is_overdue && !running.lease.stop_requested() && (chosen == nullptr || running.since > chosen->since))
        chosen = &running;
    }
  }
  return chosen;
}

void FairQueue::end_overdue_leases(Clock::time_point now) {
  const std::scoped_lock lock(mutex_);
  std::size_t coming_free = idle_workers_;
  std::size_t workers = idle_workers_;
  for (const Turns& turns : lanes_) {
    workers += turns.running.size();
    for (const auto& [person, running] : turns.running) coming_free += running.lease.stop_requested() ? 1 : 0;
  }
  std::vector<Clock::duration> waiting;
  for (const PersonId person : lanes_.front().order) waiting.push_back(spent_on_next(lanes_.front(), person));
  std::ranges::sort(waiting);
  for (std::size_t i = coming_free; i < std::min(waiting.size(), workers); ++i) {
    if (Running* running = giving_way_to(waiting[i], now)) running->lease.request_stop();
  }
}

std::optional<std::size_t> FairQueue::ahead_of(SubmissionId id, PersonId person) const {
  const std::scoped_lock lock(mutex_);
  const Turns& turns = lanes_.front();
  const auto own = turns.waiting.find(person);
  if (own == turns.waiting.end() || !has(own->second, id)) return std::nullopt;
  const auto round = static_cast<std::size_t>(std::ranges::find(own->second, id) - own->second.begin());
  std::size_t ahead = 0;
  for (const auto& [other, ids] : turns.waiting) ahead += std::min(ids.size(), round);
  for (auto other = turns.order.begin(); other != turns.order.end() && *other != person; ++other)
    ahead += turns.waiting.at(*other).size() > round ? 1 : 0;
  return ahead;
}

FairQueue::Overview FairQueue::overview(std::size_t most) const {
  const std::scoped_lock lock(mutex_);
  Overview made{.size = histories_.size()};
  for (std::size_t i = 0; i < lanes_.size(); ++i) {
    const Turns& turns = lanes_.at(i);
    for (const auto& [person, running] : turns.running)
      made.running.push_back({running.id, person, static_cast<Lane>(i)});
    for (const PersonId person : turns.order) {
      if (made.next.size() < most)
        made.next.push_back({turns.waiting.at(person).front(), person, static_cast<Lane>(i)});
    }
  }
  for (const auto& [time, job] : retries_) {
    if (made.failed.size() < most) made.failed.push_back(job);
  }
  return made;
}

}  // namespace judge
