#include "source/project/assembly.h"

#include "source/notebook.h"
#include "source/project/imports.h"
#include "source/project/roots.h"

namespace judge {
namespace {

constexpr std::size_t most_data_files = 20;
constexpr Bytes most_data = mebibytes(4);

// A platform's prefix can hide a folder called "..", so what is left is made to stay below the top.
std::string without_folders(const std::string& name, std::size_t count) {
  const std::vector<std::string_view> all = split(name, '/');
  Strings parts;
  for (const std::string_view part : std::span(all).subspan(count))
    parts.emplace_back(part.find_first_not_of('.') == std::string_view::npos ? "_" : part);
  return join(parts, "/");
}

// The data files that a program could open, and whether it names any of them.
struct DataFiles {
  std::vector<NamedFile> files;
  bool is_named = false;
  Bytes size;

  void add(NamedFile file, const std::vector<NamedFile>& code) {
    if (files.size() == most_data_files || size + bytes(file.content.size()) > most_data) return;
    if (!fits_beside(file.name, code) || !fits_beside(file.name, files)) return;
    size += bytes(file.content.size());
    files.push_back(std::move(file));
  }
};

// Each lies where the source names it, and where it lay as seen from the folder that it shares with the lead.
DataFiles data_for(const Work& work, const Candidate& candidate, const std::vector<NamedFile>& code) {
  std::map<std::string, std::string> paths;  // As the source spells them, by file name in lower case.
  for (const NamedFile& file : work.data.empty() ? std::vector<NamedFile>{} : code) {
    for (const Import& import : outline_of(file.content, *candidate.language).imports) {
      const fs::path path = fs::path(import.name).lexically_normal();
      if (path.is_relative() && !contains(import.name, "..")) paths.emplace(lower(path.filename().native()), path);
    }
  }
  DataFiles data;
  for (const bool wants_named : {true, false}) {
    for (const NamedFile& file : work.data) {
      auto named = paths.find(lower(fs::path(file.name).filename().native()));
      if (named == paths.end()) named = paths.find(lower(fs::path(without_copy_number(file.name)).filename().native()));
      if ((named != paths.end()) != wants_named || (!wants_named && !may_be_data(file.name))) continue;
      const std::string as_it_lay =
          without_folders(file.name, shared_folders(file.name, work.code[candidate.lead].name));
      data.add({wants_named ? named->second : as_it_lay, file.content}, code);
      data.add({as_it_lay, file.content}, code);
      data.is_named |= wants_named;
    }
  }
  return data;
}

Source whole_folder(const Work& work, const Candidate& candidate) {
  Source source{.name = work.code[candidate.lead].name.substr(candidate.root->size()),
                .files = files_in_folder(work, *candidate.root),
                .language = candidate.language->id};
  if (candidate.has_entry && !candidate.is_whole_folder) source.entry = source.name;
  for (const NamedFile& file : work.data) {
    if (file.name.starts_with(*candidate.root)) source.data.push_back(file.name.substr(candidate.root->size()));
  }
  return source;
}

}  // namespace

std::vector<NamedFile> Work::code_as_text() const {
  std::vector<NamedFile> files;
  files.reserve(code.size());
  for (const SavedFile& file : code) files.push_back({file.name, file.text});
  return files;
}

Work Work::read_as(const std::string& encoding) const {
  Work work = *this;
  for (SavedFile& file : work.code) file = file.read_as(encoding);
  return work;
}

bool fits_beside(const std::string& name, const std::vector<NamedFile>& files) {
  return std::ranges::none_of(files, [&](const NamedFile& other) {
    return (name + "/").starts_with(other.name + "/") || other.name.starts_with(name + "/");
  });
}

bool is_project_file(const fs::path& file) {
  static const Strings stems = words_of(
      "readme license licence copying changelog authors makefile gnumakefile cmakelists cmakecache requirements pom "
      "build gradlew mvnw settings package package-lock cargo pyproject dockerfile result results");
  static const Strings extensions =
      words_of(".md .mk .cmake .gradle .kts .toml .lock .yml .yaml .properties .filters .user");
  return has(stems, lower(file.stem().native())) || has(extensions, lower_extension(file));
}

bool is_build_file(const fs::path& file) {
  static const Strings names = words_of(
      "makefile makefile.txt gnumakefile cmakelists.txt meson.build pom.xml build.xml build.gradle build.gradle.kts "
      "build.sh cargo.toml go.mod package.json dune");
  return has(names, lower(file.filename().native())) || has(Strings{".mk", ".csproj", ".cabal"}, lower_extension(file));
}

bool may_be_data(const fs::path& file) {
  static const Strings extensions = words_of(".txt .csv .tsv .dat .data .in .json .xml .bin .ini .cfg");
  return has(extensions, lower_extension(file)) && !is_project_file(file);
}

Source assemble(const Work& work, const Candidate& candidate, const std::vector<std::size_t>& files) {
  if (candidate.root) return whole_folder(work, candidate);
  const std::string& lead = work.code[candidate.lead].name;
  std::size_t shared = shared_folders(lead, lead);
  for (const std::size_t file : files) shared = std::min(shared, shared_folders(work.code[file].name, lead));

  Source source{.name = without_folders(lead, shared), .language = candidate.language->id};
  std::vector<NamedFile> as_saved;
  for (const std::size_t file : files) {
    const std::string name = without_folders(work.code[file].name, shared);
    if (!fits_beside(name, source.files)) continue;
    source.files.push_back({name, work.code[file].text});
    as_saved.push_back({name, work.code[file].as_saved()});
  }
  if (candidate.has_entry && candidate.language->starts_at_a_file()) source.entry = source.name;
  if (candidate.has_entry && candidate.language->entry == EntryRule::java)
    source.entry = outline_of(work.code[candidate.lead].text, *candidate.language).main_class;

  if (is_from_notebook(work.code[candidate.lead].text)) source.name = fs::path(source.name).replace_extension(".ipynb");

  // A program may read a file if it is there and standard input if it is not, so it is tried both ways.
  const DataFiles data = data_for(work, candidate, source.files);
  for (const NamedFile& file : data.files) source.data.push_back(file.name);
  std::vector<std::vector<NamedFile>> ways;
  for (const bool with_data : {data.is_named, !data.is_named}) {
    for (std::vector<NamedFile> way : {source.files, as_saved}) {
      if (with_data) append(way, data.files);
      if (!has(ways, way)) ways.push_back(std::move(way));
    }
  }
  source.files = ways.front();
  source.alternatives.assign(ways.begin() + 1, ways.end());
  return source;
}

std::optional<std::string> guess_notice(const SavedFile& file, const Language& language) {
  const bool declares_coding = language.declares_coding && contains(first_line(file.text), "coding");
  if (file.guessed.empty() || declares_coding || !outline_of(file.text, language).has_foreign_literal)
    return std::nullopt;
  return fmt::format(
      R"(it is not Unicode, and the text in its literals was read as {}; if that is wrong, set "encoding")",
      file.guessed);
}

}  // namespace judge
