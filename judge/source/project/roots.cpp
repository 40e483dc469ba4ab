#include "source/project/roots.h"

#include "base/text/encoding.h"
#include "source/project/packages.h"

namespace judge {
namespace {

bool is_left_by_a_build(const NamedFile& file) {
  const std::string path = "/" + file.name;
  return file.content.starts_with("\177ELF") || file.content.starts_with("\xcf\xfa\xed\xfe") ||
         file.content.starts_with("!<arch>") || path.ends_with("/CMakeCache.txt") || path.ends_with("/Cargo.lock") ||
         path.starts_with("/target/") || contains(path, "/CMakeFiles/") || contains(path, "/__pycache__/") ||
         contains(first_line(file.content), "CMAKE generated file") ||
         has(Strings{".o", ".class", ".exe"}, lower_extension(file.name));
}

bool has_build_file(const Work& work, const std::string& folder) {
  return std::ranges::any_of(work.data, [&](const NamedFile& file) {
    return is_build_file(file.name) && folders_above(file.name).front() == folder;
  });
}

// Where a script of the teacher's or the student's would be started.
std::string folder_for_script(const Work& work, const Candidate& candidate, const ProvidedFiles& provided) {
  Strings folders = folders_above(work.code[candidate.lead].name);
  for (const std::string& folder : folders) {
    const auto is_asked_for = [&](const SavedFile& file) {
      return file.name.starts_with(folder) && has(provided.submit, file.name.substr(folder.size()));
    };
    if (std::ranges::any_of(work.code, is_asked_for)) return folder;
  }
  const auto built = std::find_if(folders.rbegin(), folders.rend(),
                                  [&](const std::string& folder) { return has_build_file(work, folder); });
  if (built != folders.rend()) return *built;
  std::erase_if(folders, [&](const std::string& folder) {
    return std::ranges::any_of(candidate.files,
                               [&](std::size_t file) { return !work.code[file].name.starts_with(folder); });
  });
  // The teacher's script may look for it in a folder, such as src/.
  const auto is_named = [&](const std::string& folder) {
    const std::string name = fs::path(folder).parent_path().filename().string() + "/";
    return !folder.empty() && std::ranges::any_of(provided.files, [&](const NamedFile& file) {
      return (is_build_file(file.name) || file.name.ends_with(".sh")) && contains(file.content, name);
    });
  };
  return *std::ranges::find_if_not(folders, is_named);
}

std::optional<std::string> root_of(const Work& work, const std::vector<NamedFile>& code, const Candidate& candidate,
                                   const ProvidedFiles& provided) {
  if (provided.takes_folder) return folder_for_script(work, candidate, provided);
  if (candidate.is_driven) return std::nullopt;
  const NamedFile& lead = code[candidate.lead];
  if (candidate.language->entry == EntryRule::python) {
    const std::optional<std::string> above = folder_above_package(lead, code);
    return above == ".." ? std::nullopt : above;
  }
  std::optional<std::string> outermost;
  const bool is_rust = candidate.language->id == "rust";
  for (const std::string& folder : is_rust || candidate.language->id == "go" ? folders_above(lead.name) : Strings{}) {
    if (has_build_file(work, folder) && (is_rust ? needs_cargo : needs_go_module)(files_in_folder(work, folder)))
      outermost = folder;
  }
  return outermost;
}

}  // namespace

std::vector<Candidate> programs_in(const Work& work, const LanguageTable& languages,
                                   const ProvidedFilesFor& provided_files_for) {
  const std::vector<NamedFile> code = work.code_as_text();
  std::vector<Candidate> found = programs_among(code, languages, provided_files_for);
  for (Candidate& candidate : found) {
    candidate.root = root_of(work, code, candidate, provided_files_for(*candidate.language));
    if (!candidate.root) continue;
    std::erase_if(candidate.files, [&](std::size_t file) { return !code[file].name.starts_with(*candidate.root); });
    candidate.widest = candidate.files;
    candidate.is_whole_folder = provided_files_for(*candidate.language).takes_folder;
    candidate.is_likely &=
        !code[candidate.lead].name.ends_with("/lib.rs") && code[candidate.lead].name != *candidate.root + "build.rs";
  }
  return found;
}

std::vector<NamedFile> files_in_folder(const Work& work, const std::string& folder) {
  std::vector<NamedFile> all = work.code_as_text();
  for (const NamedFile& file : work.data)
    all.push_back(
        {file.name, is_build_file(file.name) || file.name.ends_with(".sh") ? decode_text(file.content) : file.content});
  std::vector<NamedFile> files;
  for (NamedFile& file : all) {
    if (!file.name.starts_with(folder)) continue;
    file.name.erase(0, folder.size());
    if (!contains("/" + file.name, "/../") && !is_left_by_a_build(file) && fits_beside(file.name, files))
      files.push_back(std::move(file));
  }
  return files;
}

}  // namespace judge
