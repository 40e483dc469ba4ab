#include "exchange/found_tests.h"

#include "base/text/encoding.h"
#include "source/project/assembly.h"
#include "source/project/use_graph.h"

namespace judge {
namespace {

// A file is of a framework if it has one of `signs`, and one of `tests` too if it holds tests.
struct FrameworkSigns {
  std::string_view id;
  std::string_view signs;
  std::string_view tests;
};
constexpr FrameworkSigns framework_signs[] = {
    {"junit", "org.junit|junit.framework", "@Test|@ParameterizedTest|@RepeatedTest|TestCase"},
    {"gtest", "gtest/gtest.h|gmock/gmock.h|gtest.h\"", "TEST(|TEST_F(|TEST_P(|TYPED_TEST("},
    {"doctest", "doctest.h", "TEST_CASE|SCENARIO"},
    {"catch2", "catch.hpp|catch2/|catch_amalgamated", "TEST_CASE|SCENARIO"},
    {"unity", "unity.h", "RUN_TEST|TEST_ASSERT"},
    {"check", "<check.h>|\"check.h\"", "START_TEST"},
    {"cmocka", "cmocka.h", "cmocka_unit_test"},
    {"pytest", "pytest", "def test"},
    {"unittest", "unittest", "TestCase"},
    {"pytest", "assert", "def test"}};

bool says_one_of(const std::string& text, std::string_view words) {
  return std::ranges::any_of(split(words, '|'), [&](std::string_view word) { return contains(text, word); });
}

bool holds_tests(const NamedFile& file, const FrameworkSigns& signs, const Framework& framework,
                 const LanguageTable& languages) {
  return languages.for_file(framework.smallest.name)->compiles(file.name) && !framework.is_part_of_a_copy(file.name) &&
         says_one_of(file.content, signs.signs) && says_one_of(file.content, signs.tests);
}

// Whether all that the line does is to switch a test off.
bool is_switch(std::string_view line) {
  const std::string_view text = trim(line);
  return ((text.starts_with("@Disabled") || text.starts_with("@Ignore") || text.starts_with("@unittest.skip(") ||
           text.starts_with("@pytest.mark.skip(")) &&
          std::ranges::count(text, '(') == std::ranges::count(text, ')') && std::ranges::count(text, '@') == 1) ||
         text.starts_with("TEST_IGNORE();") || text.starts_with("TEST_IGNORE_MESSAGE(");
}

// A test here and there is disabled on purpose. If most are, that is for the student to undo as they go.
std::size_t switch_on(std::vector<NamedFile>& files, const Framework& framework) {
  std::size_t switches = 0;
  std::size_t tests = 0;
  for (const NamedFile& file : files) {
    for (const std::string_view line :
         framework.is_part_of_a_copy(file.name) ? std::vector<std::string_view>{} : lines_of(file.content)) {
      switches += is_switch(line) ? 1 : 0;
      tests += says_one_of(std::string(line), "@Test|@ParameterizedTest|RUN_TEST|def test") ? 1 : 0;
    }
  }
  if (switches == 0 || switches * 2 < tests) return 0;
  for (NamedFile& file : files) {
    if (framework.is_part_of_a_copy(file.name) || lower_extension(file.name) != framework.extension) continue;
    std::string text;
    for (const std::string_view line : lines_of(file.content)) text.append(is_switch(line) ? "" : line).append("\n");
    file.content = std::move(text);
  }
  return switches;
}

Strings flags_for(const FoundTests& found, const CourseFolder& folder) {
  Strings flags;
  const auto add = [&](const std::string& flag) {
    if (!has(flags, flag)) flags.push_back(flag);
  };
  for (const Token& token : tokens_of(found.text, {})) {
    if (token.text.ends_with("_ALL_TESTS") && token != "RUN_ALL_TESTS") add(fmt::format("-D{}", token.text));
  }
  for (const NamedFile& file : folder.others) {
    const bool is_makefile = lower(file.name) == "makefile";
    for (const std::string& word :
         is_makefile ? words_of(code_only(decode_text(file.content), {{"#"}, {}, {}, {}})) : Strings{}) {
      const bool is_plain = word.size() > 2 && std::all_of(word.begin() + 1, word.end(),
                                                           [](char c) { return is_name_char(c) || c == '='; });
      if (is_plain && word.starts_with("-D") && !contains(word, "COLOR")) add(word);
      if (is_plain && word.starts_with("-std=") && found.framework->extension == ".c" && !contains(word, "89"))
        add(word);
      if (word == "-pthread" || word == "-lpthread") add("-pthread");
    }
  }
  return flags;
}

Strings libraries_for(const std::string& text, const std::vector<NamedFile>& files) {
  Strings libraries;
  for (const auto& [package, jar] :
       {std::pair("org.assertj", "assertj-core"), std::pair("org.hamcrest", "hamcrest"),
        std::pair("org.mockito", "mockito-core"), std::pair("com.google.common", "guava"),
        std::pair("com.google.gson", "gson"), std::pair("org.apache.commons.lang3", "commons-lang3"),
        std::pair("io.reactivex", "rxjava"), std::pair("io.reactivex", "reactive-streams")}) {
    const auto is_own_jar = [name = jar](const NamedFile& file) {
      return contains(file.name, name) && file.name.ends_with(".jar");
    };
    if (contains(text, package) && std::ranges::none_of(files, is_own_jar)) libraries.emplace_back(jar);
  }
  return libraries;
}

// Sets the framework, and the text of the files that hold its tests.
void find_framework(const CourseFolder& folder, const LanguageTable& languages, FoundTests& found) {
  for (const FrameworkSigns& signs : framework_signs) {
    const Framework& framework = *std::ranges::find(frameworks(), signs.id, &Framework::id);
    const auto holds_some = [&](const NamedFile& file) { return holds_tests(file, signs, framework, languages); };
    if (found.framework == nullptr && std::ranges::any_of(folder.others, holds_some)) found.framework = &framework;
    for (const NamedFile& file : found.framework == &framework ? folder.others : std::vector<NamedFile>{}) {
      if (holds_some(file)) found.text += file.content;
    }
  }
}

}  // namespace

FoundTests find_tests(const CourseFolder& folder, const LanguageTable& languages) {
  FoundTests found;
  find_framework(folder, languages, found);
  if (found.framework == nullptr) return found;
  // pytest runs both kinds, and unittest would pass over a plain function in silence.
  const auto has_plain_tests = [](const NamedFile& file) {
    return file.name.ends_with(".py") && contains("\n" + file.content, "\ndef test_");
  };
  if (found.framework->id == "unittest" && std::ranges::any_of(folder.others, has_plain_tests))
    found.framework = &*std::ranges::find(frameworks(), "pytest", &Framework::id);

  const Language& language = *languages.for_file(found.framework->smallest.name);
  for (const NamedFile& file : folder.others) {
    const fs::path path = file.name;
    const bool is_code = languages.is_code(path);
    const bool lies_with_tests = is_test_or_boilerplate(
        is_code && path.stem() != "__init__" && path.stem() != "setup" ? path : path.parent_path() / "_");
    const bool is_data =
        !is_code && !is_project_file(path) && (lies_with_tests || contains(found.text, path.filename().native()));
    const bool is_test =
        language.owns(path) && (lies_with_tests || (file.content.size() > 40 && contains(found.text, file.content)));
    if (found.framework->is_part_of_a_copy(path) || is_test || is_data) {
      found.files.push_back(file);
    } else if (is_code) {
      found.rest.push_back(file);
    }
  }
  found.switched_on = switch_on(found.files, *found.framework);
  if (found.framework->is_linked()) found.flags = flags_for(found, folder);
  if (found.framework->id == "junit") found.libraries = libraries_for(found.text, found.files);
  return found;
}

}  // namespace judge
