#pragma once

#include "base/text/strings.h"
#include "source/scan/scanner.h"

namespace judge {

// A source with one small bug planted in it.
struct Mutant {
  std::size_t line = 0;
  std::string change;  // "`<` to `<=`"
  std::string text;
};

// Some will not compile, as this reads tokens and not types.
std::vector<Mutant> mutants_of(const std::string& source, const Syntax& syntax = {});

}  // namespace judge
