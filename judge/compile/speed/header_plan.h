#pragma once

#include <set>

#include "base/text/strings.h"

namespace judge {

using HeaderSet = std::set<std::string>;

// The lines `#pragma GCC optimize` that a C++ source starts with. Its headers are compiled under them.
std::string leading_pragmas(std::string_view source);

// Whether it may open a namespace of the standard library. What it adds there may be called by the library's templates,
// but not by those that were instantiated before it was read.
bool adds_to_the_library(std::string_view source);

// The standard headers that a C++ source includes before it says anything but those pragmas. They may come in any
// order, so a precompiled subset of them can be loaded first without changing what the source means.
HeaderSet leading_headers(std::string_view source);

// The set among `sets` that saves a source with these `headers` the most; null if none fits.
const HeaderSet* best_fit(const HeaderSet& headers, const std::vector<HeaderSet>& sets);

// The sets to use for `sources`: those of `built` that help, and new ones that save more time than they take to build.
std::vector<HeaderSet> plan_headers(const std::vector<HeaderSet>& sources, const std::vector<HeaderSet>& built);

// Roughly how long the headers take to parse, in hundredths of bits/stdc++.h.
int parse_cost(const HeaderSet& headers);

}  // namespace judge
