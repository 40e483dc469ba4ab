#include <set>

#include "base/store/resources.h"
#include "compile/project/imports.h"
#include "compile/scan/java.h"
#include "compile/scan/outline.h"
#include "unit/suite.h"

namespace judge {
namespace {

bool holds_file(const std::vector<NamedFile>& files, const std::string& name) {
  return std::ranges::count(files, name, &NamedFile::name) > 0;
}

// The student's file that stands for the one that the tests ask for: by its name, or as the only one of its kind.
const NamedFile* stand_in_for(const std::string& wanted, const Source& source, const Language& language,
                              const Suite& suite) {
  const auto plain = [](const std::string& name) {
    return lower(fs::path(without_copy_number(name)).filename().native());
  };
  std::vector<const NamedFile*> files;
  for (const NamedFile& file : source.files) {
    const auto is_it = [&](const std::string& other) { return other != wanted && plain(other) == plain(file.name); };
    const bool is_anothers =
        std::ranges::any_of(suite.submit, is_it) && language.compiles(file.name) == language.compiles(wanted);
    if (language.owns(file.name) && !has(source.included, file.name) && !is_anothers) files.push_back(&file);
  }
  keep_best(files, [&](const NamedFile* file) {
    return std::tuple(plain(file->name) == plain(wanted), language.compiles(file->name) == language.compiles(wanted),
                      fs::path(plain(file->name)).stem() == fs::path(plain(wanted)).stem());
  });
  return files.size() == 1 ? files.front() : nullptr;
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

void fit_modules(Source& source, const Language& language, const Suite& suite) {
  std::erase_if(source.files, [](const NamedFile& file) { return fs::path(file.name).filename() == "conftest.py"; });
  std::vector<NamedFile> copies;
  for (const std::string& wanted : suite.submit) {
    const NamedFile* file = holds_file(source.files, wanted) ? nullptr : stand_in_for(wanted, source, language, suite);
    if (file != nullptr) copies.push_back({wanted, file->content});
  }
  append(source.files, copies);
}

// The package that the tests import the class from, or else their own.
std::string package_wanted(const Suite& suite) {
  const std::string name = fs::path(suite.submit.front()).stem();
  std::string own;
  for (const NamedFile& file : suite.files) {
    const std::vector<Token> tokens = tokens_of(file.content, suite.syntax);
    if (own.empty()) own = package_in(tokens);
    for (auto at = tokens.begin(); (at = std::find(at, tokens.end(), "import")) != tokens.end();) {
      std::string path;
      for (++at; at != tokens.end() && *at != ";"; ++at) path += *at == "static" ? "" : at->text;
      const bool is_library = path.starts_with("java.") || path.starts_with("javax.") || path.starts_with("org.junit.");
      const std::size_t end = std::min((path + ".").find("." + name + "."), path.rfind(".*"));
      if (!is_library && end != std::string::npos) return path.substr(0, end + 1);
    }
  }
  return own;
}

// An IDE puts a class in a package of its own choosing.
void fit_packages(Source& source, const Language& language, const Suite& suite) {
  const NamedFile* lead = stand_in_for(suite.submit.front(), source, language, suite);
  const std::string given =
      package_in(tokens_of((lead != nullptr ? *lead : source.files.front()).content, language.syntax));
  const std::string wanted = package_wanted(suite);
  for (NamedFile& file : source.files) {
    if (given == wanted || !language.compiles(file.name) || has(source.included, file.name)) continue;
    const std::vector<Token> tokens = tokens_of(file.content, language.syntax);
    if (package_in(tokens) != given) continue;
    const auto end = std::find(tokens.begin(), tokens.end(), ";");
    const std::string line = wanted.empty() ? "" : fmt::format("package {}; ", wanted.substr(0, wanted.size() - 1));
    if (given.empty() || end == tokens.end()) {
      file.content.insert(0, line);
    } else {
      file.content.replace(static_cast<std::size_t>(tokens.front().text.data() - file.content.data()),
                           static_cast<std::size_t>(end->text.end() - tokens.front().text.begin()), line);
    }
  }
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

void set_tests_apart(Layout& layout, const Language& language, const Suite& suite) {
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
}

}  // namespace

Recipe unit_recipe(Source source, const Language& language, const Suite& suite, CompileLimits limits) {
  const NamedFile runner{std::string(suite.framework->runner),
                         std::string(resource("runners/" + std::string(suite.framework->runner)))};
  std::erase_if(source.files,
                [&](const NamedFile& file) { return holds_file(suite.files, file.name) || file.name == runner.name; });
  const bool is_linked = language.entry == EntryRule::linker;
  if (!source.files.empty())
    (is_linked ? fit_linked : (language.entry == EntryRule::java ? fit_packages : fit_modules))(source, language,
                                                                                                suite);
  for (const NamedFile& file : suite.files) source.included.push_back(file.name);
  append(source.files, suite.files);
  source.files.push_back(runner);
  source.entry = language.entry == EntryRule::java ? fs::path(runner.name).stem().string() : runner.name;

  Recipe recipe(source, suite.framework->adapted(language), limits);
  if (!is_linked) return recipe;
  set_tests_apart(recipe.layout, language, suite);
  recipe.layout.apart.push_back({runner});
  return recipe;
}

}  // namespace judge
