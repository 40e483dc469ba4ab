#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <utility>

#include <sys/sendfile.h>
#include <optional>
#include "sandbox/launcher/call.h"
#include "sandbox/launcher/family.h"
#include "sandbox/launcher/groups.h"
#include "sandbox/launcher/launcher.h"
#include "sandbox/launcher/typist.h"

namespace judge::launcher {
namespace {

using Clock = std::chrono::steady_clock;

constexpr int most_wall_stretch = 20;  // A run that is kept from the cores for this many wall limits has starved.

// Keeps the start and the end of a stream.
class Excerpt {
 public:
  // Returns false once the pipe is empty.
  bool read_from(int pipe) {
    char buffer[16 * 1024];
    const ssize_t size = ::read(pipe, buffer, sizeof buffer);
    if (size <= 0) return false;
    text_.append(buffer, static_cast<std::size_t>(size));
    if (text_.size() > head + tail) {
      text_.erase(head, text_.size() - head - tail);
      cut_ = true;
    }
    return true;
  }
  std::string take() { return cut_ ? text_.insert(head, "\n[...]\n") : text_; }

 private:
  static constexpr std::size_t head = 16UL * 1024;
  static constexpr std::size_t tail = 4UL * 1024;
  std::string text_;
  bool cut_ = false;
};

Duration duration_of(timeval time) { return std::chrono::seconds(time.tv_sec) + Duration(time.tv_usec); }

class Watcher {
 public:
  Watcher(const Context& context, protocol::Request& request, const std::vector<int>& descriptors)
      : context_(context),
        limits_(request.limits),
        laps_(static_cast<std::size_t>(request.laps)),
        output_(descriptors.at(1)),
        holder_(descriptors.size() > 2 ? descriptors[2] : -1),
        supervisor_(context.setup, context.scratch, limits_.memory) {
    int errors[2];
    require(::pipe2(errors, O_CLOEXEC) == 0 && ::fcntl(errors[0], F_SETFL, O_NONBLOCK) == 0, "make a pipe");
    errors_ = errors[0];
    if (request.types_input) typist_.emplace(descriptors[0], output_);
    if (!request.output_file.empty()) output_file_ = request.folder + "/" + request.output_file;
    static const int null = ::open("/dev/null", O_WRONLY | O_CLOEXEC);
    const Streams streams{typist_ ? typist_->reading_end() : descriptors[0], output_file_.empty() ? output_ : null,
                          errors[1]};
    const Started started = start_program(context.setup, context.landlock, request, streams);
    pid_ = started.pid;
    listener_ = started.listener;
    if (context.setup.processes > 1 && listener_ >= 0) family_.emplace(pid_, context.setup.processes);
    if (family_ && context.setup.forks) groups_.emplace(pid_);
    ::close(errors[1]);
    ::close(descriptors[0]);
    // A pipe's reader must see the end when the program closes it.
    struct stat status {};
    if (::fstat(output_, &status) != 0 || !S_ISREG(status.st_mode)) ::close(std::exchange(output_, -1));
  }

  protocol::Reply watch() {
    pollfd events[] = {{context_.child_signals, POLLIN, 0},
                       {errors_, POLLIN, 0},
                       {protocol::socket_descriptor, POLLIN, 0},
                       {listener_, POLLIN, 0}};
    const auto period = context_.setup.forks ? 20ms : 4ms;
    Clock::time_point next_check = started_ + period;
    while (true) {
      ::poll(events, std::size(events), closing_input_ || typist_ ? 1 : static_cast<int>(period.count()));
      if (events[0].revents != 0 && has_ended()) return finish();
      if (events[1].revents != 0 && !excerpt_.read_from(errors_) && (events[1].revents & POLLHUP) != 0)
        events[1].fd = -1;
      if (events[2].revents != 0) obey();
      if (events[3].revents != 0) supervise(events[3]);
      if (closing_input_) close_input_if_idle();
      if (typist_ && events[3].revents == 0) typist_->on_tick(pid_);
      if (Clock::now() >= next_check) {
        if (const Stop reason = passed_limit(); reason != Stop::none) stop(reason);
        next_check = Clock::now() + period;
      }
    }
  }

 private:
  [[nodiscard]] Duration elapsed() const { return std::chrono::duration_cast<Duration>(Clock::now() - started_); }

