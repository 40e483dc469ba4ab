#pragma once

#include <optional>

#include "base/os/files.h"
#include "base/text/strings.h"

namespace judge {

// What could be recovered of a problem from somewhere else.
struct Imported {
  std::string name;
  std::string source;
  std::optional<Duration> time;
  std::optional<Bytes> memory;
  std::string statement;
  std::vector<std::pair<std::string, std::string>> samples;
  Strings gaps;                    // What could not be.
  bool describes_streams = false;  // It has the headings Input and Output.
};

// From a page saved as text, a Competitive Companion JSON, or a JSON record with "problem" and "statements".
Imported import_problem(const fs::path& file);

}  // namespace judge
