#pragma once

#include <optional>

#include "base/store/hash.h"

namespace judge {

// Values in plain files, named by key and written by rename, so that any number of judges can share a folder.
// Each file ends in a checksum; a damaged one reads as absent.
class Store {
 public:
  explicit Store(fs::path folder) : folder_(std::move(folder)) {}

  [[nodiscard]] std::optional<std::string> get(std::string_view kind, const Digest& key) const;
  void put(std::string_view kind, const Digest& key, std::string_view value) const;

  [[nodiscard]] fs::path path_of(std::string_view kind, const Digest& key) const { return folder_ / kind / key; }
  [[nodiscard]] const fs::path& folder() const { return folder_; }

 private:
  fs::path folder_;
};

// Several files as one value, and back.
std::string pack_files(const std::vector<NamedFile>& files);
std::vector<NamedFile> unpack_files(std::string_view packed);

}  // namespace judge