  [[nodiscard]] Bytes output_size() const {
    struct stat status {};
    return {output_ >= 0 && ::fstat(output_, &status) == 0 ? status.st_size : 0};
  }

  // Leaves it unreaped, so that its pid cannot be reused while we may still signal it.
  [[nodiscard]] bool has_ended() const {
    signalfd_siginfo pending{};
    while (::read(context_.child_signals, &pending, sizeof pending) > 0) continue;
    siginfo_t info{};
    return ::waitid(P_PID, static_cast<id_t>(pid_), &info, WEXITED | WNOHANG | WNOWAIT) == 0 && info.si_pid == pid_;
  }

  Sample take_sample() {
    const Sample sample = family_
                              ? family_->sample()
                              : sample_tree(pid_, context_.setup.forks || context_.setup.isolation == Isolation::none);
    outcome_.used.cpu = std::max(outcome_.used.cpu, sample.cpu);
    outcome_.used.memory = std::max({outcome_.used.memory, sample.memory, laps_ > 0 ? sample.peak : Bytes{}});
    return sample;
  }

  // `cpu_before` and `output` were read before the sample, which so covers all that led to that output.
  void note_lap(Duration cpu_before, Bytes output) {
    if (outcome_.laps.size() >= laps_ || output <= lap_start_.output) return;
    lap_start_ = {outcome_.used.cpu, elapsed(), time_waiting_for_cores(pid_), outcome_.used.memory, output};
    outcome_.used.waited = {};
    outcome_.laps.push_back({lap_start_, cpu_before});
  }

  Stop passed_limit() {
    const Duration cpu_before = outcome_.used.cpu;
    const Bytes output = output_size();
    const Sample sample = take_sample();
    note_lap(cpu_before, output);
    Usage& used = outcome_.used;
    // Reading scattered pages fills the kernel's page tables without raising the resident size.
    if (used.memory > limits_.memory || sample.page_tables > limits_.memory) return Stop::memory;
    if (output > limits_.output) return Stop::output;
    if (context_.scratch.overflows()) return Stop::scratch;
    if (groups_ && ++checks_ % 5 == 0 && std::ranges::any_of(context_.setup.writable, is_overfull))
      return Stop::scratch;
    if (sample.threads > most_threads) return Stop::threads;
    if (sample.cpu - lap_start_.cpu > limits_.cpu) return Stop::cpu;
    const Duration wall = elapsed() - lap_start_.wall;
    if (wall - used.waited <= limits_.wall) return Stop::none;
    used.waited = std::max(used.waited, time_waiting_for_cores(pid_) - lap_start_.waited + time_kept_waiting());
    if (wall - used.waited > limits_.wall) return Stop::wall;
    return wall > limits_.wall * most_wall_stretch ? Stop::starved : Stop::none;
  }

  // How long its calls may have gone unanswered because we had no core ourselves.
  [[nodiscard]] Duration time_kept_waiting() const {
    return std::min<Duration>(own_time_waiting_for_cores() - own_wait_, 10ms * calls_);
  }

  void supervise(pollfd& event) {
    if ((event.revents & POLLIN) == 0) {
      event.fd = -1;
      return;
    }
    idle_checks_ = 0;  // It slept only to wait for us.
    if (calls_++ == 0) own_wait_ = own_time_waiting_for_cores();
    const std::optional<Call> call = Call::receive(listener_);
    if (!call || (groups_ && groups_->answer(*call)) || (family_ && family_->answer(*call))) return;
    if (call->number() == SYS_read || call->number() == SYS_readv) {
      if (typist_) typist_->on_read();
      call->proceed();
    } else if (const Stop reason = supervisor_.answer(*call); reason != Stop::none) {
      stop(reason);
    }
  }

