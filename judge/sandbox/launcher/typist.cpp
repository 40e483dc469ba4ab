#include "sandbox/launcher/typist.h"

#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <utility>

#include "sandbox/launcher/launcher.h"

namespace judge::launcher {
namespace {

constexpr std::size_t most_pauses = 10'000;  // They must fit in one reply.
constexpr int words_for_an_idle_wait = 200;  // Each takes milliseconds.

std::size_t size_of_file(int file) {
  struct stat status {};
  return ::fstat(file, &status) == 0 ? static_cast<std::size_t>(status.st_size) : 0;
}

// A word with the spaces after it, and the line's end if that follows.
std::size_t typed_word_length(std::string_view text) {
  constexpr const char* blanks = " \t\r";
  const std::size_t end = text.find_first_not_of(blanks, text.find_first_of(" \t\r\n", text.find_first_not_of(blanks)));
  return end == std::string_view::npos ? text.size() : end + (text[end] == '\n' ? 1 : 0);
}

}  // namespace

Typist::Typist(int input, int output) : output_(output) {
  if (const std::size_t size = size_of_file(input); size > 0) {
    const void* text = ::mmap(nullptr, size, PROT_READ, MAP_PRIVATE, input, 0);
    require(text != MAP_FAILED, "map the input");
    input_ = {static_cast<const char*>(text), size};
  }
  int ends[2];
  require(::pipe2(ends, O_CLOEXEC) == 0 && ::fcntl(ends[1], F_SETFL, O_NONBLOCK) == 0, "make a pipe");
  reading_ = ends[0];  // It stays open here, so that a write never raises SIGPIPE.
  writing_ = ends[1];
}

Typist::~Typist() {
  if (!input_.empty()) ::munmap(const_cast<char*>(input_.data()), input_.size());
  ::close(reading_);
  if (writing_ >= 0) ::close(writing_);
}

int Typist::unread() const {
  int count = 0;
  ::ioctl(reading_, FIONREAD, &count);
  return count;
}

void Typist::note_pause() {
  const Pause pause{static_cast<std::uint32_t>(size_of_file(output_)), static_cast<std::uint32_t>(typed_ - untouched_)};
  if (pause.printed > (pauses.empty() ? 0 : pauses.back().printed) && pauses.size() < most_pauses)
    pauses.push_back(pause);
}

void Typist::type() {
  const std::string_view rest = input_.substr(typed_);
  if (rest.empty()) {
    if (writing_ >= 0) ::close(std::exchange(writing_, -1));
    return;
  }
  const ssize_t written = ::write(writing_, rest.data(), --words_left_ > 0 ? typed_word_length(rest) : rest.size());
  if (written > 0) typed_ += static_cast<std::size_t>(written);
}

void Typist::on_read() {
  idle_ticks_ = 0;
  const auto waiting = static_cast<std::size_t>(unread());
  if (waiting != untouched_) untouched_ = 0;
  if (waiting == untouched_) note_pause();
  untouched_ = 0;
  if (waiting == 0) type();
}

void Typist::on_tick(pid_t program) {
  idle_ticks_ = writing_ >= 0 && unread() == 0 && is_asleep(program) ? idle_ticks_ + 1 : 0;
  if (idle_ticks_ < 3) return;
  idle_ticks_ = 0;
  untouched_ = 0;
  note_pause();
  words_left_ -= words_for_an_idle_wait;
  const std::size_t before = typed_;
  type();
  untouched_ = typed_ - before;
}

}  // namespace judge::launcher
