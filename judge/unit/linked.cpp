#include "unit/linked.h"

#include "base/store/resources.h"
#include "source/scan/outline.h"

namespace judge {
namespace {

// `int static main_of_submission()` is valid, and may be defined in several files.
void retire_main(std::string& text, const Syntax& syntax) {
  const std::vector<Token> tokens = tokens_of(text, syntax);
  std::vector<std::size_t> places;
  int depth = 0;
  for (std::size_t i = 1; i + 1 < tokens.size(); ++i) {
    depth += static_cast<int>(tokens[i] == "{") - static_cast<int>(tokens[i] == "}");
    if (depth <= 0 && tokens[i] == "main" && tokens[i + 1] == "(" && tokens[i - 1].kind == Token::Kind::word)
      places.push_back(static_cast<std::size_t>(tokens[i].text.data() - text.data()));
  }
  for (; !places.empty(); places.pop_back()) text.replace(places.back(), 4, "static main_of_submission");
}

// A file of tests with the headers that it reaches. They lose their comments, so that more students share it.
std::vector<NamedFile> with_its_headers(const NamedFile& test, const Layout& layout, const Language& language,
                                        const Suite& suite) {
  std::vector<NamedFile> files{test};
  for (std::size_t i = 0; i < files.size(); ++i) {
    const NamedFile file = files[i];
    for (const Import& import : outline_of(file.content, language).imports) {
      const std::string name = (fs::path(file.name).parent_path() / import.name).lexically_normal();
      const auto header = std::ranges::find(layout.files, name, &NamedFile::name);
      if (import.kind == Import::Kind::header && header != layout.files.end() && !holds_file(files, name) &&
          !holds_file(suite.brought, name))
        files.push_back({name, without_comments(tokens_of(header->content, language.syntax)) + "\n"});
    }
  }
  append(files, suite.brought);
  return files;
}

// Optimising the assertions is half of the work of compiling them. What the file includes is still optimised.
void leave_unoptimised(std::string& text, const Syntax& syntax) {
  const std::vector<Token> tokens = tokens_of(text, syntax);
  const auto is_include = [](const Token& token) { return token == "include"; };
  const auto first = std::find_if(
      std::find_if(tokens.rbegin(), tokens.rend(), is_include).base(), tokens.end(),
      [](const Token& token) { return token.starts_line && (token.text.starts_with("TEST") || token == "SCENARIO"); });
  if (first != tokens.end())
    text.insert(static_cast<std::size_t>(first->text.data() - text.data()), R"x(_Pragma("GCC optimize(\"O0\")") )x");
}

}  // namespace

void fit_linked(Source& source, const Language& language, const Suite& suite) {
  for (NamedFile& file : source.files) {
    if (language.owns(file.name)) retire_main(file.content, language.syntax);
  }
  std::vector<NamedFile> forwarders;
  for (const std::string& wanted : suite.submit) {
    if (holds_file(source.files, wanted) || !suite.mentions(fs::path(wanted).filename().string() + '"')) continue;
    if (const NamedFile* file = stand_in_for(wanted, source, language, suite)) {
      const fs::path path = fs::path("/" + file->name).lexically_relative(fs::path("/" + wanted).parent_path());
      forwarders.push_back({wanted, fmt::format("#pragma once\n#include \"{}\"\n", path.string())});
    }
  }
  append(source.files, forwarders);
}

bool tests_have_main(const Suite& suite, const Language& language) {
  return std::ranges::any_of(suite.files, [&](const NamedFile& file) {
    return language.compiles(file.name) && outline_of(file.content, language).main != Outline::Main::none;
  });
}

const NamedFile* brought_file(const Suite& suite, std::string_view name) {
  const auto is_it = [&](const NamedFile& file) { return fs::path(file.name).filename() == name; };
  const auto found = std::ranges::find_if(suite.brought, is_it);
  return found == suite.brought.end() ? nullptr : &*found;
}

// Tests spell a header as "unity.h" or as <gtest/gtest.h>, so its folder and the one above are both searched.
void add_copy(Recipe& recipe, const Suite& suite) {
  append(recipe.layout.files, suite.brought);
  for (const NamedFile& file : suite.brought) {
    const fs::path folder = fs::path(file.name).parent_path();
    for (const fs::path& searched : {folder, folder.parent_path()}) {
      const std::string flag = "-I./" + searched.string();
      if (!has(recipe.language.flags, flag)) recipe.language.flags.push_back(flag);
    }
  }
}

void set_tests_apart(Recipe& recipe, const Suite& suite, const std::function<Strings(const NamedFile&)>& first) {
  Layout& layout = recipe.layout;
  for (NamedFile file : layout.files) {
    if (!holds_file(suite.files, file.name) || !has(layout.sources, "./" + file.name)) continue;
    std::string start;
    for (const std::string& header : suite.brought.empty() ? first(file) : Strings{})
      start += fmt::format("#include <{}>\n", header);
    leave_unoptimised(file.content, recipe.language.syntax);
    file.content.insert(0, start + "#line 1\n");
    layout.apart.push_back(with_its_headers(file, layout, recipe.language, suite));
  }
}

void set_runner_apart(Recipe& recipe, const Suite& suite, const std::string& framework_header) {
  std::vector<NamedFile> headers{{"judge_framework.h", framework_header}};
  for (const std::string name : {"judge_protocol.h", "judge_main_runs.h"})
    headers.push_back({name, std::string(resource("runners/" + name))});
  append(recipe.layout.files, headers);
  std::vector<NamedFile>& part = recipe.layout.apart.emplace_back(1, runner_of(*suite.framework));
  append(part, headers);
  append(part, suite.brought);
}

bool set_copy_apart(Recipe& recipe, const Suite& suite, std::string_view name, const std::string& settings) {
  const NamedFile* source = brought_file(suite, name);
  if (source == nullptr) return false;
  recipe.layout.add_apart({fmt::format("judge_{}", name),
                           fmt::format("#pragma GCC optimize(\"O0\")\n{}#include \"{}\"\n", settings, source->name)});
  append(recipe.layout.apart.back(), suite.brought);
  return true;
}

}  // namespace judge