  // A submission can make no link and no pipe, so this is a file of its own.
  bool collect_output_file() {
    const int file = ::open(output_file_.c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (file < 0) return false;
    while (output_size() <= limits_.output && ::sendfile(output_, file, nullptr, 1 << 20) > 0) continue;
    ::close(file);
    return true;
  }

  void obey() {
    protocol::Request request;
    std::vector<int> none;
    if (!protocol::receive(protocol::socket_descriptor, request, none)) {
      finish();
      ::_exit(0);
    }
    if (request.order == protocol::Order::stop) stop(Stop::asked);
    if (request.order == protocol::Order::close_input_when_idle) closing_input_ = holder_ >= 0;
  }

  void close_input_if_idle() {
    int unread = 0;
    const bool idle = ::ioctl(holder_, FIONREAD, &unread) == 0 && unread == 0 && is_asleep(pid_);
    idle_checks_ = idle ? idle_checks_ + 1 : 0;
    if (idle_checks_ < 2) return;
    ::close(std::exchange(holder_, -1));
    closing_input_ = false;
    outcome_.ending.input_was_closed = true;
  }

  void stop(Stop reason) {
    if (outcome_.ending.stop == Stop::none) outcome_.ending.stop = reason;
    ::kill(-pid_, SIGKILL);
  }

  protocol::Reply finish() {
    Usage& used = outcome_.used;
    Ending& ending = outcome_.ending;
    used.wall = elapsed();
    if (family_) take_sample();
    ::kill(-pid_, SIGKILL);  // The filter keeps whatever it started in its process group.
    int status = 0;
    rusage usage{};
    require(::wait4(pid_, &status, 0, &usage) == pid_, "wait for the program");
    while (::waitpid(-pid_, nullptr, __WALL) > 0) continue;
    const Duration cpu_before = used.cpu;
    used.cpu = std::max(used.cpu, duration_of(usage.ru_utime) + duration_of(usage.ru_stime));
    used.memory = std::max(used.memory, kibibytes(usage.ru_maxrss));
    ending.lacks_output_file = !output_file_.empty() && !collect_output_file();
    if (typist_) outcome_.pauses = typist_->pauses;
    used.output = output_size();
    if (laps_ > 0) outcome_.laps.push_back({used, cpu_before});
    ending.exit_code = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
    ending.signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    if (ending.stop == Stop::none && ending.signal == SIGSYS) ending.stop = Stop::huge_request;
    if (ending.stop == Stop::none && ending.signal == SIGXFSZ) ending.stop = Stop::output;
    const bool left_too_much = groups_ && std::ranges::any_of(context_.setup.writable, is_overfull);
    if ((context_.scratch.overflows() || left_too_much) && ending.stop == Stop::none) ending.stop = Stop::scratch;
    // Bounded: without isolation, a process that escaped may still be writing.
    for (int piece = 0; piece < 64 && excerpt_.read_from(errors_); ++piece) continue;
    outcome_.errors = excerpt_.take();
    for (const int descriptor : {errors_, output_, holder_, listener_}) {
      if (descriptor >= 0) ::close(descriptor);
    }
    return reply();
  }

  [[nodiscard]] protocol::Reply reply() const {
    const protocol::Setup& setup = context_.setup;
    protocol::Reply reply{
        .outcome = outcome_, .refusals = supervisor_.refusals(), .scratch_was_full = context_.scratch.was_full()};
    const bool unseen = listener_ < 0 || setup.forks;  // We were not told of its changes.
    if (family_ && family_->was_full()) reply.process_limit = setup.processes;
    if (!family_ && setup.processes > 1 && setup.isolation != Isolation::none)  // With no listener, it could not fork.
      reply.refusals.push_back({.call = SYS_clone, .level_limited = true});
    reply.spent = context_.scratch.changed() || (unseen && setup.has_data);
    // Then it could not write at all, and only its own complaint shows that it tried.
    if (listener_ < 0 && setup.isolation == Isolation::landlock &&
        outcome_.errors.find("ermission denied") != std::string::npos) {
      reply.refusals.push_back({.call = SYS_openat, .level_limited = true});
    }
    return reply;
  }

  const Context& context_;
  const Limits limits_;
  const std::size_t laps_;
  Usage lap_start_;
  const Clock::time_point started_ = Clock::now();
  pid_t pid_ = 0;
  int output_;
  int holder_;
  Supervisor supervisor_;
  std::optional<Typist> typist_;
  std::optional<Family> family_;
  std::optional<PlayedGroups> groups_;  // For a script.
  int checks_ = 0;
  std::string output_file_;
  int errors_ = -1;
  int listener_ = -1;
  std::int64_t calls_ = 0;
  Duration own_wait_{};  // At its first call.
  bool closing_input_ = false;
  int idle_checks_ = 0;
  Excerpt excerpt_;
  Outcome outcome_;
};

}  // namespace

protocol::Reply run_and_watch(const Context& context, protocol::Request& request, const std::vector<int>& descriptors) {
  return Watcher(context, request, descriptors).watch();
}

}  // namespace judge::launcher
