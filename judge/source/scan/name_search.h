#pragma once

#include <optional>
#include <vector>

#include "base/os/files.h"
#include "source/language.h"

namespace judge {

struct NameUse {
  std::string file;
  std::size_t line = 0;
  std::string code;        // The line.
  bool is_certain = true;  // False if the source gives the name a meaning of its own.
};

// The first use of a name in code, and not in a comment or a literal; a certain one, if there is any. A qualified name
// such as std::stack or heapq.heappush is also found where an import lets the source shorten it.
std::optional<NameUse> find_use(std::string_view name, const std::vector<NamedFile>& files, const Language& language);

}  // namespace judge
