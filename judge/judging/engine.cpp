#include "judging/engine.h"

#include <fstream>

#include "base/store/resources.h"

namespace judge {

const Digest& Engine::digest() {
  return digest_.get([this] {
    return Hasher()
        .add(version())
        .add(cache.file_digest("/proc/self/exe"))
        .add(cpu_kind())
        .add(name_of(sandbox.isolation()))
        .digest();
  });
}

const std::string& cpu_kind() {
  static const std::string kind = [] {
    std::ifstream info("/proc/cpuinfo");
    for (std::string line; std::getline(info, line);) {
      if (line.starts_with("model name") || line.starts_with("CPU part"))
        return std::string(trim(line.substr(line.find(':') + 1)));
    }
    return std::string("unknown");
  }();
  return kind;
}

}  // namespace judge
