#include "base/log.h"

namespace judge {
namespace {

LogSink& log_sink() {
  static LogSink sink = [](LogLevel /*level*/, std::string_view /*message*/) {};
  return sink;
}

}  // namespace

void set_log_sink(LogSink sink) { log_sink() = std::move(sink); }
void log_detail(std::string_view message) { log_sink()(LogLevel::detail, message); }
void log_warning(std::string_view message) { log_sink()(LogLevel::warning, message); }

}  // namespace judge
