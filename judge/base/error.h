#pragma once

#include <fmt/format.h>

#include <cerrno>
#include <concepts>
#include <cstdint>
#include <filesystem>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

namespace judge {

// Where in the user's files something is. Numbers count from 1, and 0 is unknown.
struct Place {
  Place() = default;
  template <std::convertible_to<std::filesystem::path> Path>
  Place(const Path& path, std::int64_t at_line = 0, std::int64_t at_column = 0)
      : file(std::filesystem::path(path).string()), line(at_line), column(at_column) {}

  std::string file;
  std::int64_t line = 0;
  std::int64_t column = 0;
  std::string excerpt;  // The line, with a caret on the line below it.

  [[nodiscard]] std::string text() const;  // "judge.yaml:9"
};

inline const Place nowhere;

// Plain text, or a format with its values: {"no test {}", name}.
struct Message : std::string {
  Message() = default;
  template <std::convertible_to<std::string_view> Text>
  Message(const Text& text) : std::string(text) {}
  template <typename First, typename... Rest>
  Message(fmt::format_string<First, Rest...> format, First&& first, Rest&&... rest)
      : std::string(fmt::format(format, std::forward<First>(first), std::forward<Rest>(rest)...)) {}
};

// What is wrong, where, and what to do about it.
struct Diagnostic {
  Diagnostic(Place where, Message what, Message how = {})
      : place(std::move(where)), message(std::move(what)), cure(std::move(how)) {}

  Place place;
  std::string message;
  std::string cure;

  [[nodiscard]] std::string advice() const;  // "MESSAGE; CURE"
  [[nodiscard]] std::string text() const;    // "PLACE: MESSAGE; CURE", and any excerpt below that.
};

class Error : public std::runtime_error {
 public:
  explicit Error(Diagnostic made) : std::runtime_error(made.text()), diagnostic(std::move(made)) {}
  Error(Place place, Message message, Message cure = {})
      : Error(Diagnostic(std::move(place), std::move(message), std::move(cure))) {}

  Diagnostic diagnostic;
};

// Something that the user gave us is unusable. Exit code 2.
class InputError : public Error {
 public:
  using Error::Error;
  // The same mistake, for a caller who knows where it was made. `context` goes before the message.
  [[nodiscard]] InputError at(const Place& place, std::string_view context = "") const {
    return {place, std::string(context) + diagnostic.message, diagnostic.cure};
  }
};

// The judge could not do its work. It ends as JE or exit code 3, and never as a grade.
class Fault : public Error {
 public:
  explicit Fault(Diagnostic made) : Error(std::move(made)) {}
  explicit Fault(const std::string& message) : Error(nowhere, message) {}
  template <typename First, typename... Rest>
  Fault(fmt::format_string<First, Rest...> format, First&& first, Rest&&... rest)
      : Fault(fmt::format(format, std::forward<First>(first), std::forward<Rest>(rest)...)) {}
};

std::string error_text(int error);

// Throws the Fault "cannot ACTION OBJECT: CAUSE".
[[noreturn]] void throw_system_fault(std::string_view action, std::string_view object = {}, int error = errno);

}  // namespace judge
