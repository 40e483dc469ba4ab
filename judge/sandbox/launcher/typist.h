#pragma once

#include <string_view>
#include <vector>

#include "sandbox/outcome.h"

namespace judge::launcher {

// Gives a program its input as a person would: a word at a time, when it waits for one. So what it had printed by then
// is known.
class Typist {
 public:
  // Both are files. It keeps neither open.
  Typist(int input, int output);
  Typist(Typist&&) = delete;
  ~Typist();

  // The program's standard input.
  [[nodiscard]] int reading_end() const { return reading_; }

  // The program is about to read.
  void on_read();

  // Called often, for a program that waits in a way that the filter does not show, as with epoll.
  void on_tick(pid_t program);

  std::vector<Pause> pauses;

 private:
  [[nodiscard]] int unread() const;
  void note_pause();
  void type();

  std::string_view input_;
  int output_;
  int reading_ = -1;
  int writing_ = -1;
  std::size_t typed_ = 0;
  std::size_t untouched_ = 0;  // The size of the last word, if it was typed before any read of it was seen.
  int words_left_ = 100'000;   // After these, the rest is typed in bulk.
  int idle_ticks_ = 0;
};

}  // namespace judge::launcher
