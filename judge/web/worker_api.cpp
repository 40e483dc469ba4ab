#include "web/worker_api.h"

#include "base/log.h"
#include "course/store/judgings.h"
#include "web/identity.h"

namespace judge {
namespace {

constexpr unsigned most_slots = 1024;

Machines& machines_for(const RequestContext& context) {
  Machines* machines = context.site.workers.machines();
  if (machines == nullptr) throw HttpError(Status::conflict, "this server takes no workers", "start it with --nats");
  return *machines;
}

Machines::Wanted lent_job(const RequestContext& context) {
  std::optional<Machines::Wanted> job = machines_for(context).lent_to(calling_worker(context), context.parts.at(0));
  if (!job) throw not_found("job");
  return std::move(*job);
}

template <typename Read>
auto posted_by_worker(const RequestContext& context, Read read) {
  try {
    return read(context.request.files.empty() ? "" : context.request.files.front().content);
  } catch (const Json::exception&) {
    throw HttpError(Status::conflict, "the worker's message cannot be read",
                    "install the same package on both machines");
  }
}

}  // namespace

HttpResponse post_beat(RequestContext& context) {
  Machines& machines = machines_for(context);
  Beat beat = posted_by_worker(context, Beat::read);
  beat.slots = std::min(beat.slots, most_slots);
  try {
    return json_response({{"stream", machines.stream}, {"jobs", machines.hear(calling_worker(context), beat)}});
  } catch (const InputError& error) {
    log_warning(fmt::format("the worker {} is refused: {}", calling_worker(context), error.what()));
    throw HttpError(Status::conflict, error.what());
  }
}

HttpResponse get_order(RequestContext& context) { return download("order", lent_job(context).order); }

HttpResponse get_package_list(RequestContext& context) {
  const std::shared_ptr<const Package> package = lent_job(context).package;
  Json files = Json::array();
  for (const fs::path& name : package->files) {
    const fs::path path = package->path.parent_path() / name;
    files.push_back({{"name", name.native()},
                     {"digest", context.site.course.engine.cache.file_digest(path)},
                     {"is_runnable", (fs::status(path).permissions() & fs::perms::owner_exec) != fs::perms::none}});
  }
  return json_response(files);
}

HttpResponse get_package_file(RequestContext& context) {
  const std::shared_ptr<const Package> package = lent_job(context).package;
  const std::size_t number = parse_number<std::size_t>(context.parts.at(1)).value_or(package->files.size());
  if (number >= package->files.size()) throw not_found("file");
  return download("file", read_file(package->path.parent_path() / package->files[number]));
}

HttpResponse post_job_result(RequestContext& context) {
  if (!machines_for(context).accept(calling_worker(context), context.parts.at(0), posted_by_worker(context, result_in)))
    throw not_found("job");
  return json_response({{"accepted", true}});
}

}  // namespace judge
