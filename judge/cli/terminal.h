#pragma once

// All that the program prints goes through here.

#include <chrono>
#include <mutex>

#include "judging/request.h"
#include "report/console.h"
#include "report/document.h"

namespace judge {

// Writes to standard output. Text from a student or a package must have passed through `printable` or a Palette.
void print(std::string_view text);
// The same without the guard against workflow commands, for JSON and for our own commands.
void print_verbatim(std::string_view text);

void print_document(std::optional<Isolation> isolation, const std::vector<Result>& results,
                    const Json& more = Json::object());
// Coloured if standard output is a terminal that wants it.
Palette output_palette();

// Sends the library's log to standard error.
enum class Verbosity { quiet, normal, verbose };
void set_verbosity(Verbosity verbosity);
void print_error(std::string_view message);

// A bar with an estimate on standard error, if that is a terminal. It leaves nothing behind.
class ProgressBar {
 public:
  explicit ProgressBar(std::string label, bool wanted = true);
  ProgressBar(ProgressBar&&) = delete;
  ~ProgressBar();
  void show(std::size_t done, std::size_t total);
  [[nodiscard]] Progress callback() { return std::bind_front(&ProgressBar::show, this); }

 private:
  using Clock = std::chrono::steady_clock;
  std::string label_;
  bool visible_;
  bool is_drawn_ = false;
  std::mutex mutex_;
  Clock::time_point start_ = Clock::now();
  Clock::time_point drawn_ = start_;
};

}  // namespace judge
