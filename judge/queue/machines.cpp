#include "queue/machines.h"

#include <thread>

#include "base/log.h"
#include "course/stored_book.h"
#include "gradebook/missing_package.h"
#include "queue/repeated_faults.h"

namespace judge {
namespace {

constexpr int most_deaths = 3;
constexpr int most_sendings = 15;
constexpr std::size_t most_places_tried = 3;
constexpr double slowest_trusted = 1.25;  // Of the server's time on the calibration.
constexpr std::chrono::milliseconds between_looks = 100ms;
constexpr std::chrono::seconds between_sendings = 2s;
constexpr std::chrono::seconds dead_worker_shown = 10min;

bool has_timeout(const Result& result) {
  return result.verdict == Verdict::TLE || std::ranges::count(result.tests, Verdict::TLE, &TestResult::verdict) > 0;
}

}  // namespace

Machines::Machines(Engine& engine, unsigned own_slots, std::string nats_url, std::string stream_name)
    : stream(std::move(stream_name)),
      nats_url_(std::move(nats_url)),
      own_(std::make_shared<Place>(
          Place{"", {.build = build_digest(engine), .calibration = calibrate(), .slots = own_slots}})),
      places_{{"", own_}} {
  // Some compilers take seconds to say their version, and the first pages should not wait for that.
  std::thread([this, &engine] {
    send("nobody", "");  // Only to connect, so that a fault of the broker shows at once.
    std::map<std::string, std::string> versions;
    try {
      versions = compiler_versions(engine);
    } catch (const Error& error) {
      log_warning(error.what());
    }
    const std::scoped_lock lock(mutex_);
    own_->beat.languages = std::move(versions);
    knows_own_compilers_ = true;
  }).detach();
}

bool Machines::is_alive(const Place& place) const {
  return &place == own_.get() || Clock::now() - place.heard < longest_worker_silence;
}

bool Machines::is_slow(const Place& place) const {
  return place.beat.calibration > scaled(own_->beat.calibration, slowest_trusted);
}

// Another version may refuse what the server's takes. Any will do for a language that the server lacks.
bool Machines::has_servers_compiler(const Place& place, const std::string& language) const {
  const auto its = place.beat.languages.find(language);
  const auto ours = own_->beat.languages.find(language);
  return its != place.beat.languages.end() && (ours == own_->beat.languages.end() || ours->second == its->second);
}

unsigned Machines::live_slots() const {
  unsigned sum = 0;
  for (const auto& [instance, place] : places_) sum += is_alive(*place) ? place->beat.slots : 0;
  return sum;
}

unsigned Machines::slots() const {
  const std::scoped_lock lock(mutex_);
  return live_slots();
}

std::string Machines::broker_fault() const {
  const std::scoped_lock lock(mutex_);
  return broker_fault_;
}

void Machines::forgive() {
  const std::scoped_lock lock(mutex_);
  deaths_.clear();
}

// The least loaded of those that can take it. Null if none can. Suspects are kept apart, so that the job that kills
// workers does not have its neighbours blamed three times too.
std::shared_ptr<Machines::Place> Machines::wait_for_place(std::unique_lock<std::mutex>& lock, const Wanted& wanted,
                                                          const Search& search) {
  const auto can_take = [&](const Place& place) {
    if (search.stays_here && &place != own_.get()) return false;
    const bool has_language =
        &place == own_.get() || wanted.language.empty() || has_servers_compiler(place, wanted.language);
    return is_alive(place) && place.beat.slots > 0 && has_language && !search.tried.contains(&place) &&
           !(search.needs_speed && is_slow(place));
  };
  for (;; freed_.wait_for(lock, between_looks)) {
    if (wanted.stop.stop_requested() || live_slots() == 0) throw Cancelled();
    if (!knows_own_compilers_) continue;
    bool can_any = false;
    std::shared_ptr<Place> best;
    for (const auto& [instance, place] : places_) {
      if (!can_take(*place)) continue;
      can_any = true;
      const bool is_free = place->busy < place->beat.slots && !(search.is_suspect && place->has_suspect);
      if (is_free && (!best || place->busy * best->beat.slots < best->busy * place->beat.slots)) best = place;
    }
    if (best || !can_any) return best;
  }
}

bool Machines::send(const std::string& mailbox, const std::string& id) {
  const std::scoped_lock sending(sending_);
  if (!broker_ && Clock::now() < connect_after_) return false;
  std::string fault;
  try {
    if (!broker_) broker_.emplace(nats_url_, stream);
    broker_->send(mailbox, id);
  } catch (const Fault& error) {
    fault = error.what();
    connect_after_ = Clock::now() + (broker_ ? 0s : 1s);
    broker_.reset();
  }
  const std::scoped_lock lock(mutex_);
  warn_if_new(broker_fault_, fault);
  return fault.empty();
}

// Nothing if the worker has died or left, or cannot be reached.
std::optional<Result> Machines::lend(std::unique_lock<std::mutex>& lock, const std::shared_ptr<Place>& place,
                                     const Wanted& wanted) {
  const std::string id = random_token();
  const std::string mailbox = place->beat.instance;
  Loan loan{wanted, place};
  loans_[id] = &loan;
  // A job is given up only once the worker has been heard again, or else one that kills workers would never be blamed.
  auto stopped_at = Clock::time_point::max();
  int sendings = 0;
  for (Clock::time_point send_at; !loan.result && place->heard < stopped_at && is_alive(*place);) {
    if (wanted.stop.stop_requested()) stopped_at = std::min(stopped_at, Clock::now());
    const bool is_taken = has(place->beat.running, id);
    if (!is_taken && place->beat.slots == 0) break;
    if (is_taken || Clock::now() < send_at) {
      loan.answered.wait_for(lock, between_looks);
      continue;
    }
    if (++sendings > most_sendings) {
      loan.result =
          judge_error(wanted.problem, "the worker cannot fetch the job, or cannot post its result; look at its log");
      break;
    }
    lock.unlock();
    const bool is_sent = send(mailbox, id);
    if (!is_sent) std::this_thread::sleep_for(between_looks);
    lock.lock();
    if (!is_sent) break;
    send_at = Clock::now() + between_sendings;
  }
  loans_.erase(id);
  if (!loan.result && !is_alive(*place)) ++deaths_[wanted.submission];
  return std::move(loan.result);
}

std::optional<Result> Machines::run_at(std::unique_lock<std::mutex>& lock, const std::shared_ptr<Place>& place,
                                       const Wanted& wanted, bool is_suspect) {
  ++place->busy;
  place->has_suspect = place->has_suspect || is_suspect;
  std::optional<Result> result;
  std::exception_ptr thrown;
  if (place == own_) {
    lock.unlock();
    try {
      result = wanted.run_here();
    } catch (...) {
      thrown = std::current_exception();
    }
    lock.lock();
  } else {
    result = lend(lock, place, wanted);
  }
  --place->busy;
  place->has_suspect = place->has_suspect && !is_suspect;
  freed_.notify_all();
  if (thrown) std::rethrow_exception(thrown);
  return result;
}

MachineResult Machines::run(const Wanted& wanted, const Source& source) {
  std::unique_lock lock(mutex_);
  MachineResult last{
      judge_error(wanted.problem,
                  fmt::format("no worker has the language {}, in the version that the server has; install it on one",
                              wanted.language))};
  for (Search search; search.tried.size() < most_places_tried;) {
    search.is_suspect = deaths_.contains(wanted.submission);
    if (search.is_suspect && deaths_.at(wanted.submission) >= most_deaths)
      return {judge_error(
          wanted.problem,
          "three workers fell silent while they judged it; look at their logs, and then have it judged again")};
    const std::shared_ptr<Place> place = wait_for_place(lock, wanted, search);
    if (!place) break;
    std::optional<Result> result = run_at(lock, place, wanted, search.is_suspect);
    // If only the broker is out of reach, the server does the job itself, if it may.
    if (!result && !broker_fault_.empty()) search.stays_here = own_->beat.slots > 0;
    if (!result) continue;
    search.tried.insert(place.get());
    last = {std::move(*result), place->name};
    if (!wanted.has_verdict && last.result.verdict != Verdict::JE && has_timeout(last.result) && is_slow(*place)) {
      search.needs_speed = true;
      last.result =
          judge_error(wanted.problem, "it timed out on a worker that is slower than the server; start a faster one");
    }
    if (last.result.verdict == Verdict::JE) continue;
    deaths_.erase(wanted.submission);
    if (wanted.has_verdict || last.result.earned >= 1 || missing_package(last.result, source.files).empty()) break;
  }
  return last;
}

Strings Machines::hear(const std::string& name, const Beat& beat) {
  const std::scoped_lock lock(mutex_);
  if (beat.build != own_->beat.build)
    throw InputError(nowhere, "this worker's judge is not the same file as the server's",
                     "install the same package on both");
  std::erase_if(places_, [&](const auto& entry) {
    return entry.second != own_ && Clock::now() - entry.second->heard > dead_worker_shown;
  });
  const auto known = places_.find(beat.instance);
  if (beat.instance.empty() || !std::ranges::all_of(beat.instance, is_name_char) ||
      (known != places_.end() && known->second->name != name))
    throw InputError(nowhere, "the worker's instance is not its own");
  std::shared_ptr<Place>& place = places_[beat.instance];
  if (!place) place = std::make_shared<Place>(Place{name});
  place->beat = beat;
  place->heard = Clock::now();
  Strings ids;
  for (const auto& [id, loan] : loans_) {
    if (loan->place == place) ids.push_back(id);
  }
  return ids;
}

std::optional<Machines::Wanted> Machines::lent_to(const std::string& name, const std::string& id) {
  const std::scoped_lock lock(mutex_);
  const auto loan = loans_.find(id);
  return loan == loans_.end() || loan->second->place->name != name ? std::nullopt : std::optional(loan->second->wanted);
}

bool Machines::accept(const std::string& name, const std::string& id, Result result) {
  const std::scoped_lock lock(mutex_);
  const auto loan = loans_.find(id);
  if (loan == loans_.end() || loan->second->place->name != name || loan->second->result) return false;
  loan->second->result = std::move(result);
  loan->second->answered.notify_one();
  return true;
}

std::vector<Machines::Seen> Machines::workers() const {
  const std::scoped_lock lock(mutex_);
  std::vector<Seen> all;
  for (const auto& [instance, place] : places_) {
    const Beat& beat = place->beat;
    if (place == own_ || (!is_alive(*place) && beat.slots == 0) || Clock::now() - place->heard > dead_worker_shown)
      continue;
    Seen& seen = all.emplace_back(
        Seen{place->name, is_alive(*place) ? beat.slots : 0, place->busy,
             to_seconds(own_->beat.calibration) / to_seconds(std::max(beat.calibration, Duration(1)))});
    if (!is_alive(*place)) seen.remarks.emplace_back("It has fallen silent.");
    if (beat.slots == 0) seen.remarks.emplace_back("It is stopping, or cannot reach NATS.");
    if (is_slow(*place)) seen.remarks.emplace_back("It is slow, so its timeouts are checked on another machine.");
    for (const auto& [language, version] : beat.languages) {
      if (has_servers_compiler(*place, language)) {
        seen.languages.push_back(language);
      } else {
        seen.remarks.push_back(fmt::format("Its {} is {}, and the server's is {}, so it gets no job in that language.",
                                           language, version, own_->beat.languages.at(language)));
      }
    }
  }
  std::ranges::sort(all, {}, &Seen::name);
  return all;
}

}  // namespace judge
