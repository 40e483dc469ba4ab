#include "source/source.h"

#include "base/text/encoding.h"
#include "source/notebook.h"

namespace judge {

namespace {

// A character of two bytes can end in the byte of a backslash. Under a wrong guess, that would continue a comment over
// the next line of code.
void end_foreign_lines(std::string& text) {
  for (std::size_t at = 1; (at = text.find("\\\n", at)) != std::string::npos; ++at) {
    if (!is_ascii(std::string_view(text).substr(at - 1, 1))) text[at] = '?';
  }
}

}  // namespace

Bytes Source::size() const {
  Bytes total;
  for (const NamedFile& file : files) total += bytes(has(data, file.name) ? 0 : file.content.size());
  return total;
}

SavedFile SavedFile::of(std::string name, std::string_view saved, const std::string& encoding) {
  Decoded decoded = decode(saved, encoding);
  if (is_notebook(name)) return {as_program_name(name), program_in_notebook(name, decoded.text)};
  std::string plain = is_utf8(saved) ? "" : decode_data(saved);
  if (plain == decoded.text) plain.clear();
  if (!decoded.guessed.empty()) end_foreign_lines(decoded.text);
  return {std::move(name), std::move(decoded.text), std::move(plain), std::move(decoded.guessed)};
}

Source load_source(const fs::path& path, Role role, const LanguageTable& languages, const std::string& encoding) {
  Source source{.name = full_path(path).filename(), .role = role};
  std::vector<NamedFile> as_saved;
  Bytes size;
  const auto add = [&](const fs::path& file, const std::string& name) {
    const std::string content = read_file(file, largest_source);
    const bool is_text = languages.is_code(file) || content.starts_with("#!");
    const SavedFile saved = is_text ? SavedFile::of(name, content, encoding) : SavedFile{name, content};
    source.files.push_back({saved.name, saved.text});
    as_saved.push_back({saved.name, saved.as_saved()});
    if (source.files.size() > most_source_files || (size += bytes(content.size())) > largest_source) {
      throw InputError(path,
                       {"a program may have {} files and {} in all", most_source_files, to_string(largest_source)},
                       "give the folder of one program");
    }
  };
  if (!fs::is_directory(path)) add(path, source.name);
  for (const fs::path& file : fs::is_directory(path) ? files_below(path) : std::vector<fs::path>{})
    add(path / file, file);
  if (as_saved != source.files) source.alternatives.push_back(std::move(as_saved));
  return source;
}

const Language* language_of(const Source& source, const LanguageTable& languages) {
  if (!source.language.empty()) return languages.named(source.language);
  std::map<const Language*, int> files;
  const Language* best = nullptr;
  for (const NamedFile& file : source.files) {
    const Language* language = languages.for_file(file.name);
    if (language != nullptr && ++files[language] > files[best]) best = language;
  }
  return best;
}

bool is_scripted(const Source& source) {
  return source.role == Role::tool && std::ranges::any_of(source.files, [](const NamedFile& file) {
           return file.name == "build" || file.name == "run";
         });
}

}  // namespace judge
