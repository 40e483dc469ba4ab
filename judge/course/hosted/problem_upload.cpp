#include "course/hosted/problem_upload.h"

#include "base/formats/archive.h"
#include "base/text/encoding.h"
#include "problem/problem.h"

namespace judge {
namespace {

constexpr UnpackLimits package_limits{mebibytes(512), mebibytes(512), 20'000};

fs::path path_below(const fs::path& folder, const std::string& sent) {
  const fs::path path = replace_all(decode_name(sent).text, "\\", "/");
  if (path.empty() || path.is_absolute() || has(path, "..") || !path.has_filename())
    throw InputError(nowhere, {R"(a file cannot be called "{}")", sent}, "send a zip of the problem's folder");
  return folder / path;
}

}  // namespace

std::vector<fs::path> unpack_upload(const std::vector<NamedFile>& files, const TempDir& scratch) {
  if (files.empty()) throw InputError(nowhere, "there is no file", "choose a zip or a folder");
  fs::path top = scratch / "problem";
  if (files.size() == 1 && is_archive_name(files.front().name)) {
    const fs::path archive = path_below(scratch / "sent", files.front().name);
    write_file(archive, files.front().content);
    top = scratch / "unpacked" / (archive.stem().native().starts_with('.') ? "problem" : archive.stem());
    make_folders(top);
    try {
      for (const Refusal& refusal : unpack(archive, top, package_limits))
        throw InputError(nowhere, {"{} is refused, as {}", refusal.entry, refusal.reason},
                         "pack it again with plain files only");
    } catch (const InputError& error) {
      throw error.at(archive.filename());
    }
  } else {
    for (const NamedFile& file : files) write_file(path_below(top, file.name), file.content);
  }
  fs::remove_all(top / "__MACOSX");
  std::vector<fs::path> problems = find_problems(top);
  if (!problems.empty()) return problems;
  const std::vector<fs::path> inside = visible_entries(top);
  return {inside.size() == 1 && fs::is_directory(inside.front()) ? inside.front() : top};
}

}  // namespace judge
