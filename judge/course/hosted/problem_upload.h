#pragma once

#include "base/os/temp.h"

namespace judge {

constexpr Bytes largest_package_upload = mebibytes(64);

// Writes an archive, or the files of a folder, below `scratch`. Returns the problems in it. If it holds none, it
// returns the whole, which may be a teacher's own tests. Nothing in it is a link or lies outside `scratch`, and the
// readers of problems refuse any path that leads out of one. Throws InputError past a limit.
std::vector<fs::path> unpack_upload(const std::vector<NamedFile>& files, const TempDir& scratch);

}  // namespace judge
