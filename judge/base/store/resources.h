#pragma once

#include <string_view>
#include <vector>

#include "base/os/files.h"

namespace judge {

// Files built into the program (see cmake/embed.cmake), so that it needs nothing beside it once installed.
struct Resource {
  std::string_view name;
  std::string_view content;
};

const std::vector<Resource>& resources();
std::string_view resource(std::string_view name);
// The resources whose names start with `prefix`, named without it.
std::vector<NamedFile> resources_below(std::string_view prefix);

std::string_view version();

}  // namespace judge
