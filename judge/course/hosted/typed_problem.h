#pragma once

#include "base/os/files.h"
#include "base/text/strings.h"

namespace judge {

// A problem as a teacher types it. The judge adds the answers and a grammar; see draft_checks.h.
struct TypedProblem {
  // Nothing if the folder's problem came another way.
  static std::optional<TypedProblem> read(const fs::path& folder);
  // Into an empty folder, or over an earlier version. Throws InputError if a part is missing.
  void write(const fs::path& folder) const;

  std::string name;
  std::string statement;  // In Markdown.
  std::string language;   // Its id.
  std::string solution;
  std::string seconds = "2";
  Strings inputs;         // The first is the sample.
  std::string settings;   // judge.yaml, with the grammar.
  std::string tolerance;  // Of numbers in the output. Empty: they must be written as in the answer.
};

}  // namespace judge
