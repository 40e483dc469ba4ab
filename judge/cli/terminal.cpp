#include "cli/terminal.h"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <unistd.h>

#include "base/log.h"
#include "base/os/shutdown.h"
#include "base/text/unicode.h"

namespace judge {
namespace {

bool is_capable_terminal(int descriptor) { return ::isatty(descriptor) == 1 && environment("TERM") != "dumb"; }

spdlog::logger& logger() {
  static spdlog::logger instance = [] {
    spdlog::logger made("judge", std::make_shared<spdlog::sinks::stderr_sink_mt>());
    made.set_pattern("judge: %l: %v");
    return made;
  }();
  return instance;
}

void log_at(spdlog::level::level_enum level, std::string_view message) {
  if (!logger().should_log(level)) return;
  stall_if_shutting_down();
  logger().log(level, without_workflow_commands(printable(message)));
}

}  // namespace

void set_verbosity(Verbosity verbosity) {
  logger().set_level(std::array{spdlog::level::err, spdlog::level::info, spdlog::level::debug}.at(
      static_cast<std::size_t>(verbosity)));
  set_log_sink([](LogLevel level, std::string_view message) {
    log_at(level == LogLevel::warning ? spdlog::level::warn : spdlog::level::debug, message);
  });
}

void print_error(std::string_view message) { log_at(spdlog::level::err, message); }

void print(std::string_view text) { print_verbatim(without_workflow_commands(text)); }

void print_verbatim(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0)
    throw_system_fault("write to standard output");
}

void print_document(std::optional<Isolation> isolation, const std::vector<Result>& results, const Json& more) {
  std::vector<const Result*> each;
  each.reserve(results.size());
  for (const Result& result : results) each.push_back(&result);
  write_document(print_verbatim, isolation, each, more);
}

Palette output_palette() { return Palette(is_capable_terminal(STDOUT_FILENO) && environment("NO_COLOR").empty()); }

ProgressBar::ProgressBar(std::string label, bool wanted)
    : label_(std::move(label)), visible_(wanted && is_capable_terminal(STDERR_FILENO)) {}

ProgressBar::~ProgressBar() {
  if (is_drawn_) std::fputs("\r\x1b[K", stderr);
}

void ProgressBar::show(std::size_t done, std::size_t total) {
  constexpr std::size_t width = 24;
  const std::scoped_lock lock(mutex_);
  const Clock::time_point now = Clock::now();
  if (done == 0) start_ = now;
  if (!visible_ || now - drawn_ < 100ms || total == 0) return;
  drawn_ = now;
  is_drawn_ = true;
  const auto left =
      std::chrono::ceil<std::chrono::seconds>((now - start_) * (total - done) / std::max<std::size_t>(done, 1)).count();
  const std::string estimate = done == 0    ? ""
                               : left < 120 ? fmt::format(", about {} s left", left)
                                            : fmt::format(", about {} min left", left / 60);
  std::fputs(fmt::format("\r\x1b[K{} [{:<{}}] {}%{}", label_, std::string(done * width / total, '#'), width,
                         100 * done / total, estimate)
                 .c_str(),
             stderr);
}

}  // namespace judge
