#include "sandbox/box.h"

#include <fcntl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.h"
#include "base/os/pool.h"
#include "base/text/strings.h"
#include "sandbox/filter.h"
#include "sandbox/inherited_limits.h"
#include "sandbox/refusal.h"

namespace judge {
namespace {

constexpr Bytes largest_output_in_memory = mebibytes(64);

Fd sealed(Fd file) {
  if (::fcntl(file.get(), F_ADD_SEALS, F_SEAL_SEAL | F_SEAL_SHRINK | F_SEAL_GROW | F_SEAL_WRITE) != 0) {
    throw_system_fault("seal a program's input");
  }
  file.rewind();
  return file;
}

// Mounts and Landlock rules take real paths; a path that goes through a link becomes a link in the private root.
void resolve_readable(const std::vector<fs::path>& paths, protocol::Setup& setup) {
  std::vector<std::pair<fs::path, fs::path>> real_and_given;
  for (const fs::path& path : paths) {
    std::error_code absent;
    if (fs::path real = fs::canonical(path, absent); !absent) real_and_given.emplace_back(std::move(real), path);
  }
  std::ranges::sort(real_and_given);
  const auto shown = [&](const fs::path& path) {
    return std::ranges::any_of(setup.readable, [&](const std::string& folder) { return is_within(path, folder); });
  };
  for (const auto& [real, given] : real_and_given) {
    if (!shown(real)) setup.readable.push_back(real);
  }
  for (const auto& [real, given] : real_and_given) {
    if (!shown(given)) append(setup.links, {given.string(), real.string()});
  }
}

}  // namespace

Fd sealed_input(const Fd& file) {
  Fd copy = Fd::in_memory();
  copy.append_file(file);
  return sealed(std::move(copy));
}

Fd sealed_input(std::string_view text) { return sealed(Fd::in_memory(text)); }

Fd output_file(Bytes limit) {
  if (limit <= largest_output_in_memory) return Fd::in_memory();
  Fd file = unnamed_file();
  ::fchmod(file.get(), 0666);  // So that another user can open it as /dev/stdout.
  // Reserved now: a write that failed on a full disk would be taken for the program's fault.
  if (::fallocate(file.get(), FALLOC_FL_KEEP_SIZE, 0, limit.count) != 0 && (errno == ENOSPC || errno == EDQUOT)) {
    throw_system_fault("make room for a program's output in", temp_root().native());
  }
  return file;
}

std::pair<Fd, Fd> program_pipe() {
  auto ends = Fd::pipe();
  ::fchmod(ends.first.get(), 0666);
  return ends;
}

Box::Box(Sandbox& sandbox, View view) : sandbox_(sandbox), author_(view.author), data_(std::move(view.data)) {
  const Isolation isolation = sandbox.isolation();
  const Bytes largest = largest_request(view.memory);
  setup_.isolation = isolation;
  setup_.user = Sandbox::user_for(view.author);
  setup_.forks = view.forks;
  setup_.processes = view.processes;
  setup_.has_data = !data_.empty();
  Forking forking = view.forks ? Forking::freely : Forking::never;
  if (view.processes > 1) forking = view.forks ? Forking::counted_tool : Forking::counted;
  setup_.filter = sandbox.filters_.get(fmt::format("{} {} {} {}", name_of(isolation), static_cast<int>(forking),
                                                   largest.count, static_cast<int>(view.console)),
                                       [&] { return program_filter(isolation, forking, largest, view.console); });
  setup_.forbidden_calls = forbidden_calls();
  resolve_readable(view.readable, setup_);
  if (!view.alias.first.empty()) append(setup_.links, {view.alias.first.string(), view.alias.second.string()});
  for (const fs::path& folder : view.writable) {
    Sandbox::hand_over(folder, author_);
    setup_.writable.push_back(folder);
  }
}

void Box::open() {
  int ends[2];
  if (::socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0) throw_system_fault("make a socket");
  socket_ = Fd(ends[0]);
  Fd theirs(ends[1]);
  const fs::path& scratch = scratch_.emplace().path();
  for (const char* name : {protocol::working_folder, protocol::temp_folder}) make_folders(scratch / name);
  write_files(scratch / protocol::working_folder, data_);
  Sandbox::hand_over(scratch, author_);
  setup_.scratch = scratch;
  launcher_.emplace(Command{"/proc/self/fd/4"}, std::vector{-1, -1, -1, theirs.get(), sandbox_.launcher_.get()});
  theirs.close();
  if (!protocol::send(socket_.get(), setup_)) throw_system_fault("reach the sandbox's launcher");
  reply();
}

void Box::close() {
  on_cancel_.reset();
  socket_.close();
  if (launcher_) launcher_->wait();
  launcher_.reset();
}

Outcome Box::run(const Job& job, bool alone) {
  const Sandbox::Turn turn(sandbox_, alone);
  start(job);
  return wait();
}

void Box::start(const Job& job) {
  if (!setup_.forks && job.input != nullptr) require_stack_for(job.limits.memory);
  require_room_for(job.limits, setup_.forks);
  if (!launcher_) open();
  const std::string folder = job.folder.empty() ? working_folder() : job.folder;
  Command environment = job.environment;
  append(environment, {"LANG=C.UTF-8", "HOME=" + folder, "TMPDIR=" + folder});
  // Of two settings, a shell takes the last and libc the first.
  if (std::ranges::none_of(environment, [](const std::string& setting) { return setting.starts_with("PATH="); }))
    environment.push_back(fmt::format("PATH={}", usual_path));

  const Fd null(job.input != nullptr && job.output != nullptr ? -1 : ::open("/dev/null", O_RDWR | O_CLOEXEC));
  std::vector<int> descriptors;
  for (const Fd* stream : {job.input, job.output}) descriptors.push_back((stream != nullptr ? stream : &null)->get());
  if (job.input_holder != nullptr) descriptors.push_back(job.input_holder->get());
  const protocol::Request request{
      protocol::Order::run, job.limits,      folder,          job.command,
      environment,          job.types_input, job.output_file, std::min(job.laps, most_laps)};
  if (!protocol::send(socket_.get(), request, descriptors)) {
    const int error = errno;
    close();
    throw_system_fault("reach the sandbox's launcher", {}, error);
  }
  if (!job.outlives_work) on_cancel_.emplace(Pool::stop_token(), [this] { stop(); });
}

Outcome Box::wait() {
  const bool can_be_cancelled = on_cancel_.has_value();
  const protocol::Reply ended = reply();
  on_cancel_.reset();
  if (can_be_cancelled) Pool::stop_if_cancelled();
  return with_refusals(ended);
}

void Box::stop() { order(protocol::Order::stop); }
void Box::close_input_when_idle() { order(protocol::Order::close_input_when_idle); }

// A launcher that has gone shows in the next `wait`.
void Box::order(protocol::Order order) { protocol::send(socket_.get(), protocol::Request{.order = order}); }

protocol::Reply Box::reply() {
  protocol::Reply reply;
  std::vector<int> none;
  const bool heard = protocol::receive(socket_.get(), reply, none);
  if (!heard || reply.spent || !reply.failed_step.empty()) close();
  if (!heard) throw Fault("the sandbox's launcher was killed");
  if (reply.failed_step.empty()) return reply;
  const bool noexec = reply.error == EACCES && contains(reply.failed_step, temp_root().native());
  throw Fault("cannot {}: {}{}", reply.failed_step, error_text(reply.error),
              noexec ? "; set TMPDIR to a folder from which programs may run" : "");
}

}  // namespace judge
