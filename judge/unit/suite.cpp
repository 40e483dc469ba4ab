#include "unit/suite.h"

#include <fnmatch.h>

#include <set>

#include "compile/scan/java.h"

namespace judge {
namespace {

// A file of tests, taken apart.
struct SplitFile {
  SplitFile(const NamedFile& whole, const Suite& suite)
      : file(whole),
        is_code(is_code_of(whole, suite)),
        tokens(is_code ? tokens_of(whole.content, suite.syntax) : std::vector<Token>{}),
        pieces(suite.framework->split(whole.content, tokens)),
        prefix(suite.framework->split == split_python ? fs::path(whole.name).stem().string() + "." : "") {}
  SplitFile(SplitFile&&) = default;

  static bool is_code_of(const NamedFile& file, const Suite& suite) {
    const std::string extension = lower_extension(file.name);
    return extension == suite.framework->extension ||
           (suite.framework->split == split_cpp && has(words_of(".cc .cxx .h .hpp .hh"), extension));
  }

  const NamedFile& file;
  bool is_code;
  std::vector<Token> tokens;
  std::vector<Piece> pieces;
  std::string prefix;  // Of its tests' ids.
};

std::vector<SplitFile> split_files(const Suite& suite) {
  std::vector<SplitFile> files;
  files.reserve(suite.files.size());
  for (const NamedFile& file : suite.files) files.emplace_back(file, suite);
  return files;
}

void add_tests(const std::vector<Piece>& pieces, const std::string& prefix, Strings& ids) {
  for (const Piece& piece : pieces) {
    if (piece.is_disabled) continue;
    if (piece.kind == Piece::Kind::test && !has(ids, prefix + piece.names.front()))
      ids.push_back(prefix + piece.names.front());
    add_tests(piece.members, prefix, ids);
  }
}

// Sizes/Stack.Pops/0, Stack/int.Pops and Stack.Pops[3] are all Stack.Pops.
std::string family_of(const std::string& id) {
  std::string plain = id.substr(0, id.find('['));
  const std::size_t dot = plain.find('.');
  if (!contains(plain, "/") || dot == std::string::npos) return plain;
  const std::vector<std::string_view> suite = split(std::string_view(plain).substr(0, dot), '/');
  const std::size_t slash = plain.find('/', dot);
  return std::string(suite.size() == 2 && slash == std::string::npos ? suite[0] : suite[suite.size() > 1 ? 1 : 0]) +
         plain.substr(dot, slash - dot);
}

class Cutter {
 public:
  explicit Cutter(const Suite& suite) : suite_(suite), files_(split_files(suite)) {}

  std::vector<NamedFile> run() {
    for (std::size_t before = SIZE_MAX; before != kept_.size();) {
      before = kept_.size();
      for (const SplitFile& file : files_) keep_wanted(file.pieces, file.prefix, false);
    }
    std::vector<NamedFile> cut;
    for (const SplitFile& file : files_) {
      if (file.is_code) cut.push_back({file.file.name, text_of(file.pieces)});
      if (!file.is_code && used_.contains(fs::path(file.file.name).filename())) cut.push_back(file.file);
    }
    return cut;
  }

 private:
  [[nodiscard]] bool holds_visible(const Piece& piece, const std::string& prefix) const {
    if (piece.kind == Piece::Kind::test) return suite_.is_visible(prefix + piece.names.front());
    return std::ranges::any_of(piece.members, [&](const Piece& member) { return holds_visible(member, prefix); });
  }

  void keep_wanted(const std::vector<Piece>& pieces, const std::string& prefix, bool are_members) {
    const auto is_named = [&](const std::string& name) {
      return used_.contains(name) || (are_members && members_used_.contains(name));
    };
    for (const Piece& piece : pieces) {
      const bool is_used = piece.kind == Piece::Kind::named && std::ranges::any_of(piece.names, is_named);
      if (piece.kind > Piece::Kind::always && !is_used && !holds_visible(piece, prefix)) continue;
      if (kept_.insert(&piece).second && piece.kind != Piece::Kind::import) note_uses(piece);
      keep_wanted(piece.members, prefix, true);
    }
  }

  [[nodiscard]] bool is_a_file(std::string_view stem) const {
    return std::ranges::any_of(files_, [&](const SplitFile& file) { return fs::path(file.file.name).stem() == stem; });
  }

  // A literal may name a file or a method, or have code in braces.
  void note_uses(const Piece& piece) {
    const bool is_function = suite_.framework->split == split_python && has(piece.tokens, "def");
    std::set<std::string_view> locals;
    for (std::size_t i = 0; i < piece.tokens.size(); ++i) {
      const Token& token = piece.tokens[i];
      const bool is_assigned = token.starts_line && i + 2 < piece.tokens.size() && piece.tokens[i + 1] == "=" &&
                               !has(piece.tokens, "global");
      if (is_function && is_assigned) locals.insert(token.text);
      const bool is_member = i > 1 && piece.tokens[i - 1] == "." && !is_a_file(piece.tokens[i - 2].text);
      if (token.kind == Token::Kind::word && !locals.contains(token.text))
        (is_member ? members_used_ : used_).emplace(token.text);
      if (token.kind != Token::Kind::literal) continue;
      used_.insert(fs::path(token.inside()).filename());
      for (const Token& inner : interpolated_in(token, suite_.syntax)) used_.emplace(inner.text);
    }
  }

  [[nodiscard]] std::string text_of(const std::vector<Piece>& pieces) const {
    std::string text;
    for (const Piece& piece : pieces) {
      if (!kept_.contains(&piece)) continue;
      const std::string members = text_of(piece.members);
      const std::string own = without_comments(piece.tokens);
      if (!text.empty() && (contains(own, "\n") || !piece.members.empty())) text += "\n";
      text.append(piece.indent).append(own).append("\n").append(members);
      if (members.empty() && !piece.if_empty.empty()) text += piece.if_empty + "\n";
      if (!piece.closing.empty()) text += piece.closing + "\n";
    }
    return text;
  }

  const Suite& suite_;
  std::vector<SplitFile> files_;
  std::set<const Piece*> kept_;
  std::set<std::string> used_;
  std::set<std::string> members_used_;  // After a dot.
};

}  // namespace

Strings Suite::declared_tests() const {
  Strings ids;
  for (const SplitFile& file : split_files(*this)) add_tests(file.pieces, file.prefix, ids);
  return ids;
}

bool Suite::names(std::string_view glob, const std::string& id) const {
  if (glob.starts_with("unit/")) glob.remove_prefix(5);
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
  return std::ranges::any_of(visible, [&](const std::string& glob) { return names(glob, id); });
}

Suite Suite::visible_part() const { return {framework, syntax, Cutter(*this).run(), submit, {"*"}}; }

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
