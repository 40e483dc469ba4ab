#include "grammar/shrink/edits.h"
#include "grammar/walker.h"

namespace judge {
namespace {

class Repairer : public Writer<Repairer> {
 public:
  explicit Repairer(const Grammar& grammar) : Writer(grammar) {}

  std::string file(const std::vector<Node>& cases) {
    values_.current[grammar_.count] = std::ssize(cases);
    Strings texts;
    for (const Node& tree : cases) {
      cursors_ = {{&tree, 0}};
      write_case();
      texts.push_back(std::exchange(written_, {}));
    }
    return grammar_.join({texts.begin(), texts.end()});
  }

  std::int64_t number(const Item& item, Range range) { return write(variable_of(item), range.clamp(next().number)); }

  std::string_view text(const Item& item, Range range) {
    const std::string& word = next().text;
    std::size_t at = 0;
    return write_text(variable_of(item), range, range.clamp(std::ssize(word)),
                      [&] { return at < word.size() ? word[at++] : variable_of(item).alphabet.front(); });
  }

  std::size_t choose(const Statement& either) {
    return static_cast<std::size_t>(Range{0, std::ssize(either.blocks) - 1}.clamp(next().number));
  }

  void open(const List* /*list*/, std::int64_t length) {
    constexpr std::int64_t most_padding = 1000;
    const Node& node = next();
    if (length > std::ssize(node.children) + most_padding) throw Broken{"the edit makes a list much longer"};
    cursors_.emplace_back(&node, 0);
  }

  void close() { cursors_.pop_back(); }

 private:
  const Node& next() {
    static const Node simplest;
    auto& [node, at] = cursors_.back();
    return at < node->children.size() ? node->children[at++] : simplest;
  }

  std::vector<std::pair<const Node*, std::size_t>> cursors_;
};

}  // namespace

std::optional<std::string> write_repaired(const Grammar& grammar, const std::vector<Node>& cases) {
  try {
    return Repairer(grammar).file(cases);
  } catch (const Broken&) {
    return std::nullopt;
  }
}

}  // namespace judge
