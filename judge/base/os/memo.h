#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>

namespace judge {

// A value that is made on first use, by one thread, while the others wait. If making it throws, the next use tries
// again.
template <typename Value>
class Lazy {
 public:
  template <typename Make>
  Value& get(Make make) {
    const std::scoped_lock lock(mutex_);
    if (!value_) value_.reset(new Value(make()));  // NOLINT(modernize-make-unique): Value need not be movable.
    return *value_;
  }

 private:
  std::mutex mutex_;
  std::unique_ptr<Value> value_;
};

// One Lazy for each key.
template <typename Value>
class Memo {
 public:
  template <typename Make>
  Value& get(const std::string& key, Make make) {
    std::unique_lock lock(mutex_);
    Lazy<Value>& slot = slots_[key];
    lock.unlock();
    return slot.get(make);
  }

 private:
  std::mutex mutex_;
  std::map<std::string, Lazy<Value>> slots_;
};

// A lock for each key, which takes room only while it is in use.
class KeyedLocks {
 public:
  std::shared_ptr<std::mutex> of(const std::string& key) {
    const std::scoped_lock lock(mutex_);
    std::erase_if(locks_, [](const auto& entry) { return entry.second.use_count() == 1; });
    return locks_.try_emplace(key, std::make_shared<std::mutex>()).first->second;
  }

 private:
  std::mutex mutex_;
  std::map<std::string, std::shared_ptr<std::mutex>> locks_;
};

}  // namespace judge
