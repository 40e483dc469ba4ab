#include "judging/result_cache.h"

#include "base/os/shutdown.h"

namespace judge {
namespace {

constexpr CacheKind results_kind = "results";

// One line for each value: its key, a space and its JSON.
std::map<Digest, Json> parse_book(const std::optional<std::string>& text) {
  std::map<Digest, Json> values;
  for (const std::string_view line : text ? lines_of(*text) : std::vector<std::string_view>{}) {
    const std::size_t space = line.find(' ');
    values.emplace(line.substr(0, space), Json::parse(line.substr(space + 1)));
  }
  return values;
}

std::string book_text(const std::map<Digest, Json>& values) {
  std::string text;
  for (const auto& [key, value] : values) text.append(key).append(" ").append(dump(value)).append("\n");
  return text;
}

Digest kept_key(const Digest& subject, const Engine& engine) {
  return key_for(subject, engine.sandbox.isolation() == Isolation::none);
}

}  // namespace

ResultCache::ResultCache(Engine& engine, const Reuse& reuse, const Digest& subject,
                         const std::function<Digest()>& machine)
    : engine_(engine), reuse_(reuse), kept_key_(kept_key(subject, engine)) {
  try {
    cache_key_ = key_for(subject, engine.digest(), machine());
  } catch (const Fault&) {
    cache_key_.reset();  // A results folder can still answer, on a machine that lacks the compiler.
  }
}

bool ResultCache::exists() const {
  if (reuse_.fresh) return false;
  const auto holds = [&](const std::optional<Store>& store) {
    return store && fs::exists(store->path_of(results_kind, kept_key_));
  };
  return !inherited_.empty() || holds(reuse_.kept) || holds(reuse_.earlier) ||
         (cache_key_ && engine_.cache.has_file(results_kind, *cache_key_));
}

ResultCache::Book& ResultCache::kept() {
  if (std::exchange(kept_.is_loaded, true) || reuse_.fresh || !reuse_.kept) return kept_;
  kept_.values = parse_book(reuse_.kept->get(results_kind, kept_key_));
  if (reuse_.earlier) {
    for (auto& entry : parse_book(reuse_.earlier->get(results_kind, kept_key_)))
      kept_.changed |= kept_.values.insert(std::move(entry)).second;
  }
  return kept_;
}

ResultCache::Book& ResultCache::cached() {
  if (!std::exchange(cached_.is_loaded, true) && !reuse_.fresh && cache_key_)
    cached_.values = parse_book(engine_.cache.get(results_kind, *cache_key_));
  return cached_;
}

std::optional<Json> ResultCache::find(const Digest& key) {
  const std::scoped_lock lock(mutex_);
  if (const auto found = kept().values.find(key); found != kept_.values.end()) return found->second;
  const auto found = cached().values.find(key);
  if (found == cached_.values.end()) return std::nullopt;
  if (reuse_.kept) kept_.changed |= kept_.values.insert(*found).second;
  return found->second;
}

void ResultCache::inherit(const Digest& subject) {
  if (!reuse_.kept) return;
  const Digest key = kept_key(subject, engine_);
  if (reuse_.fresh) fs::remove(reuse_.kept->path_of(results_kind, key));
  inherited_ = parse_book(reuse_.kept->get(results_kind, key));
}

std::optional<Json> ResultCache::find_inherited(const std::function<Digest()>& key) {
  const auto found = inherited_.empty() ? inherited_.end() : inherited_.find(key());
  return found == inherited_.end() ? std::nullopt : std::optional<Json>(std::in_place, found->second);
}

void ResultCache::note(const Digest& key, const Json& value, bool repeatable) {
  const std::scoped_lock lock(mutex_);
  for (Book* book : {reuse_.kept ? &kept() : nullptr, repeatable ? &cached() : nullptr}) {
    if (book == nullptr) continue;
    book->values[key] = value;
    book->changed = true;
  }
}

void ResultCache::save() {
  stall_if_shutting_down();
  const std::scoped_lock lock(mutex_);
  if (kept_.changed && reuse_.kept) reuse_.kept->put(results_kind, kept_key_, book_text(kept_.values));
  if (cached_.changed && cache_key_) engine_.cache.put(results_kind, *cache_key_, book_text(cached_.values));
  kept_ = {};
  cached_ = {};
}

}  // namespace judge
