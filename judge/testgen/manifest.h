#pragma once

#include <map>

#include "base/store/hash.h"

namespace judge {

// The files under data/ that `generate` wrote, and so may write again. `sha256sum -c` reads it too.
struct Manifest {
  static fs::path path_in(const fs::path& data) { return data / "generated.sha256"; }
  static Manifest load(const fs::path& data);
  void save(const fs::path& data) const;

  std::map<std::string, Digest> files;
};

}  // namespace judge
