#include "source/layout.h"

#include "base/store/resources.h"
#include "base/text/encoding.h"
#include "source/notebook.h"
#include "source/project/import_mending.h"
#include "source/scan/java.h"
#include "source/scan/outline.h"

namespace judge {
namespace {

constexpr std::string_view fixed_stem = "submitted_source";

// Text that is UTF-8 by now must be read as such, whatever the file's own declaration says.
void disarm_coding_declaration(std::string& text) {
  if (!is_utf8(text)) return;
  std::size_t start = 0;
  for (int line = 0; line < 2 && start < text.size(); ++line) {
    const std::string_view content = first_line(std::string_view(text).substr(start));
    if (trim(content).starts_with('#') && (contains(content, "coding:") || contains(content, "coding="))) {
      text.replace(start, content.size(), content.size(), '#');
    }
    start += content.size() + 1;
  }
}

void wrap_inner_main(std::string& text, const Language& language) {
  const std::vector<Token> tokens = tokens_of(text, language.syntax);
  std::string type;
  std::string owner;
  int depth = 0;
  for (std::size_t i = 0; i + 2 < tokens.size(); ++i) {
    depth += static_cast<int>(tokens[i] == "{") - static_cast<int>(tokens[i] == "}");
    if (depth == 0 && (tokens[i] == "object" || tokens[i] == "class")) type = tokens[i + 1].text;
    if (tokens[i].kind != Token::Kind::word || tokens[i + 1] != language.main_name || tokens[i + 2] != "(") continue;
    if (depth == 0) return;
    owner = type;
  }
  if (!owner.empty()) text += replace_all(language.main_wrapper, "{owner}", owner) + "\n";
}

void choose_entry_file(Layout& layout, const Language& language, const Strings& included,
                       const std::set<std::size_t>& imported) {
  std::vector<std::size_t> candidates;
  for (std::size_t file = 0; file < layout.files.size(); ++file) {
    if (language.compiles(layout.files[file].name)) candidates.push_back(file);
  }
  keep_best(candidates, [&](std::size_t file) {
    const std::string& name = layout.files[file].name;
    const std::string stem = lower(fs::path(name).stem().native());
    return std::tuple(stem == "__main__", stem == "main", stem == "index", !imported.contains(file),
                      !has(included, name));
  });
  if (candidates.size() == 1) {
    layout.entry = layout.files[candidates.front()].name;
  } else {
    layout.error =
        fmt::format("cannot tell which file starts the program; call it main{}", language.extensions.front());
  }
}

void give_fixed_name(Layout& layout, const Language& language) {
  std::string& name = layout.files.front().name;
  const std::string extension = lower_extension(name);
  const bool matters = language.entry == EntryRule::main && has(language.extensions, extension);  // .mjs is not .js.
  name = std::string(fixed_stem) + (matters ? extension : language.extensions.front());
  if (language.entry != EntryRule::java) layout.entry.clear();
}

// The compiler writes a file called "program", so the source steps aside if it has one of that name, or a folder.
void make_room_for_program(Layout& layout, const Language& language) {
  const auto is_in_the_way = [](const NamedFile& file) { return (file.name + "/").starts_with("program/"); };
  if (!has(language.compile, "program") || std::ranges::none_of(layout.files, is_in_the_way)) return;
  for (NamedFile& file : layout.files) file.name.insert(0, "source/");
  if (!layout.entry.empty() && language.starts_at_a_file()) layout.entry.insert(0, "source/");
}

// A library that needs a screen gives way to one of runners/stand_ins/, if the source names it.
void add_stand_ins(Layout& layout, const Language& language) {
  for (NamedFile& stand_in : resources_below("runners/stand_ins/" + language.id + "/")) {
    const std::string name = fs::path(stand_in.name).stem();
    const auto is_own = [&](const NamedFile& file) {
      return same_ignoring_case(fs::path(file.name).stem().native(), name);
    };
    const auto names_it = [&](const NamedFile& file) {
      return std::ranges::any_of(tokens_of(file.content, language.syntax),
                                 [&](const Token& token) { return same_ignoring_case(token.text, name); });
    };
    if (std::ranges::none_of(layout.files, is_own) && std::ranges::any_of(layout.files, names_it))
      layout.files.push_back(std::move(stand_in));
  }
}

}  // namespace

void Layout::add_apart(const NamedFile& source) {
  files.push_back(source);
  sources.push_back("./" + source.name);
  apart.push_back({source});
}

Strings Layout::as_package(const Language& language) const {
  const auto is_run_by_name = [&](const NamedFile& file) {
    const auto says_ignore = [](std::string_view line) {
      return trim(line) == "//go:build ignore" || trim(line) == "// +build ignore";
    };
    return std::ranges::any_of(lines_of(file.content), says_ignore) &&
           outline_of(file.content, language).main != Outline::Main::none;
  };
  if (sources.size() < 2 || std::ranges::any_of(files, is_run_by_name)) return sources;
  return {fs::path(sources.front()).parent_path()};
}

Layout lay_out(const Source& source, const Language& language) {
  Layout layout{.files = source.files, .entry = source.entry};
  if (layout.files.size() == 1) give_fixed_name(layout, language);
  for (const NamedFile& file : layout.files) {
    if (source.role != Role::tool && !language.owns(file.name)) layout.data.push_back(file);
  }
  const std::set<std::size_t> imported = mend_imports(layout.files, language, source.included);
  make_room_for_program(layout, language);
  if (language.entry == EntryRule::java) arrange_java(layout, language);
  for (std::size_t i = 0; i < layout.files.size(); ++i) {
    NamedFile& file = layout.files[i];
    if (!language.compiles(file.name)) continue;
    if (language.declares_coding) disarm_coding_declaration(file.content);
    if (!language.main_wrapper.empty()) wrap_inner_main(file.content, language);
    // A source file that another one includes must not be compiled a second time.
    if (language.entry != EntryRule::linker || !imported.contains(i)) layout.sources.push_back("./" + file.name);
  }
  if (layout.sources.empty()) {
    layout.error = fmt::format("there is no {} source file", language.name);
  } else if (layout.entry.empty() && language.starts_at_a_file()) {
    choose_entry_file(layout, language, source.included, imported);
  }
  add_stand_ins(layout, language);
  return layout;
}

std::string with_own_name(std::string_view message, const Source& source) {
  std::string named;
  for (std::size_t at = 0; source.files.size() == 1 && (at = message.find(fixed_stem)) != std::string_view::npos;) {
    named.append(message.substr(0, at - (message.substr(0, at).ends_with("./") ? 2 : 0)))
        .append(source.files.front().name);
    at += fixed_stem.size();
    if (at < message.size() && message[at] == '.') {
      while (++at < message.size() && is_name_char(message[at])) continue;
    }
    message.remove_prefix(at);
  }
  named.append(message);
  for (const NamedFile& file : source.files) named = with_cells(std::move(named), file);
  return named;
}

}  // namespace judge
