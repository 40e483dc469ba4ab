#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/yaml.h>

#include <set>
#include <sstream>

#include "base/formats/yaml.h"
#include "base/store/resources.h"
#include "base/text/encoding.h"
#include "base/text/unicode.h"

namespace judge {

namespace {

// At a stray comma or bracket after a whole document, yaml-cpp reads empty documents until memory runs out.
void require_progress(const std::string& text) {
  using Mark = const YAML::Mark&;
  using Text = const std::string&;
  using Anchor = YAML::anchor_t;
  using Style = YAML::EmitterStyle::value;
  struct Watcher : YAML::EventHandler {
    void OnDocumentStart(Mark mark) override {
      if (std::exchange(start, mark.pos) == mark.pos) throw YAML::ParserException(mark, "text after the end of a flow");
    }
    // NOLINTBEGIN(readability-named-parameter)
    void OnDocumentEnd() override {}
    void OnNull(Mark, Anchor) override {}
    void OnAlias(Mark, Anchor) override {}
    void OnScalar(Mark, Text, Anchor, Text) override {}
    void OnSequenceStart(Mark, Text, Anchor, Style) override {}
    void OnSequenceEnd() override {}
    void OnMapStart(Mark, Text, Anchor, Style) override {}
    void OnMapEnd() override {}
    // NOLINTEND(readability-named-parameter)
    int start = -1;
  } watcher;
  std::istringstream stream(text);
  for (YAML::Parser parser(stream); parser.HandleNextDocument(watcher);) continue;
}

}  // namespace

// Turns yaml-cpp's tree into ours, and its syntax errors into advice.
class YamlReader {
 public:
  YamlReader(const std::string& text, const std::string& file, const Strings& repeatable)
      : text_(text), repeatable_(repeatable) {
    const std::vector<std::string_view> lines = split(text, '\n');
    document_ = std::make_shared<Yaml::Document>(Yaml::Document{file, {lines.begin(), lines.end()}});
  }

  Yaml read() {
    try {
      require_progress(text_);
      std::vector<YAML::Node> documents = YAML::LoadAll(text_);
      std::erase_if(documents, [](const YAML::Node& document) { return document.IsNull(); });
      if (documents.size() > 1) {
        throw InputError(document_->place_at(documents[1].Mark().line, 0), "a second document starts here",
                         R"(remove the "---" line above it)");
      }
      return convert(documents.empty() ? YAML::Node() : documents.front(), "", {}, 0);
    } catch (const YAML::Exception& error) {
      refuse_syntax(error);
    }
  }

  Yaml read_unchecked() { return convert(YAML::Load(text_), "", {}, 0); }

 private:
  static constexpr int deepest = 40;

  Yaml convert(const YAML::Node& node, const std::string& key, const YAML::Mark& mark, int depth) {
    Yaml value;
    value.document_ = document_;
    value.key_ = key;
    value.line_ = mark.line;
    value.column_ = mark.column;
    if (depth > deepest) value.fail({"values nest more than {} deep", deepest}, "flatten them");
    if (++values_ > most_values_) value.fail({"its aliases expand to more than {} values", most_values_}, "use fewer");
    if (node.IsScalar()) {
      value.kind_ = Yaml::Kind::text;
      value.text_ = node.Scalar();
      value.quoted_ = node.Tag() != "?";
    } else if (node.IsSequence()) {
      value.kind_ = Yaml::Kind::list;
      for (const YAML::Node& item : node) value.children_.push_back(convert(item, key, item.Mark(), depth + 1));
    } else if (node.IsMap()) {
      value.kind_ = Yaml::Kind::map;
      std::set<std::string> seen;
      for (const auto& entry : node) {
        const Yaml& child =
            value.children_.emplace_back(convert(entry.second, entry.first.Scalar(), entry.first.Mark(), depth + 1));
        if (seen.insert(child.key_).second) continue;
        if (depth > 0 || !has(repeatable_, child.key_)) child.fail({R"("{}" is given twice)", child.key_}, "keep one");
        join_last(value.children_);
      }
    }
    return value;
  }

  // With the earlier entry of the same key.
  static void join_last(std::vector<Yaml>& entries) {
    const auto items_of = [](const Yaml& list) { return list.is_text() ? std::vector{list} : list.items(); };
    Yaml& first = *std::ranges::find(entries, entries.back().key_, &Yaml::key_);
    if (!first.is_list()) first.children_ = items_of(first);
    first.kind_ = Yaml::Kind::list;
    append(first.children_, items_of(entries.back()));
    entries.pop_back();
  }

  [[noreturn]] void refuse_syntax(const YAML::Exception& error) const {
    const Strings& lines = document_->lines;
    auto index = std::min(static_cast<std::size_t>(std::max(error.mark.line, 0)), lines.size() - 1);
    while (index > 0 && trim(lines[index]).empty()) --index;
    const std::string_view line = lines[index];
    const char* cure = "check the indentation, and quote any text that holds a colon";
    if (contains(error.msg, "flow"))
      cure = "inside {...} or [...], quote text that holds brackets or commas, or use the block style";
    if (contains(line, "\t")) cure = "indent with spaces, not tabs";
    const int at = static_cast<int>(index);
    throw InputError(document_->place_at(at, at == error.mark.line ? error.mark.column : static_cast<int>(line.size())),
                     {"not valid YAML ({})", error.msg}, cure);
  }

  const std::string& text_;
  std::shared_ptr<const Yaml::Document> document_;
  const Strings& repeatable_;
  const std::size_t most_values_ = std::max<std::size_t>(200'000, text_.size());  // Only aliases can pass this.
  std::size_t values_ = 0;
};

Yaml Yaml::parse(const std::string& text, const std::string& file, const Strings& repeatable) {
  // A page pasted from a browser indents with no-break spaces.
  return YamlReader(replace_all(text, "\u00A0", " "), file, repeatable).read();
}

Yaml Yaml::built_in(const std::string& name) {
  return YamlReader(std::string(resource(name)), "the built-in " + name, {}).read_unchecked();
}

Yaml Yaml::load(const fs::path& path, const Strings& repeatable) {
  std::error_code absent;
  return parse(fs::exists(fs::symlink_status(path, absent)) ? read_text(path, mebibytes(1)) : "",
               path.lexically_normal(), repeatable);
}

std::string read_encoding(const Yaml& value) {
  if (value && !is_encoding(value.text()))
    value.fail({R"(unknown encoding "{}")", value.text()}, "name a code page, as in windows-1251 or gbk");
  return value.text_or("");
}

}  // namespace judge
