#pragma once

#include <string_view>

namespace judge {

// Diagnostics, on standard error. Results never go here.
enum class Verbosity { quiet, normal, verbose };

void set_verbosity(Verbosity verbosity);
bool logs_details();
void log_detail(std::string_view message);   // Shown with -v.
void log_warning(std::string_view message);  // Hidden by -q.
void log_error(std::string_view message);

}  // namespace judge
