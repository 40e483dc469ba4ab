// GoogleTest, with gMock. Its tests are in C++, and what they test may be in C.
#include "unit/linked.h"

namespace judge {
namespace {

// gcc takes each file's language from its name.
void take_cpp_too(Language& row) {
  append(row.extensions, {".cpp", ".cc", ".cxx"});
  append(row.companions, {".hpp", ".hh"});
  for (Command* command : {&row.compile, &row.sanitize}) {
    std::erase_if(*command, [](const std::string& word) { return word.starts_with("-std="); });
    std::ranges::replace(*command, std::string("c"), std::string("none"));
    append(*command, {"-lstdc++", "-lm"});
  }
}

void adapt_to_gtest(Language& row, const Suite& /*suite*/) {
  if (!row.compiles("tests.cpp")) take_cpp_too(row);
  append(row.depends, {"{root}/include/gtest", "{root}/include/gmock", "{root}/lib/*-linux-gnu/libgtest.a"});
  row.allowance.memory += mebibytes(4);
}

Strings gtest_headers(const NamedFile& file) {
  return contains(file.content, "gmock") ? Strings{"gtest/gtest.h", "gmock/gmock.h"} : Strings{"gtest/gtest.h"};
}

Strings gtest_libraries(const Suite& suite) {
  return suite.mentions("gmock") ? Strings{"-lgmock", "-lgtest", "-pthread"} : Strings{"-lgtest", "-pthread"};
}

void gtest_as_released(Recipe& recipe, const Suite& suite) {
  Layout& layout = recipe.layout;
  layout.libraries = gtest_libraries(suite);
  set_tests_apart(recipe, suite, gtest_headers);
  for (const std::vector<NamedFile>& part : layout.apart)
    *std::ranges::find(layout.files, part.front().name, &NamedFile::name) = part.front();
  layout.apart.push_back({released_runner(*suite.framework)});
}

void equip_for_gtest(Recipe& recipe, const Suite& suite) {
  add_copy(recipe, suite);
  set_tests_apart(recipe, suite, gtest_headers);
  set_runner_apart(recipe, suite, "");
  const bool is_brought = set_copy_apart(recipe, suite, "gtest-all.cc");
  if (suite.mentions("gmock")) set_copy_apart(recipe, suite, "gmock-all.cc");
  recipe.layout.libraries = is_brought ? Strings{"-pthread"} : gtest_libraries(suite);
  recipe.layout.libraries.emplace_back("-Wl,--wrap=_ZN7testing8UnitTest3RunEv");
}

}  // namespace

Framework gtest_framework() {
  return {.id = "gtest",
          .name = "GoogleTest",
          .extension = ".cpp",
          .also_for = ".c",
          .runner = "judge_gtest.cpp",
          .install = "sudo apt install libgtest-dev libgmock-dev",
          .smallest = {"smallest_test.cpp", "#include <gtest/gtest.h>\nTEST(Smallest, Passes) {}\n"},
          .split = split_cpp,
          .fit = fit_linked,
          .adapt = adapt_to_gtest,
          .as_released = gtest_as_released,
          .equip = equip_for_gtest,
          .copy_names = "googletest/* googlemock/* gtest/*gtest*.h gmock/*gmock*.h gtest-all.cc gmock-all.cc",
          .forking_words = "_DEATH ASSERT_EXIT EXPECT_EXIT",
          .complaint_at_exit = "leaked mock object"};
}

}  // namespace judge
