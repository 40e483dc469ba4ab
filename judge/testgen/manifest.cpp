#include "testgen/manifest.h"

#include "base/error.h"
#include "base/text/encoding.h"

namespace judge {

Manifest Manifest::load(const fs::path& data) {
  Manifest manifest;
  const std::string text = fs::exists(path_in(data)) ? read_text(path_in(data)) : "";
  int number = 0;
  for (const std::string_view line : lines_of(text)) {
    ++number;
    if (trim(line).empty()) continue;
    const std::size_t gap = line.find("  ");
    if (gap != digest_of("").size() || !is_within(full_path(data / line.substr(gap + 2)), full_path(data))) {
      throw InputError({path_in(data), number}, "not a digest and a file under data/",
                       "restore the line, or remove it");
    }
    manifest.files.emplace(line.substr(gap + 2), line.substr(0, gap));
  }
  return manifest;
}

void Manifest::save(const fs::path& data) const {
  std::string text;
  for (const auto& [name, digest] : files) text += fmt::format("{}  {}\n", digest, name);
  if (!text.empty() || fs::exists(path_in(data))) publish_file(path_in(data), text);
}

}  // namespace judge
