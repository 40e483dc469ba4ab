#include "classroom/download.h"

#include "base/archive.h"
#include "base/encoding.h"
#include "base/temp.h"

namespace judge {
namespace {

constexpr UnpackLimits download_limits{mebibytes(8192), mebibytes(256), 1'000'000};
constexpr UnpackLimits inner_limits{mebibytes(128), mebibytes(64), 10'000};
constexpr int most_inner_archives = 20;
constexpr int deepest_folder = 40;

bool is_litter(const fs::path& path, bool is_folder, int depth) {
  const std::string name = lower(path.filename().native());
  if (name.starts_with('.') || name == "__macosx") return true;
  if (is_folder) {
    return fs::exists(path / own_folder) ||
           (depth > 0 && (name.starts_with("cmake-build-") || name.ends_with(".dsym") || name.ends_with(".xcodeproj") ||
                          has(Strings{"cmakefiles", "node_modules", "__pycache__", "venv", "nbproject"}, name)));
  }
  return name.ends_with('~') ||
         has(Strings{"thumbs.db", "desktop.ini", "a.out", "tempcoderunnerfile.cpp", "tempcoderunnerfile.py"}, name) ||
         (depth > 0 && has(Strings{".o", ".obj", ".exe", ".class", ".pyc", ".pdb", ".ilk", ".gch", ".iml", ".sln",
                                   ".vcxproj", ".cbp"},
                           lower_extension(path)));
}

void list_folder(const fs::path& folder, const std::string& prefix, int depth, std::vector<HandedFile>& files) {
  for (const fs::path& path : entries_of(folder)) {
    const std::string listed = prefix + decode_name(path.filename().native()).text;
    const fs::file_status status = fs::symlink_status(path);
    HandedFile file{.listed = listed, .name = listed, .litter = is_litter(path, fs::is_directory(status), depth)};
    if (fs::is_directory(status) && !file.litter && depth < deepest_folder) {
      const std::size_t before = files.size();
      try {
        list_folder(path, listed + "/", depth + 1, files);
        if (files.size() == before && depth < 2)
          files.push_back({.listed = listed + "/", .name = listed + "/", .litter = true});
      } catch (const std::runtime_error& error) {
        files.push_back({.listed = listed + "/", .name = listed + "/", .trouble = error.what()});
      }
      continue;
    }
    if (fs::is_regular_file(status)) {
      file.path = path;
    } else if (!file.litter) {
      file.trouble = fs::is_directory(status) ? "it is nested too deep" : "it is a link or a device, not a file";
    }
    files.push_back(std::move(file));
  }
}

std::vector<HandedFile> list_archive(const fs::path& archive, const fs::path& scratch, const UnpackLimits& limits,
                                     int depth) {
  const std::vector<Refusal> refused = unpack(archive, scratch, limits);
  std::vector<HandedFile> files;
  list_folder(scratch, "", depth, files);
  for (const Refusal& refusal : refused)
    files.push_back({.listed = refusal.entry, .name = refusal.entry, .trouble = refusal.reason});
  return files;
}

void load_code(HandedFile& file, const LanguageTable& languages) {
  for (std::string* name : {&file.name, &file.restored}) {
    if (lower_extension(*name) == ".txt" && languages.is_code(fs::path(*name).stem())) name->resize(name->size() - 4);
  }
  if (!languages.is_code(file.name) && languages.is_code(file.restored)) file.name = file.restored;  // main.cpp-1.txt
  if (!languages.is_code(file.name)) return;
  if (bytes(fs::file_size(file.path)) > largest_handed_source)
    throw InputError("it is larger than {}, which is the limit for a source file", to_string(largest_handed_source));
  file.code = read_text(file.path);
}

void open_into(HandedFile file, const LanguageTable& languages, int& archives_left, std::vector<HandedFile>& opened) {
  try {
    if (!file.litter && !file.path.empty() && is_archive_name(file.name)) {
      if (--archives_left < 0)
        throw InputError("it is one of more than {} archives within an archive, which is the limit",
                         most_inner_archives);
      const TempDir scratch;
      std::vector<HandedFile> inside = list_archive(file.path, scratch.path(), inner_limits, 1);
      if (inside.empty()) throw InputError("it is an empty archive");
      for (HandedFile& inner : inside) {
        inner.listed = file.listed + "/" + inner.listed;
        inner.name = fs::path(file.name).replace_extension().string() + "/" + inner.name;
        inner.serial = file.serial;
        open_into(std::move(inner), languages, archives_left, opened);
      }
      return;
    }
    if (!file.litter && !file.path.empty()) load_code(file, languages);
  } catch (const InputError& error) {
    file.trouble = replace_all(error.what(), file.path.string() + ": ", "");
  }
  file.path.clear();
  opened.push_back(std::move(file));
}

}  // namespace

std::vector<HandedFile> list_download(const fs::path& path, const fs::path& scratch) {
  if (fs::is_regular_file(path) && is_archive_name(path)) return list_archive(path, scratch, download_limits, 0);
  if (!fs::is_directory(path)) {
    throw InputError("{}: {}; give a folder, a zip or a tar file of submissions", path.string(),
                     fs::exists(path) ? "not a folder or an archive" : "no such file");
  }
  std::vector<HandedFile> files;
  list_folder(path, "", 0, files);
  return files;
}

std::vector<HandedFile> open_handed(HandedFile file, const LanguageTable& languages) {
  std::vector<HandedFile> opened;
  int archives_left = most_inner_archives;
  open_into(std::move(file), languages, archives_left, opened);
  return opened;
}

}  // namespace judge
