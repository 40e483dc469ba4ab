#pragma once

#include "grammar/grammar.h"
#include "problem/point_groups.h"

namespace judge {

// A C++17 input validator for other systems, as the files of one program. It needs no library of ours.
std::vector<NamedFile> validator_source(const Grammar& grammar, const std::vector<PointGroup>& groups = {});
// With this argument, it holds an input to the bounds of that one of the groups.
inline std::string group_argument(std::size_t group) { return fmt::format("group{}", group + 1); }

}  // namespace judge
