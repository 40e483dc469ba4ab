#pragma once

#include <set>

#include "base/os/files.h"
#include "source/scan/scanner.h"

namespace judge {

// The hash of a run of tokens, in which all of the author's own names are alike. Comments, spacing and braces are left
// out. Short runs survive the moving of statements, and long ones are seldom shared by chance.
using Fingerprint = std::uint64_t;
constexpr std::size_t short_run = 3;
constexpr std::size_t long_run = 10;

constexpr bool is_of_a_long_run(Fingerprint print) { return (print & 1U) != 0; }

// Sorted, and each once.
std::vector<Fingerprint> fingerprints_of(const std::vector<NamedFile>& files, const Syntax& syntax);

// The lines, from 1, of the long runs whose fingerprints are among `wanted`, which is sorted.
std::set<std::size_t> lines_with(const std::vector<Fingerprint>& wanted, std::string_view text, const Syntax& syntax);

}  // namespace judge
