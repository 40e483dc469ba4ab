#include "queue/fair_queue.h"

namespace judge {
namespace {

constexpr std::chrono::seconds longest_retry_delay = 10min;

}  // namespace

void FairQueue::line_up(const QueuedJob& job, bool goes_first) {
  Turns& turns = turns_in(job.lane);
  std::deque<SubmissionId>& own = turns.waiting[job.person];
  if (own.empty() && !turns.running.contains(job.person)) turns.order.push_back(job.person);
  own.insert(goes_first ? own.begin() : own.end(), job.id);
}

void FairQueue::add(const QueuedJob& job) {
  const std::scoped_lock lock(mutex_);
  if (failures_.emplace(job.id, 0).second) line_up(job, job.lane == Lane::regrade);
  changed_.notify_one();
}

std::optional<QueuedJob> FairQueue::start_next() {
  while (!retries_.empty() && retries_.begin()->first <= Clock::now())
    line_up(retries_.extract(retries_.begin()).mapped(), false);
  const bool may_explain =
      turns_in(Lane::explanation).running.size() + turns_in(Lane::regrade_explanation).running.size() <
      most_explaining_;
  for (const Lane lane : {Lane::verdict, Lane::explanation, Lane::regrade, Lane::regrade_explanation}) {
    Turns& turns = turns_in(lane);
    if (turns.order.empty() || (!may_explain && (lane == Lane::explanation || lane == Lane::regrade_explanation)))
      continue;
    const PersonId person = turns.order.front();
    turns.order.pop_front();
    std::deque<SubmissionId>& own = turns.waiting.at(person);
    const SubmissionId id = turns.running[person] = own.front();
    own.pop_front();
    if (own.empty()) turns.waiting.erase(person);
    return QueuedJob{id, person, lane};
  }
  return std::nullopt;
}

std::optional<QueuedJob> FairQueue::take() {
  for (std::unique_lock lock(mutex_); !is_closed_;) {
    if (const std::optional<QueuedJob> job = start_next()) return job;
    const Clock::time_point until = retries_.empty() ? Clock::now() + 1h : retries_.begin()->first;
    changed_.wait_until(lock, until);
  }
  return std::nullopt;
}

void FairQueue::end(const QueuedJob& job, Ending ending) {
  const std::scoped_lock lock(mutex_);
  Turns& turns = turns_in(job.lane);
  turns.running.erase(job.person);
  if (turns.waiting.contains(job.person)) turns.order.push_back(job.person);
  if (ending == Ending::done) failures_.erase(job.id);
  if (ending == Ending::interrupted) line_up(job, true);
  if (ending == Ending::failed)
    retries_.emplace(Clock::now() + std::min(2s * (1 << std::min(failures_.at(job.id)++, 10)), longest_retry_delay),
                     job);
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

bool FairQueue::keeps_others_waiting(const QueuedJob& job) const {
  const std::scoped_lock lock(mutex_);
  const bool is_regrade = job.lane == Lane::regrade;
  return !lanes_.front().order.empty() ||
         (is_regrade && !lanes_.at(static_cast<std::size_t>(Lane::explanation)).order.empty());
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
  Overview made{.size = failures_.size()};
  for (std::size_t i = 0; i < lanes_.size(); ++i) {
    const Turns& turns = lanes_.at(i);
    for (const auto& [person, id] : turns.running) made.running.push_back({id, person, static_cast<Lane>(i)});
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
