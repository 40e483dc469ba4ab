#include "base/os/fd.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>

#include "base/error.h"

namespace judge {

Fd Fd::for_reading(const std::filesystem::path& path) {
  Fd file(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));  // O_NONBLOCK: a FIFO must not hang us.
  struct stat status {};
  if (!file || ::fstat(file.get(), &status) != 0) {
    if (errno == EMFILE || errno == ENFILE || errno == ENOMEM) throw_system_fault("open", path.native());
    throw InputError(path, {"cannot read it: {}", error_text(errno)});
  }
  if (!S_ISREG(status.st_mode)) throw InputError(path, "not a regular file", "give the path of a file");
  return file;
}

Fd Fd::in_memory(std::string_view content) {
  Fd file(::memfd_create("judge", MFD_CLOEXEC | MFD_ALLOW_SEALING));
  if (!file) throw_system_fault("make a file in memory");
  file.write(content);
  return file;
}

std::pair<Fd, Fd> Fd::pipe() {
  int ends[2];
  if (::pipe2(ends, O_CLOEXEC) != 0) throw_system_fault("make a pipe");
  return {Fd(ends[0]), Fd(ends[1])};
}

void Fd::close() {
  if (number_ >= 0) ::close(std::exchange(number_, -1));
}

Bytes Fd::size() const {
  struct stat status {};
  if (::fstat(number_, &status) != 0) throw_system_fault("measure a file");
  return {status.st_size};
}

std::string_view Fd::read_at(std::int64_t offset, std::span<char> buffer) const {
  std::size_t filled = 0;
  while (filled < buffer.size()) {
    const ssize_t got =
        ::pread(number_, buffer.data() + filled, buffer.size() - filled, offset + static_cast<off_t>(filled));
    if (got == 0) break;
    if (got < 0 && errno != EINTR) throw_system_fault("read a file");
    if (got > 0) filled += static_cast<std::size_t>(got);
  }
  return {buffer.data(), filled};
}

std::string Fd::head(Bytes most) const {
  std::string text(std::min(most, size()).size(), '\0');
  text.resize(read_at(0, text).size());
  return text;
}

void Fd::write(std::string_view data, std::string_view name) const {
  while (!data.empty()) {
    const ssize_t written = ::write(number_, data.data(), data.size());
    if (written < 0 && errno != EINTR) throw_system_fault("write", name);
    if (written > 0) data.remove_prefix(static_cast<std::size_t>(written));
  }
}

void Fd::append_file(const Fd& source, std::string_view name) const {
  source.each_piece([&](std::string_view piece) {
    write(piece, name);
    return true;
  });
}

void Fd::rewind() const {
  if (::lseek(number_, 0, SEEK_SET) != 0) throw_system_fault("rewind a file");
}

}  // namespace judge
