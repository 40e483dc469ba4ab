#pragma once

#include "exchange/export.h"

namespace judge {

// A problem as a package that needs nothing from this judge.
struct WrittenPackage {
  fs::path folder;
  bool legacy = false;
  YamlOut spec;   // Its problem.yaml, which the caller may still change, and then writes.
  Strings notes;  // What is lost.
};

// In the problem's own version of the format, or in the legacy one.
WrittenPackage write_package(PreparedProblem& prepared, const fs::path& folder, bool as_legacy);

// package_testlib.cpp. Puts each testlib program behind scripts that speak the format's convention.
void adapt_testlib(const Problem& problem, const fs::path& folder);
// package_groups.cpp. Turns `groups` into folders of tests, each of them all or nothing.
void write_groups(PreparedProblem& prepared, WrittenPackage& package);

}  // namespace judge
