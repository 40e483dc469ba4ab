#include "unit/suite.h"

#include <fnmatch.h>

#include "source/scan/java.h"
#include "unit/split_file.h"

namespace judge {
namespace {

void add_tests(const std::vector<Piece>& pieces, const std::string& prefix, Strings& ids) {
  for (const Piece& piece : pieces) {
    if (piece.is_disabled) continue;
    if (piece.kind == Piece::Kind::test && !has(ids, prefix + piece.names.front()))
      ids.push_back(prefix + piece.names.front());
    add_tests(piece.members, prefix, ids);
  }
}

void sort_by_decorators(const std::vector<Piece>& pieces, const std::string& prefix, Suite& suite) {
  for (const Piece& piece : pieces) {
    sort_by_decorators(piece.members, prefix, suite);
    if (piece.kind != Piece::Kind::test) continue;
    const std::span head(piece.tokens.begin(), std::find(piece.tokens.begin(), piece.tokens.end(), "def"));
    const auto word = std::find(head.begin(), head.end(), "visibility");
    const bool is_stated = head.end() - word > 2;
    if (has(head, "hide_errors") || (is_stated && word[2].inside() != "visible")) {
      suite.hidden.push_back(prefix + piece.names.front());
    } else if (is_stated) {
      suite.visible.push_back(prefix + piece.names.front());
    }
  }
}

// The tests that a Java class has, with those of the classes and interfaces above it.
void add_methods(const Piece& type, const std::vector<SplitFile>& files, const std::string& owner, Strings& ids,
                 int depth) {
  constexpr int deepest_inheritance = 16;
  for (const Piece& member : type.members) {
    if (member.kind != Piece::Kind::test || member.is_disabled) continue;
    const std::string id = owner + std::string(split(member.names.front(), '.').back());
    if (!has(ids, id)) ids.push_back(id);
  }
  for (const SplitFile& file : files) {
    for (const Piece& base : file.pieces) {
      if (depth < deepest_inheritance && &base != &type && !base.closing.empty() &&
          has(type.tokens, base.names.front()))
        add_methods(base, files, owner, ids, depth + 1);
    }
  }
}

void add_classes(const std::vector<Piece>& pieces, const std::vector<SplitFile>& files, const std::string& outer,
                 Strings& ids) {
  for (const Piece& type : pieces) {
    if (type.closing.empty() || type.is_disabled) continue;
    const std::string owner = outer + type.names.front() + ".";
    if (!has(type.tokens, "abstract") && !has(type.tokens, "interface")) add_methods(type, files, owner, ids, 0);
    add_classes(type.members, files, owner, ids);
  }
}

}  // namespace

std::string family_of(const std::string& id) {
  std::string plain = id.substr(0, id.find('['));
  const std::size_t dot = plain.find('.');
  if (!contains(plain, "/") || dot == std::string::npos) return plain;
  const std::vector<std::string_view> suite = split(std::string_view(plain).substr(0, dot), '/');
  const std::size_t slash = plain.find('/', dot);
  return std::string(suite.size() == 2 && slash == std::string::npos ? suite[0] : suite[suite.size() > 1 ? 1 : 0]) +
         plain.substr(dot, slash - dot);
}

Language Suite::adapted(Language row) const {
  framework->adapt(row, *this);
  row.name = fmt::format("{} with {}", row.name, framework->name);
  if (!framework->install.empty()) row.install = framework->install;
  row.smallest.clear();  // The framework's own smallest file shows whether it works.
  return row;
}

bool Suite::mentions(std::string_view text) const {
  return std::ranges::any_of(files, [&](const NamedFile& file) { return contains(file.content, text); });
}

int Suite::processes_needed() const {
  const auto is_mentioned = [this](const std::string& word) { return mentions(word); };
  return std::ranges::any_of(words_of(framework->forking_words), is_mentioned) ? 4 : 1;
}

void Suite::heed_decorators() {
  if (!is_weighted()) return;
  for (const SplitFile& file : split_files(*this)) sort_by_decorators(file.pieces, file.prefix, *this);
}

Strings Suite::declared_tests() const {
  Strings ids;
  for (const SplitFile& file : split_files(*this)) add_tests(file.pieces, file.prefix, ids);
  return ids;
}

Strings Suite::likely_tests() const {
  if (framework->split != split_java) return declared_tests();
  const std::vector<SplitFile> all = split_files(*this);
  Strings ids;
  for (const SplitFile& file : all) add_classes(file.pieces, all, "", ids);
  return ids;
}

bool Suite::names(std::string_view glob, const std::string& id) const {
  if (glob.starts_with("unit/")) glob.remove_prefix(5);
  if (framework->has_free_names) return id == glob || ::fnmatch(std::string(glob).c_str(), id.c_str(), 0) == 0;
  std::string pattern = replace_all(replace_all(glob, "::", "."), "#", ".");
  pattern = replace_all(replace_all(pattern, std::string(framework->extension) + ".", "."), "()", "");
  const std::string family = "." + family_of(id);
  for (std::size_t dot = 0; dot != std::string::npos; dot = family.find('.', dot + 1)) {
    const bool is_module = dot == 0 && framework->split == split_python && !contains(pattern, ".");
    if (!is_module && ::fnmatch(pattern.c_str(), &family[dot + 1], 0) == 0) return true;
  }
  return false;
}

bool Suite::is_visible(const std::string& id) const {
  const auto names_it = [&](const std::string& glob) { return names(glob, id); };
  return std::ranges::any_of(visible, names_it) && std::ranges::none_of(hidden, names_it);
}

std::vector<NamedFile> Suite::data_files() const {
  std::vector<NamedFile> data = files;
  std::erase_if(data, [&](const NamedFile& file) { return SplitFile::is_code_of(file, *this); });
  return data;
}

Strings Suite::find_targets() const {
  Strings all;
  for (const SplitFile& file : split_files(*this)) {
    if (file.is_code && framework->split == split_python && fs::path(file.file.name).filename() != "conftest.py")
      all.push_back(file.file.name);
    for (const Piece& piece : framework->split == split_java ? file.pieces : std::vector<Piece>{}) {
      if (!piece.closing.empty()) all.push_back(package_in(file.tokens) + piece.names.front());
    }
  }
  return all;
}

}  // namespace judge
