#include "unit/pieces.h"

namespace judge {
namespace {

class PythonSplitter {
 public:
  PythonSplitter(std::string_view text, const std::vector<Token>& tokens) : text_(text) {
    int depth = 0;
    for (const Token& token : tokens) {
      if (lines_.empty() || (token.starts_line && depth <= 0)) lines_.emplace_back(&token, 0);
      lines_.back() = {lines_.back().data(), lines_.back().size() + 1};
      depth += nesting_step(token);
    }
  }

  [[nodiscard]] std::size_t lines() const { return lines_.size(); }

  // The statements of the lines from `at` to `end`.
  [[nodiscard]] std::vector<Piece> block(std::size_t at, std::size_t end, const std::string& owner) const {
    std::vector<Piece> pieces;
    while (at < end) {
      std::size_t head = at;
      while (head + 1 < end && lines_[head].front() == "@") ++head;
      std::size_t next = head + 1;
      while (next < end && (depth_of(next) > depth_of(at) ||
                            has(Strings{"else", "elif", "except", "finally"}, lines_[next].front().text)))
        ++next;
      pieces.push_back(statement(at, head, next, owner));
      at = next;
    }
    return pieces;
  }

 private:
  using Line = std::span<const Token>;

  [[nodiscard]] std::size_t depth_of(std::size_t line) const { return indent_of(lines_[line].front(), text_).size(); }

  [[nodiscard]] Line joined(std::size_t from, std::size_t end) const {
    return {lines_[from].data(), lines_[end - 1].data() + lines_[end - 1].size()};
  }

  [[nodiscard]] Piece statement(std::size_t first, std::size_t head, std::size_t end, const std::string& owner) const {
    Piece piece{.tokens = joined(first, end), .indent = indent_of(lines_[first].front(), text_)};
    const Line line = lines_[head].subspan(lines_[head].front() == "async" && lines_[head].size() > 1 ? 1 : 0);
    const std::string name(line.size() > 1 ? line[1].text : "");
    if (line.front() == "class" && end > head + 1) {
      piece.names = {name};
      piece.tokens = joined(first, head + 1);
      piece.members = block(head + 1, end, owner + name + ".");
      piece.if_empty = indent_of(lines_[head + 1].front(), text_) + "pass";
    } else if (line.front() == "def" || line.front() == "class") {
      piece.kind = function_kind(name, joined(first, head + 1));
      piece.names = {piece.kind == Piece::Kind::test ? owner + name : name};
    } else if (line.front() == "import" || line.front() == "from" ||
               (line.front() == "try" && has(piece.tokens, "import"))) {
      piece.kind = Piece::Kind::import;
    } else if (line.front() == "sys" || line.front() == "pytestmark") {
      piece.kind = Piece::Kind::always;
    } else {
      piece.names = assigned_in(head, end);
    }
    return piece;
  }

  static Piece::Kind function_kind(const std::string& name, Line head) {
    const std::string small = lower(name);
    if (name.starts_with("test") && !has(head, "fixture")) return Piece::Kind::test;
    const bool is_hook = small.starts_with("setup") || small.starts_with("teardown") || name.starts_with("__") ||
                         name.starts_with("pytest_");
    return is_hook || has(head, "autouse") ? Piece::Kind::always : Piece::Kind::named;
  }

  // What each line assigns to, or calls a method of.
  [[nodiscard]] Strings assigned_in(std::size_t from, std::size_t end) const {
    Strings names;
    for (const Line line : std::span(lines_).subspan(from, end - from)) {
      for (std::size_t i = 0; i + 1 < line.size() && contains("=,.[:+", line[i + 1].text); i += 2) {
        names.emplace_back(line[i].text);
        if (line[i + 1] != ",") break;
      }
    }
    return names;
  }

  std::string_view text_;
  std::vector<Line> lines_;  // Logical ones.
};

}  // namespace

std::vector<Piece> split_python(std::string_view text, const std::vector<Token>& tokens) {
  const PythonSplitter splitter(text, tokens);
  return splitter.block(0, splitter.lines(), "");
}

}  // namespace judge
