#pragma once

#include "base/formats/yaml.h"
#include "judging/result_json.h"

namespace judge {

// A YAML file as a value that can be edited. Every scalar is a string.
Json keys_of(const Yaml& file);
// When it returns, the whole file is on disk.
void save_keys(const fs::path& path, const Json& keys);
// A name as part of an address: "Homework 3" gives "homework-3". `fallback` is for one with no Latin letter or digit.
std::string slug_of(std::string_view name, const std::string& fallback);
bool is_slug(std::string_view text);
// Puts the folder `from` in the place of `to`, at one stroke and on disk. Both must be in one file system.
void replace_folder(const fs::path& from, const fs::path& to);
void copy_folder(const fs::path& from, const fs::path& to);

}  // namespace judge
