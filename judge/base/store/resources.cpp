#include "base/store/resources.h"

#include "base/error.h"

namespace judge {

std::string_view resource(std::string_view name) {
  for (const Resource& candidate : resources()) {
    if (candidate.name == name) return candidate.content;
  }
  throw Fault("this build lacks its file {}", name);
}

std::vector<NamedFile> resources_below(std::string_view prefix) {
  std::vector<NamedFile> found;
  for (const auto& [name, content] : resources()) {
    if (name.starts_with(prefix)) found.push_back({std::string(name.substr(prefix.size())), std::string(content)});
  }
  return found;
}

}  // namespace judge
