#pragma once

#include "base/os/files.h"
#include "base/text/strings.h"

namespace judge {

// By the name alone: zip, tar in its usual compressions, 7z, rar, and the problem package's .kpp.
bool is_archive_name(const fs::path& path);

struct UnpackLimits {
  Bytes total;
  Bytes each_file;
  std::size_t entries;
  bool inner_links = false;  // Whether a link to something inside the archive is made, rather than refused.
};

// An entry that was not unpacked.
struct Refusal {
  std::string entry;
  std::string reason;
};

// Unpacks into the empty folder `target`, and never writes outside it. An entry that is a link, climbs out or is too
// large is refused, and the rest go on. Throws InputError if the archive is damaged or passes the limits as a whole.
// A name that is not UTF-8 keeps its bytes, on disk and in a Refusal. A backslash that is left once decode_name has
// read it parts folders.
std::vector<Refusal> unpack(const fs::path& archive, const fs::path& target, const UnpackLimits& limits);

// The names of its first entries, as far as they can be read quickly. They are not decoded.
Strings archive_names(const fs::path& path);

// Zips the files below `folder`. The same files give the same bytes.
void publish_zip(const fs::path& folder, const fs::path& zip);

}  // namespace judge
