// GoogleTest, with gMock.
#include "source/scan/outline.h"
#include "unit/unit_recipe.h"

namespace judge {
namespace {

void adapt_to_gtest(Language& row) {
  append(row.depends, {"{root}/include/gtest", "{root}/include/gmock", "{root}/lib/*-linux-gnu/libgtest.a"});
  row.allowance.memory += mebibytes(4);
}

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

bool tests_include(const Suite& suite, const std::string& name) {
  const std::string spelt = fs::path(name).filename().string() + '"';
  return std::ranges::any_of(suite.files, [&](const NamedFile& file) { return contains(file.content, spelt); });
}

void fit_linked(Source& source, const Language& language, const Suite& suite) {
  for (NamedFile& file : source.files) {
    if (language.owns(file.name)) retire_main(file.content, language.syntax);
  }
  std::vector<NamedFile> forwarders;
  for (const std::string& wanted : suite.submit) {
    if (holds_file(source.files, wanted) || !tests_include(suite, wanted)) continue;
    if (const NamedFile* file = stand_in_for(wanted, source, language, suite)) {
      const fs::path path = fs::path("/" + file->name).lexically_relative(fs::path("/" + wanted).parent_path());
      forwarders.push_back({wanted, fmt::format("#pragma once\n#include \"{}\"\n", path.string())});
    }
  }
  append(source.files, forwarders);
}

// A file of tests with the headers that it reaches. They lose their comments, so that more students share it.
std::vector<NamedFile> with_its_headers(const NamedFile& test, const Layout& layout, const Language& language) {
  std::vector<NamedFile> files{test};
  for (std::size_t i = 0; i < files.size(); ++i) {
    const NamedFile file = files[i];
    for (const Import& import : outline_of(file.content, language).imports) {
      const std::string name = (fs::path(file.name).parent_path() / import.name).lexically_normal();
      const auto header = std::ranges::find(layout.files, name, &NamedFile::name);
      if (import.kind == Import::Kind::header && header != layout.files.end() && !holds_file(files, name))
        files.push_back({name, without_comments(tokens_of(header->content, language.syntax)) + "\n"});
    }
  }
  return files;
}

// Optimising the assertions is half of the work of compiling them. What the file includes is still optimised.
void leave_unoptimised(std::string& text, const Syntax& syntax) {
  const std::vector<Token> tokens = tokens_of(text, syntax);
  const auto is_include = [](const Token& token) { return token == "include"; };
  const auto first =
      std::find_if(std::find_if(tokens.rbegin(), tokens.rend(), is_include).base(), tokens.end(),
                   [](const Token& token) { return token.starts_line && token.text.starts_with("TEST"); });
  if (first != tokens.end())
    text.insert(static_cast<std::size_t>(first->text.data() - text.data()), R"x(_Pragma("GCC optimize(\"O0\")") )x");
}

void set_tests_apart(Recipe& recipe, const Suite& suite) {
  Layout& layout = recipe.layout;
  const Language& language = recipe.language;
  const auto mocks = [](const NamedFile& file) { return contains(file.content, "gmock"); };
  const bool uses_mocks = std::ranges::any_of(suite.files, mocks);
  layout.libraries = uses_mocks ? Strings{"-lgmock", "-lgtest", "-pthread"} : Strings{"-lgtest", "-pthread"};
  for (NamedFile& file : layout.files) {
    if (!holds_file(suite.files, file.name) || !has(layout.sources, "./" + file.name)) continue;
    leave_unoptimised(file.content, language.syntax);
    // First, where it can be precompiled.
    file.content.insert(
        0, fmt::format("#include <gtest/gtest.h>\n{}#line 1\n", mocks(file) ? "#include <gmock/gmock.h>\n" : ""));
    layout.apart.push_back(with_its_headers(file, layout, language));
  }
  layout.apart.push_back({released_runner(*suite.framework)});
}

void equip_for_gtest(Recipe& recipe, const Suite& suite) {
  recipe.layout.apart.back() = {runner_of(*suite.framework)};
  recipe.layout.libraries.emplace_back("-Wl,--wrap=_ZN7testing8UnitTest3RunEv");
}

}  // namespace

Framework gtest_framework() {
  return {.id = "gtest",
          .name = "GoogleTest",
          .extension = ".cpp",
          .runner = "judge_gtest.cpp",
          .install = "sudo apt install libgtest-dev libgmock-dev",
          .smallest = {"smallest_test.cpp", "#include <gtest/gtest.h>\nTEST(Smallest, Passes) {}\n"},
          .split = split_cpp,
          .fit = fit_linked,
          .adapt = adapt_to_gtest,
          .arrange = set_tests_apart,
          .equip = equip_for_gtest,
          .complaint_at_exit = "leaked mock object"};
}

}  // namespace judge
