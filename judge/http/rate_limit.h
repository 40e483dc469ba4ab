#pragma once

#include <chrono>
#include <mutex>
#include <string>
#include <unordered_map>

namespace judge {

// Allows each caller a steady rate, and a burst beyond it. Any thread may use it.
class RateLimit {
 public:
  using Clock = std::chrono::steady_clock;

  RateLimit(int per_second, int burst)
      : cost_(Clock::duration(std::chrono::seconds(1)) / per_second), credit_(cost_ * burst) {}

  bool allows(const std::string& caller, Clock::time_point now = Clock::now()) {
    const std::scoped_lock lock(mutex_);
    if (now > swept_ + credit_) {
      std::erase_if(paid_until_, [&](const auto& entry) { return entry.second < now; });
      swept_ = now;
    }
    Clock::time_point& until = paid_until_[caller];
    if (until + cost_ > now + credit_) return false;
    until = std::max(until, now) + cost_;
    return true;
  }

 private:
  const Clock::duration cost_;
  const Clock::duration credit_;
  std::mutex mutex_;
  std::unordered_map<std::string, Clock::time_point> paid_until_;
  Clock::time_point swept_;
};

}  // namespace judge
