#pragma once

#include "judging/engine.h"
#include "judging/request.h"
#include "judging/result_json.h"

namespace judge {

// What is remembered about one subject, such as a program on a problem: in the results folder if there is one, and in
// the cache. Any thread may use it.
class ResultCache {
 public:
  // `machine` digests what the cache must tell apart and a results folder must not, such as the compiler. If it
  // throws a Fault, the cache is left out.
  ResultCache(Engine& engine, const Reuse& reuse, const Digest& subject, const std::function<Digest()>& machine);

  [[nodiscard]] bool exists() const;

  // The remembered value, or else that of `make`, which is then remembered.
  template <typename Make>
  auto recall(const Digest& key, Make make) {
    if (const std::optional<Json> known = find(key)) return known->template get<decltype(make())>();
    auto value = make();
    note(key, value, true);
    return value;
  }

  std::optional<Json> find(const Digest& key);
  // A value that is not `repeatable` stays out of the cache.
  void note(const Digest& key, const Json& value, bool repeatable);
  void save();

  // Also looks in what a results folder of format 1 keeps for this subject; see format1.h. A fresh run removes that.
  void inherit(const Digest& subject);
  // `key` is called only if there is anything to look in.
  std::optional<Json> find_inherited(const std::function<Digest()>& key);

 private:
  struct Book {
    std::map<Digest, Json> values;
    bool is_loaded = false;
    bool changed = false;
  };
  // Each is read when it is first needed. The caller holds the mutex.
  Book& kept();
  Book& cached();

  Engine& engine_;
  const Reuse& reuse_;
  Digest kept_key_;
  std::optional<Digest> cache_key_;
  std::mutex mutex_;
  Book kept_;
  Book cached_;
  std::map<Digest, Json> inherited_;
};

}  // namespace judge
