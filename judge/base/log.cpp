#include "base/log.h"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

#include "base/os/interrupt.h"
#include "base/text/unicode.h"

namespace judge {
namespace {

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
  stall_if_interrupted();
  logger().log(level, without_workflow_commands(printable(message)));
}

}  // namespace

void set_verbosity(Verbosity verbosity) {
  switch (verbosity) {
    case Verbosity::quiet: return logger().set_level(spdlog::level::err);
    case Verbosity::normal: return logger().set_level(spdlog::level::info);
    case Verbosity::verbose: return logger().set_level(spdlog::level::debug);
  }
}

bool logs_details() { return logger().should_log(spdlog::level::debug); }
void log_detail(std::string_view message) { log_at(spdlog::level::debug, message); }
void log_warning(std::string_view message) { log_at(spdlog::level::warn, message); }
void log_error(std::string_view message) { log_at(spdlog::level::err, message); }

}  // namespace judge
