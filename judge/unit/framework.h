#pragma once

#include <string_view>
#include <vector>

#include "compile/language.h"
#include "unit/pieces.h"

namespace judge {

// A framework for unit tests. Its runner is one of compile/runners/, which all speak alike; see judging/unit_run.h.
struct Framework {
  std::string_view id;
  std::string_view name;
  std::string_view extension;  // Of its test files.
  std::string_view runner;
  std::string_view install;
  NamedFile smallest;  // A file of one test, which passes.
  std::vector<Piece> (*split)(std::string_view text, const std::vector<Token>& tokens);
  void (*adapt)(Language& row);

  // The row with what the framework adds: its libraries, and its share of time and memory.
  [[nodiscard]] Language adapted(Language row) const;
};

const std::vector<Framework>& frameworks();

}  // namespace judge
