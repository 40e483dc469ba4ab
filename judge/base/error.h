#pragma once

#include <fmt/core.h>

#include <cerrno>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

namespace judge {

// Something that the user gave us is unusable. The message names the place and the cure. Exit code 2.
class InputError : public std::runtime_error {
 public:
  explicit InputError(const std::string& message) : std::runtime_error(message) {}
  template <typename First, typename... Rest>
  InputError(fmt::format_string<First, Rest...> format, First&& first, Rest&&... rest)
      : InputError(fmt::format(format, std::forward<First>(first), std::forward<Rest>(rest)...)) {}
};

// The judge could not do its work. It ends as JE or exit code 3, and never as a grade.
class Fault : public std::runtime_error {
 public:
  explicit Fault(const std::string& message) : std::runtime_error(message) {}
  template <typename First, typename... Rest>
  Fault(fmt::format_string<First, Rest...> format, First&& first, Rest&&... rest)
      : Fault(fmt::format(format, std::forward<First>(first), std::forward<Rest>(rest)...)) {}
};

std::string error_text(int error);

// Throws the Fault "cannot ACTION OBJECT: CAUSE".
[[noreturn]] void throw_system_fault(std::string_view action, std::string_view object = {}, int error = errno);

}  // namespace judge
