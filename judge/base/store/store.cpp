#include "base/store/store.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <zlib.h>

#include <ctime>

#include "base/error.h"

namespace judge {
namespace {

constexpr std::size_t checksum_size = 9;

// It covers the key too, so that a file under the wrong name counts as damaged.
std::string checksum(const Digest& key, std::string_view value) {
  uLong crc = 0;
  for (const std::string_view part : {std::string_view(key), value}) {
    crc = ::crc32_z(crc, reinterpret_cast<const Bytef*>(part.data()), part.size());
  }
  return fmt::format("\n{:08x}", crc);
}

// The modification time tells eviction what is in use. It is moved once a day, as moving it is a write.
void mark_as_used(const Fd& file) {
  constexpr std::chrono::seconds day = 24h;
  struct stat status {};
  if (::fstat(file.get(), &status) == 0 && std::time(nullptr) - status.st_mtime > day.count()) {
    ::futimens(file.get(), nullptr);
  }
}

}  // namespace

std::optional<std::string> Store::get(std::string_view kind, const Digest& key) const {
  const Fd file(::open(path_of(kind, key).c_str(), O_RDONLY | O_CLOEXEC));
  if (!file) return std::nullopt;
  std::string value = file.content();
  if (value.size() < checksum_size) return std::nullopt;
  const std::string stated = value.substr(value.size() - checksum_size);
  value.resize(value.size() - checksum_size);
  if (stated != checksum(key, value)) return std::nullopt;
  mark_as_used(file);
  return value;
}

void Store::put(std::string_view kind, const Digest& key, std::string_view value) const {
  AtomicFile file(path_of(kind, key));
  file.write(value);
  file.write(checksum(key, value));
  file.commit();
}

std::string pack_files(const std::vector<NamedFile>& files) {
  std::string packed;
  for (const NamedFile& file : files) {
    for (const std::string* field : {&file.name, &file.content}) {
      packed.append(std::to_string(field->size())).append("\n").append(*field);
    }
  }
  return packed;
}

std::vector<NamedFile> unpack_files(std::string_view packed) {
  const auto take_field = [&] {
    const std::string_view header = first_line(packed);
    const auto size = parse_number<std::size_t>(header);
    if (!size || header.size() + 1 + *size > packed.size()) throw Fault("a stored entry is malformed");
    std::string field(packed.substr(header.size() + 1, *size));
    packed.remove_prefix(header.size() + 1 + *size);
    return field;
  };
  std::vector<NamedFile> files;
  while (!packed.empty()) files.push_back({take_field(), take_field()});
  return files;
}

}  // namespace judge
