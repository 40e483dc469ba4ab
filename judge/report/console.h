#pragma once

#include <chrono>
#include <mutex>

#include "base/text/strings.h"
#include "base/verdict.h"

namespace judge {

// Writes to standard output. Text from a student or a package must have passed through `printable` or a Palette.
void print(std::string_view text);
// The same without the guard against workflow commands, for JSON and for our own commands.
void print_verbatim(std::string_view text);

// Makes text safe for a terminal, and colours it if that is wanted.
class Palette {
 public:
  Palette() = default;  // No colour.
  static Palette for_standard_output();

  [[nodiscard]] std::string bold(std::string_view text) const { return paint("1", text); }
  [[nodiscard]] std::string faint(std::string_view text) const { return paint("2", text); }
  [[nodiscard]] std::string good(std::string_view text) const { return paint("32", text); }
  [[nodiscard]] std::string bad(std::string_view text) const { return paint("31", text); }
  [[nodiscard]] std::string doubtful(std::string_view text) const { return paint("33", text); }
  [[nodiscard]] std::string as(Verdict verdict, std::string_view text) const;
  [[nodiscard]] std::string code(Verdict verdict) const { return as(verdict, code_of(verdict)); }

 private:
  [[nodiscard]] std::string paint(std::string_view colour, std::string_view text) const;
  bool coloured_ = false;
};

// Rows in columns. `alignment` has an l or an r for each column; the last one repeats.
std::string table(const std::vector<Strings>& rows, std::string_view alignment, std::string_view indent = "  ");
// Untrusted text, each line indented.
std::string indented(std::string_view text, std::string_view indent);

// A bar with an estimate on standard error, if that is a terminal. It leaves nothing behind.
class ProgressBar {
 public:
  explicit ProgressBar(std::string label, bool wanted = true);
  ProgressBar(ProgressBar&&) = delete;
  ~ProgressBar();
  void show(std::size_t done, std::size_t total);

 private:
  using Clock = std::chrono::steady_clock;
  std::string label_;
  bool visible_;
  std::mutex mutex_;
  Clock::time_point start_ = Clock::now();
  Clock::time_point drawn_ = start_;
};

}  // namespace judge
