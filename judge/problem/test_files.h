#pragma once

#include <map>

#include "base/error.h"
#include "base/os/files.h"
#include "base/text/strings.h"

namespace judge {

// The files of one test. Those that it lacks are empty.
struct TestFiles {
  fs::path input;
  fs::path answer;
  fs::path settings;
  fs::path files;
};

// What one folder under data/ holds. Each file that looks like part of a test is in a test or in `unused`.
struct DataFolder {
  std::map<std::string, TestFiles> tests;  // By name.
  std::map<std::string, fs::path> folders;
  std::vector<Diagnostic> departures;
  std::vector<Diagnostic> unused;
};

// Pairs inputs with answers: first by the package format's names, NAME.in and NAME.ans, and then by other usual ones.
// With `plain_names_only`, a name that version 2025-09 of the format takes as absent is unused.
DataFolder list_data_folder(const fs::path& folder, bool plain_names_only);

}  // namespace judge
