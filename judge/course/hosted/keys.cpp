#include "course/hosted/keys.h"

#include <fcntl.h>
#include <cstdio>

#include "base/formats/yaml_writer.h"
#include "base/text/unicode.h"
#include "course/store/server_folder.h"

namespace judge {
namespace {

YamlOut as_yaml(const Json& keys) {
  if (!keys.is_structured()) return YamlOut::plain(keys.is_string() ? keys.get<std::string>() : dump(keys));
  std::vector<YamlOut> items;
  YamlOut map;
  for (const auto& entry : keys.items()) {
    if (keys.is_array()) items.push_back(as_yaml(entry.value()));
    if (keys.is_object() && !entry.value().is_null()) map.set(entry.key(), as_yaml(entry.value()));
  }
  return keys.is_array() ? YamlOut::list(items) : map;
}

}  // namespace

Json keys_of(const Yaml& file) {
  if (!file) return nullptr;
  if (file.is_text()) return file.text();
  Json keys = file.is_list() ? Json::array() : Json::object();
  for (const Yaml& child : file.is_list() ? file.items() : file.entries())
    (file.is_list() ? keys.emplace_back() : keys[child.key()]) = keys_of(child);
  return keys;
}

void save_keys(const fs::path& path, const Json& keys) {
  const fs::path unsaved = path.parent_path() / ".unsaved";
  write_file(unsaved, as_yaml(keys).text(2));
  sync_to_disk(unsaved);
  fs::rename(unsaved, path);
  sync_to_disk(path.parent_path());
}

std::string slug_of(std::string_view name, const std::string& fallback) {
  constexpr std::size_t longest = 40;
  std::string plain = without_accents(name).substr(0, longest);
  std::ranges::replace_if(plain, std::not_fn(is_name_char), ' ');
  const std::string slug = join(words_of(plain), "-");
  return slug.empty() ? fallback : slug;
}

bool is_slug(std::string_view text) {
  constexpr std::size_t longest = 200;
  return !text.empty() && text.size() <= longest &&
         std::ranges::all_of(text, [](char c) { return is_name_char(c) || c == '-'; });
}

void replace_folder(const fs::path& from, const fs::path& to) {
  for (const auto& entry : fs::recursive_directory_iterator(from)) sync_to_disk(entry.path());
  sync_to_disk(from);
  make_folders(to.parent_path());
  if (::renameat2(AT_FDCWD, from.c_str(), AT_FDCWD, to.c_str(), fs::exists(to) ? RENAME_EXCHANGE : 0) != 0)
    throw_system_fault("replace", to.native());
  sync_to_disk(to.parent_path());
  fs::remove_all(from);
}

void copy_folder(const fs::path& from, const fs::path& to) {
  fs::remove_all(to);
  make_folders(to.parent_path());
  fs::copy(from, to, fs::copy_options::recursive);
}

}  // namespace judge
