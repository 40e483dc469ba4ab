#include "compile/source.h"

#include "base/encoding.h"

namespace judge {
namespace {

// The end of the literal that opens at `at`. An apostrophe after a digit separates digits, and opens nothing.
std::size_t literal_end(std::string_view text, std::size_t at) {
  const auto after = [&](std::string_view closer, std::size_t from) {
    const std::size_t found = text.find(closer, from);
    return found == std::string_view::npos ? text.size() : found + closer.size();
  };
  if (text.substr(at).starts_with(R"(""")")) return after(R"(""")", at + 3);
  if (text[at] == '"' && at > 0 && text[at - 1] == 'R') {
    const std::string_view delimiter = text.substr(at + 1, text.find('(', at) - at - 1);
    if (delimiter.size() <= 16) return after(")" + std::string(delimiter) + '"', at);
  }
  if (text[at] == '\'' && at > 0 && is_digit(text[at - 1])) return at + 1;
  std::size_t end = at + 1;
  while (end < text.size() && text[end] != text[at] && text[end] != '\n') end += text[end] == '\\' ? 2 : 1;
  return std::min(end + 1, text.size());
}

}  // namespace

Bytes Source::size() const {
  Bytes total;
  for (const NamedFile& file : files) total += bytes(file.content.size());
  return total;
}

Source load_source(const fs::path& path, Role role, const LanguageTable& languages) {
  Source source{.name = full_path(path).filename(), .role = role};
  const auto add = [&](const fs::path& file, const std::string& name) {
    std::string content = read_file(file, largest_source);
    source.files.push_back(
        {name, languages.is_code(file) || content.starts_with("#!") ? decode_text(content) : std::move(content)});
    if (source.files.size() > most_source_files || source.size() > largest_source) {
      throw InputError("{}: a program may have {} files and {} in all; give the folder of one program", path.string(),
                       most_source_files, to_string(largest_source));
    }
  };
  if (!fs::is_directory(path)) {
    add(path, source.name);
    return source;
  }
  for (const fs::path& file : files_below(path)) {
    if (role != Role::submission || languages.is_code(file)) add(path / file, file);
  }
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

std::string code_only(std::string_view text) {
  std::string code(text);
  const auto blank = [&](std::size_t from, std::size_t to) {
    for (std::size_t i = from; i < to; ++i) code[i] = code[i] == '\n' ? '\n' : ' ';
  };
  for (std::size_t at = 0; at < text.size();) {
    const std::string_view rest = text.substr(at);
    std::size_t end = at + 1;
    if (rest.starts_with("//")) {
      blank(at, end = at + first_line(rest).size());
    } else if (rest.starts_with("/*")) {
      blank(at, end = at + std::min(rest.find("*/", 2), rest.size() - 2) + 2);
    } else if (rest.front() == '"' || rest.front() == '\'') {
      end = literal_end(text, at);
      blank(at + 1, end - 1);
    }
    at = end;
  }
  return code;
}

}  // namespace judge
