#include "web/metrics.h"

#include "lti/outbox.h"

namespace judge {
namespace {

struct Gauge {
  const char* name;
  const char* meaning;
  std::int64_t value;
};

std::vector<Gauge> gauges_of(const RequestContext& context) {
  Database& database = context.database();
  const auto owed = [&](OwedScore::State state) {
    return database.number("SELECT count(*) FROM outbox WHERE state = ?", state);
  };
  const std::int64_t oldest =
      database.number("SELECT min(arrived) FROM submissions WHERE stage > 0 AND stage = ?", Stage::waiting);
  return {{"queue_jobs", "Submissions in the queue",
           static_cast<std::int64_t>(context.site.workers.queue().overview(0).size)},
          {"queue_oldest_seconds", "Seconds that the oldest has waited for its verdict",
           oldest == 0 ? 0 : context.now().utc.count() - oldest},
          {"judge_errors", "Submissions with a judge error",
           database.number("SELECT count(*) FROM submissions WHERE stage > 0 AND stage IN (?, ?)", Stage::failed,
                           Stage::regrade_failed)},
          {"outbox_waiting", "Grades that wait to go to a platform", owed(OwedScore::State::waiting)},
          {"outbox_refused", "Grades that a platform has refused", owed(OwedScore::State::refused)},
          {"slots", "Jobs that can run at once", context.site.workers.slots()}};
}

std::vector<Machines::Seen> workers_seen(const RequestContext& context) {
  const Machines* machines = context.site.workers.machines();
  return machines == nullptr ? std::vector<Machines::Seen>{} : machines->workers();
}

std::string gauge_head(const char* name, const char* meaning) {
  return fmt::format("# HELP judge_{0} {1}.\n# TYPE judge_{0} gauge\n", name, meaning);
}

}  // namespace

HttpResponse get_metrics(RequestContext& context) {
  std::string text;
  for (const Gauge& gauge : gauges_of(context))
    text += fmt::format("{}judge_{} {}\n", gauge_head(gauge.name, gauge.meaning), gauge.name, gauge.value);
  const auto add_for_workers = [&](const char* name, const char* meaning, unsigned Machines::Seen::*figure) {
    std::map<std::string, unsigned> sums;  // Several processes may share a token.
    for (const Machines::Seen& worker : workers_seen(context)) sums[worker.name] += worker.*figure;
    text += gauge_head(name, meaning);
    for (const auto& [worker, sum] : sums) text += fmt::format("judge_{}{{worker=\"{}\"}} {}\n", name, worker, sum);
  };
  add_for_workers("worker_slots", "Jobs that a worker can run at once", &Machines::Seen::slots);
  add_for_workers("worker_jobs", "Jobs that a worker is running", &Machines::Seen::busy);
  return {.type = "text/plain; version=0.0.4; charset=utf-8", .body = text};
}

Json operators_view(const RequestContext& context) {
  const Machines* machines = context.site.workers.machines();
  Json view{{"broker_fault", machines == nullptr ? "" : as_sentence(machines->broker_fault())}};
  for (const Gauge& gauge : gauges_of(context))
    view["gauges"].push_back({{"meaning", gauge.meaning}, {"value", std::to_string(gauge.value)}});
  for (const Machines::Seen& worker : workers_seen(context))
    view["workers"].push_back({{"name", worker.name},
                               {"load", fmt::format("{} of {} busy", worker.busy, worker.slots)},
                               {"speed", decimal(worker.speed, 2)},
                               {"languages", join(worker.languages, " ")},
                               {"remarks", worker.remarks}});
  return view;
}

}  // namespace judge
