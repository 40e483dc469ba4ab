#pragma once

#include <functional>
#include <string_view>

namespace judge {

// The library prints nothing. What it has to say beside its results goes to the sink that the program sets, if any.
enum class LogLevel { detail, warning };
using LogSink = std::function<void(LogLevel, std::string_view)>;

// Call it before any thread starts. The sink is called from any thread.
void set_log_sink(LogSink sink);
void log_detail(std::string_view message);
void log_warning(std::string_view message);

}  // namespace judge
