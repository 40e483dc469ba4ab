#include "compile/layout.h"

#include <functional>

#include "compile/java.h"

namespace judge {
namespace {

constexpr std::string_view fixed_stem = "submitted_source";

// The text is UTF-8 by now, whatever the file's own declaration says.
void disarm_coding_declaration(std::string& text) {
  std::size_t start = 0;
  for (int line = 0; line < 2 && start < text.size(); ++line) {
    const std::string_view content = first_line(std::string_view(text).substr(start));
    if (trim(content).starts_with('#') && (contains(content, "coding:") || contains(content, "coding="))) {
      text.replace(start, content.size(), content.size(), '#');
    }
    start += content.size() + 1;
  }
}

void choose_entry_file(Layout& layout, const Language& language, const Strings& included) {
  std::vector<const NamedFile*> candidates;
  for (const NamedFile& file : layout.files) {
    if (has(layout.sources, "./" + file.name)) candidates.push_back(&file);
  }
  const auto narrow = [&](auto keeps) {
    if (std::ranges::any_of(candidates, keeps)) std::erase_if(candidates, std::not_fn(keeps));
  };
  for (const std::string_view stem : {"__main__", "main", "index"}) {
    narrow([&](const NamedFile* file) { return lower(fs::path(file->name).stem().native()) == stem; });
  }
  // Failing that, the file that no other one names.
  narrow([&](const NamedFile* file) {
    const std::string stem = fs::path(file->name).stem();
    return std::ranges::none_of(layout.files, [&](const NamedFile& other) {
      return &other != file &&
             std::ranges::any_of(Strings{"import ", "from ", "mod ", "./"},
                                 [&](const std::string& lead) { return contains(other.content, lead + stem); });
    });
  });
  narrow([&](const NamedFile* file) { return !has(included, file->name); });
  if (candidates.size() == 1) {
    layout.entry = candidates.front()->name;
  } else {
    layout.error =
        fmt::format("cannot tell which file starts the program; call it main{}", language.extensions.front());
  }
}

}  // namespace

Layout lay_out(const Source& source, const Language& language) {
  Layout layout{.files = source.files, .entry = source.entry};
  if (layout.files.size() == 1) {
    std::string& name = layout.files.front().name;
    const std::string extension = lower_extension(name);
    const bool matters = language.entry == EntryRule::main && has(language.extensions, extension);  // .mjs is not .js.
    name = std::string(fixed_stem) + (matters ? extension : language.extensions.front());
    if (language.entry != EntryRule::java) layout.entry.clear();
  }
  if (language.entry == EntryRule::java) arrange_java(layout);
  for (NamedFile& file : layout.files) {
    if (!language.compiles(file.name)) continue;
    if (language.entry == EntryRule::python) disarm_coding_declaration(file.content);
    // A source file that another one includes must not be compiled a second time.
    const std::string included = fmt::format("include \"{}\"", fs::path(file.name).filename().string());
    const auto includes_it = [&](const NamedFile& other) { return contains(other.content, included); };
    if (!language.gcc_style || std::ranges::none_of(layout.files, includes_it))
      layout.sources.push_back("./" + file.name);
  }
  if (layout.sources.empty()) {
    layout.error = fmt::format("there is no {} source file", language.name);
  } else if (layout.entry.empty() && (language.entry == EntryRule::main || language.entry == EntryRule::python)) {
    choose_entry_file(layout, language, source.included);
  }
  return layout;
}

std::string with_own_name(std::string_view message, const Source& source) {
  if (source.files.size() != 1) return std::string(message);
  std::string named;
  for (std::size_t at = 0; (at = message.find(fixed_stem)) != std::string_view::npos;) {
    named.append(message.substr(0, at - (message.substr(0, at).ends_with("./") ? 2 : 0)))
        .append(source.files.front().name);
    at += fixed_stem.size();
    if (at < message.size() && message[at] == '.') {
      while (++at < message.size() && is_name_char(message[at])) continue;
    }
    message.remove_prefix(at);
  }
  return named.append(message);
}

}  // namespace judge
