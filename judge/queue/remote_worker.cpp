#include "queue/remote_worker.h"

#include <thread>

#include "base/log.h"
#include "course/hosted/keys.h"
#include "course/invitations.h"
#include "course/store/judgings.h"
#include "course/stored_book.h"
#include "queue/broker.h"
#include "queue/repeated_faults.h"

namespace judge {
namespace {

constexpr std::size_t most_ready_problems = 50;
constexpr int beats_between_calibrations = 120;

EngineOptions for_worker(EngineOptions options) {
  if (options.isolation == Isolation::none)
    throw InputError(nowhere, "with no sandbox, a submitted program could read the secret tests",
                     "leave out --isolation none");
  ++options.jobs;  // To make a problem ready.
  return options;
}

std::string checked_worker_token(const std::string& token) {
  if (token.empty() || !std::ranges::all_of(token, is_name_char))
    throw InputError(nowhere, "JUDGE_TOKEN holds no token", "make one with `judge invite --worker NAME`");
  return token;
}

}  // namespace

RemoteWorker::RemoteWorker(const std::string& server_url, const std::string& token, std::string nats_url,
                           const EngineOptions& options)
    : server_url_(checked_url(server_url)),
      token_(checked_worker_token(token)),
      nats_url_(std::move(nats_url)),
      slots_(options.jobs),
      engine_(for_worker(options)),
      state_{random_token().substr(0, 16), build_digest(engine_), calibrate(), compiler_versions(engine_)} {
  for (const fs::path& shown : system_folders()) {
    if (is_within(fs::weakly_canonical(engine_.cache.folder()), shown))
      throw InputError(engine_.cache.folder(), {"submitted programs can read all that is in {}", shown.string()},
                       "set JUDGE_CACHE_DIR to a folder elsewhere");
  }
}

std::string RemoteWorker::greeting() const {
  const std::scoped_lock lock(mutex_);
  Strings languages;
  for (const auto& [id, version] : state_.languages) languages.push_back(id);
  return fmt::format("Judging {} at a time, in {}, for {}\n", slots_, join(languages, " "), server_url_);
}

HttpResponse RemoteWorker::call(const std::string& path, std::vector<NamedFile> posted) const {
  HttpCall request{server_url_ + "/api/worker/" + path, {"Authorization: Bearer " + token_}, std::move(posted)};
  if (path == "beat") request.longest = longest_worker_silence / 2;
  return http_call(request);
}

// If it fails, the job is dropped, and the server offers it again.
std::string RemoteWorker::fetch(const std::string& path) const {
  try {
    HttpResponse response = call(path);
    if (response.status == Status::ok) return std::move(response.body);
    if (response.status != Status::not_found)
      throw Fault("the server answered {} for a job's files", static_cast<int>(response.status));
  } catch (const Fault& fault) {
    log_warning(fault.what());
  }
  throw Cancelled();
}

void RemoteWorker::beat() {
  const std::scoped_lock beating(beating_);
  std::unique_lock lock(mutex_);
  Beat sent = state_;
  for (const auto& [id, stop] : running_) sent.running.push_back(id);
  lock.unlock();
  if (is_leaving_) {
    sent.slots = 0;
    sent.running.clear();
  }
  const HttpResponse response = call("beat", {{"beat", sent.text()}});
  const Json reply = Json::parse(response.body, nullptr, false);
  if (response.status != Status::ok || !reply.contains("jobs")) {
    const bool is_refusal =
        reply.contains("error") && (response.status == Status::unauthorized || response.status == Status::conflict);
    if (is_refusal) throw InputError(nowhere, reply.at("error").get<std::string>());
    throw Fault("{} answered with status {}", server_url_, static_cast<int>(response.status));
  }
  const Strings lent = reply.at("jobs");
  lock.lock();
  stream_ = reply.at("stream");
  for (const std::string& id : sent.running) {
    if (!has(lent, id) && running_.contains(id)) running_.at(id).request_stop();
  }
}

void RemoteWorker::run() {
  std::thread([this] { read_mailbox(); }).detach();
  std::string last_fault;
  for (std::int64_t count = 1;; ++count, std::this_thread::sleep_for(between_beats)) {
    try {
      beat();
      last_fault.clear();
    } catch (const Fault& fault) {
      warn_if_new(last_fault, fault.what());
    }
    if (count % beats_between_calibrations != 0) continue;
    const Duration again = calibrate();
    const std::scoped_lock lock(mutex_);
    state_.calibration = std::min(state_.calibration, again);
  }
}

void RemoteWorker::leave() {
  is_leaving_ = true;
  try {
    beat();
  } catch (const Error& error) {
    log_detail(error.what());  // The server notices its silence.
  }
}

void RemoteWorker::read_mailbox() {
  for (std::string last_fault;; std::this_thread::sleep_for(between_beats)) {
    std::unique_lock lock(mutex_);
    state_.slots = 0;
    const std::string stream = stream_;
    const std::string mailbox = state_.instance;
    lock.unlock();
    if (stream.empty()) continue;
    try {
      Broker broker(nats_url_, stream);
      broker.open_mailbox(mailbox);
      last_fault.clear();
      for (lock.lock(), state_.slots = slots_; stream_ == stream;) {
        lock.unlock();
        const std::optional<std::string> id = broker.receive();
        lock.lock();
        if (!id || running_.contains(*id) || !std::ranges::all_of(*id, is_name_char)) continue;
        std::thread([this, id, stop = running_[*id].get_token()] { work_on(*id, stop); }).detach();
      }
    } catch (const Fault& fault) {
      warn_if_new(last_fault, fault.what());
    }
  }
}

void RemoteWorker::work_on(const std::string& id, const std::stop_token& stop) {
  try {
    const Result result = result_for(id, stop);
    const std::string path = fmt::format("jobs/{}/result", id);
    if (!is_leaving_ && call(path, {{"result", stored_json(result)}}).status == Status::too_large)
      static_cast<void>(
          call(path, {{"result", stored_json(judge_error(
                                     result.problem, "the result is too large for the server, or for its proxy"))}}));
  } catch (const std::exception& error) {
    log_detail(error.what());
  }
  const std::scoped_lock lock(mutex_);
  running_.erase(id);
}

Result RemoteWorker::result_for(const std::string& id, const std::stop_token& stop) {
  const Order order = Order::read(fetch("jobs/" + id));
  try {
    const std::shared_ptr<ReadyProblem> ready = problem_for(id, order);
    ServedProblems& served = *ready->served;
    const Source source = source_of(order.job, served, 0);
    PreparedProblem& prepared = served.grader.prepared(0);
    const std::string showing =
        own_solutions_showing(prepared, language_of(source, prepared.problem.submissions.languages));
    if (!order.showing.empty() && showing != order.showing)
      throw Fault(
          "the problem's own solution {} here, but {} on the server; install the same packages on both, and restart "
          "them",
          showing, order.showing);
    Result result = run_job(order.job, source, served, 0, stop);
    const auto wanted = order.versions.find(result.language);
    if (result.verdict != Verdict::JE &&
        (wanted == order.versions.end() || wanted->second != served.problems[0].version_for(result.language)))
      throw Fault("the worker's settings for {} differ from the server's; give both the same languages.yaml",
                  result.language);
    return result;
  } catch (const std::runtime_error& error) {
    return judge_error(order.name, error.what());
  }
}

void RemoteWorker::fetch_package(const std::string& id, const fs::path& folder) {
  const Json files = Json::parse(fetch(fmt::format("jobs/{}/package", id)));
  for (std::size_t i = 0; i < files.size(); ++i) {
    const Digest digest = files[i].at("digest");
    const fs::path path = full_path(folder / files[i].at("name").get<std::string>());
    if (!is_within(path, folder)) throw Fault("a file of the package lies outside it");
    std::optional<std::string> content = engine_.cache.get("packages", digest);
    if (!content) {
      content = fetch(fmt::format("jobs/{}/package/{}", id, i));
      if (digest_of(*content) != digest)
        throw Fault("{} was damaged on its way from the server", path.filename().string());
      engine_.cache.put("packages", digest, *content);
    }
    write_file(path, *content);
    if (files[i].at("is_runnable")) fs::permissions(path, fs::perms::owner_exec, fs::perm_options::add);
  }
}

std::shared_ptr<RemoteWorker::ReadyProblem> RemoteWorker::problem_for(const std::string& id, const Order& order) {
  const Digest key = key_for(order.package, order.rules, order.time_limit);
  const std::shared_ptr<std::mutex> own = preparing_.of(key);
  const std::scoped_lock preparing(*own);
  std::unique_lock lock(mutex_);
  ready_.remove_if([&](const auto& entry) { return entry.first == key && entry.second->served->is_damaged(); });
  if (const auto known = std::ranges::find_if(ready_, [&](const auto& entry) { return entry.first == key; });
      known != ready_.end()) {
    ready_.splice(ready_.begin(), ready_, known);
    return known->second;
  }
  lock.unlock();

  auto ready = std::make_shared<ReadyProblem>();
  fetch_package(id, ready->folder / "package");
  save_keys(ready->folder / "rules.yaml", Json::parse(order.rules));
  Assignment assignment = Assignment::load(ready->folder / "rules.yaml");
  const std::map<std::string, Duration> limits{{assignment.problems[0].problem.id, order.time_limit}};
  ready->served.emplace(engine_, std::move(assignment), std::vector<std::shared_ptr<const Package>>{}, Reuse{}, nullptr,
                        limits);
  if (const std::string& fault = ready->served->problems[0].fault; !fault.empty()) throw Fault(fault);
  lock.lock();
  ready_.emplace_front(key, ready);
  if (ready_.size() > most_ready_problems) ready_.pop_back();
  return ready;
}

}  // namespace judge
