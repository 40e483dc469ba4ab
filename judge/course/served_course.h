#pragma once

#include "course/served_assignment.h"
#include "course/store/server_folder.h"

namespace judge {

// What one server serves, and where it keeps what comes in. A process has one. Any thread may use it.
class ServedCourse {
 public:
  // Throws InputError for a mistake in the files, or if a submitted program could read the data.
  ServedCourse(const std::vector<fs::path>& paths, const fs::path& data, EngineOptions options);

  // The calling thread's own connection.
  [[nodiscard]] Database& database() const;
  // Null if it is not served.
  ServedAssignment* find(std::string_view id);
  [[nodiscard]] bool has_roster() const;

  ServerFolder folder;
  Engine engine;
  std::deque<ServedAssignment> assignments;
};

}  // namespace judge
