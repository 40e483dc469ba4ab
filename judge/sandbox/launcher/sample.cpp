#include <dirent.h>
#include <fcntl.h>
#include <unistd.h>

#include <cstdlib>
#include <functional>

#include "sandbox/launcher/launcher.h"

namespace judge::launcher {
namespace {

using Visit = std::function<void(const std::string& folder)>;

std::string folder_of(pid_t pid) { return "/proc/" + std::to_string(pid); }

void each_thread(const std::string& process, const Visit& visit) {
  DIR* threads = ::opendir((process + "/task").c_str());
  if (threads == nullptr) return;
  while (const dirent* entry = ::readdir(threads)) {
    if (entry->d_name[0] != '.') visit(process + "/task/" + entry->d_name);
  }
  ::closedir(threads);
}

void each_process(const std::string& process, const Visit& visit) {
  visit(process);
  each_thread(process, [&](const std::string& thread) {
    const std::string children = read_proc(thread + "/children");
    char* at = const_cast<char*>(children.c_str());
    while (const long child = std::strtol(at, &at, 10)) each_process(folder_of(static_cast<pid_t>(child)), visit);
  });
}

std::int64_t status_value(const std::string& status, std::string_view label) {
  const std::size_t at = status.find(label);
  return at == std::string::npos ? 0 : std::strtoll(&status[at + label.size()], nullptr, 10);
}

// The fields of a stat file from the state on. The name before them may hold anything, so they start at the last ")".
std::string stat_fields(const std::string& folder) {
  const std::string stat = read_proc(folder + "/stat");
  const std::size_t name_end = stat.rfind(") ");
  return name_end == std::string::npos ? "X" : stat.substr(name_end + 2);
}

bool sleeps(const std::string& thread) {
  const char state = stat_fields(thread).front();
  return state != 'R' && state != 'D';
}

// Its own, and that of the children it has waited for: fields 14 to 17 in proc(5).
Duration cpu_time(const std::string& process) {
  std::string fields = stat_fields(process);
  char* at = &fields[1];
  std::int64_t ticks = 0;
  for (int field = 4; field <= 17; ++field) {
    const std::int64_t value = std::strtoll(at, &at, 10);
    if (field >= 14) ticks += value;
  }
  return Duration(1s) * ticks / ::sysconf(_SC_CLK_TCK);
}

std::chrono::nanoseconds time_queued(const std::string& thread) {
  return std::chrono::nanoseconds(status_value(read_proc(thread + "/schedstat"), " "));  // The second field.
}

// A process whose first thread has exited shows its memory only under the others.
std::string live_status(const std::string& process) {
  std::string status = read_proc(process + "/status");
  const auto has_memory = [&] { return status.find("\nVmRSS:") != std::string::npos; };
  if (!has_memory()) {
    each_thread(process, [&](const std::string& thread) {
      if (!has_memory()) status = read_proc(thread + "/status");
    });
  }
  return status;
}

}  // namespace

std::string read_proc(const std::string& path) {
  std::string content;
  const int file = ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0) return content;
  char buffer[4096];
  for (ssize_t size = 0; (size = ::read(file, buffer, sizeof buffer)) > 0;)
    content.append(buffer, static_cast<std::size_t>(size));
  ::close(file);
  return content;
}

Sample sample_tree(pid_t pid, bool forks) {
  Sample sample;
  const auto add = [&](const std::string& process) {
    const std::string status = live_status(process);
    sample.cpu += cpu_time(process);
    sample.memory += kibibytes(status_value(status, "\nVmRSS:"));
    if (sample.threads == 0) sample.peak = kibibytes(status_value(status, "\nVmHWM:"));
    sample.page_tables += kibibytes(status_value(status, "\nVmPTE:"));
    sample.threads += static_cast<int>(status_value(status, "\nThreads:"));
  };
  if (forks) {
    each_process(folder_of(pid), add);
  } else {
    add(folder_of(pid));
  }
  return sample;
}

Duration time_waiting_for_cores(pid_t pid) {
  std::chrono::nanoseconds waited{};
  each_process(folder_of(pid), [&](const std::string& process) {
    each_thread(process, [&](const std::string& thread) { waited += time_queued(thread); });
  });
  return std::chrono::duration_cast<Duration>(waited);
}

Duration own_time_waiting_for_cores() { return std::chrono::duration_cast<Duration>(time_queued("/proc/self")); }

bool is_asleep(pid_t pid) {
  bool asleep = true;
  each_process(folder_of(pid), [&](const std::string& process) {
    each_thread(process, [&](const std::string& thread) { asleep &= sleeps(thread); });
  });
  return asleep;
}

bool is_thread_asleep(pid_t thread) { return sleeps(folder_of(thread) + "/task/" + std::to_string(thread)); }

std::vector<pid_t> descendants_of(pid_t pid) {
  std::vector<pid_t> found;
  each_process(folder_of(pid), [&](const std::string& process) {
    const auto number = static_cast<pid_t>(status_value(process, "/proc/"));
    // One that is adopted in mid-walk is met twice.
    if (number != pid && std::ranges::count(found, number) == 0) found.push_back(number);
  });
  return found;
}

pid_t process_of(pid_t thread) {
  return static_cast<pid_t>(status_value(read_proc(folder_of(thread) + "/status"), "\nTgid:"));
}

Bytes share_of_memory(pid_t pid) {
  const std::int64_t share = status_value(read_proc(folder_of(pid) + "/smaps_rollup"), "\nPss:");
  return kibibytes(share > 0 ? share : status_value(live_status(folder_of(pid)), "\nVmRSS:"));
}

}  // namespace judge::launcher
