// Cuts the visible tests out of the teacher's files.
#include <set>

#include "unit/split_file.h"

namespace judge {
namespace {

class Cutter {
 public:
  Cutter(const Suite& suite, const Strings& inherited) : suite_(suite), files_(split_files(suite)) {
    for (const std::string& id : inherited) {
      const std::vector<std::string_view> names = split(id, '.');
      used_.insert(names.begin(), names.end() - 1);
      inherited_.emplace(names.back());
    }
  }

  std::vector<NamedFile> run() {
    for (std::size_t before = SIZE_MAX; before != kept_.size();) {
      before = kept_.size();
      for (const SplitFile& file : files_) keep_wanted(file.pieces, file, nullptr);
    }
    std::vector<NamedFile> cut;
    for (const SplitFile& file : files_) {
      if (is_whole(file) || (!file.is_code && used_.contains(fs::path(file.file.name).filename()))) {
        cut.push_back(file.file);
      } else if (file.is_code && (suite_.visible_files.empty() || is_needed(file))) {
        cut.push_back({file.file.name, text_of(file.pieces)});
      }
    }
    return cut;
  }

 private:
  [[nodiscard]] bool is_whole(const SplitFile& file) const { return has(suite_.visible_files, file.file.name); }

  // Beside whole files, even the imports of a file of hidden tests stay hidden.
  [[nodiscard]] bool is_needed(const SplitFile& file) const {
    const fs::path name = fs::path(file.file.name).filename();
    const auto is_wanted = [&](const Piece& piece) {
      return piece.kind > Piece::Kind::always && kept_.contains(&piece);
    };
    return !declares_tests(file.pieces) || used_.contains(name) || used_.contains(name.stem()) ||
           std::ranges::any_of(file.pieces, is_wanted);
  }

  static bool declares_tests(const std::vector<Piece>& pieces) {
    return std::ranges::any_of(
        pieces, [](const Piece& piece) { return piece.kind == Piece::Kind::test || declares_tests(piece.members); });
  }

  // Whether a visible test is this one, as a subclass of its `owner` has it.
  [[nodiscard]] bool is_inherited(const Piece& piece, const Piece* owner) const {
    return piece.kind == Piece::Kind::test && owner != nullptr && !owner->names.empty() &&
           used_.contains(owner->names.front()) &&
           inherited_.contains(std::string(split(piece.names.front(), '.').back()));
  }

  [[nodiscard]] bool holds_visible(const Piece& piece, const std::string& prefix) const {
    if (piece.kind == Piece::Kind::test) return suite_.is_visible(prefix + piece.names.front());
    return std::ranges::any_of(piece.members, [&](const Piece& member) { return holds_visible(member, prefix); });
  }

  void keep_wanted(const std::vector<Piece>& pieces, const SplitFile& file, const Piece* owner) {
    const auto is_named = [&](const std::string& name) {
      return used_.contains(name) || (owner != nullptr && members_used_.contains(name));
    };
    for (const Piece& piece : pieces) {
      const bool is_used = piece.kind == Piece::Kind::named && std::ranges::any_of(piece.names, is_named);
      const bool is_wanted =
          is_used || is_whole(file) || is_inherited(piece, owner) || holds_visible(piece, file.prefix);
      if (piece.kind > Piece::Kind::always && !is_wanted) continue;
      if (kept_.insert(&piece).second && (piece.kind != Piece::Kind::import || is_whole(file))) note_uses(piece);
      keep_wanted(piece.members, file, &piece);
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
  std::set<std::string> inherited_;     // The names of tests, without their classes.
};

}  // namespace

Suite Suite::visible_part(const Strings& inherited) const {
  Suite cut{framework, syntax, Cutter(*this, inherited).run(), submit, {"*"}};
  cut.brought = brought;
  cut.libraries = libraries;
  return cut;
}

}  // namespace judge
