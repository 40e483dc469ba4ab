// Catch2 and doctest. One file of a suite defines a macro, which makes the header bring the whole implementation. That
// takes seconds to compile, so the runner does it in that file's place, once for the class.
#include "unit/linked.h"

namespace judge {
namespace {

// The name in a line "#define NAME ..."; empty for any other line.
std::string macro_defined_by(std::string_view line) {
  const Strings words = trim(line).starts_with('#') ? words_of(trim(line).substr(1)) : Strings{};
  return words.size() > 1 && words.front() == "define" ? words[1] : "";
}

// Blanks the tests' definitions of `taken`. Returns their other settings, which the implementation must share.
std::string take_over(Recipe& recipe, const Suite& suite, const Strings& taken, std::string_view prefix) {
  std::string settings;
  for (NamedFile& file : recipe.layout.files) {
    const std::string code = holds_file(suite.files, file.name) ? code_only(file.content) : "";
    for (const std::string_view line : lines_of(code)) {
      const std::string macro = macro_defined_by(line);
      if (has(taken, macro)) {
        file.content.replace(static_cast<std::size_t>(line.data() - code.data()), line.size(), line.size(), ' ');
      } else if (macro.starts_with(prefix)) {
        settings.append(line).append("\n");
      }
    }
  }
  return settings;
}

std::string header_for_runner(const Recipe& recipe, const Suite& suite, const std::string& settings,
                              const NamedFile* own, const std::string& installed) {
  return fmt::format("#pragma GCC optimize(\"O0\")\n#define JUDGE_TESTS_HAVE_MAIN {:d}\n{}#include {}\n",
                     tests_have_main(suite, recipe.language), settings,
                     own != nullptr ? '"' + own->name + '"' : "<" + installed + ">");
}

// A file with settings of its own must read the header after them.
std::function<Strings(const NamedFile&)> first_header(const std::string& header, const std::string& settings) {
  return [=](const NamedFile& /*file*/) { return settings.empty() ? Strings{header} : Strings{}; };
}

void adapt_to_header(Language& row, const Suite& suite) {
  const std::string folder = fmt::format("/usr/include/{}", suite.framework->id);
  row.depends.push_back(folder);
  append(row.flags, {"-idirafter", folder});  // For a bare #include "catch.hpp".
  row.allowance.memory += mebibytes(8);
}

// Debian 12 has version 2, and Debian 13 has version 3.
bool has_third_catch() { return fs::exists("/usr/include/catch2/catch_test_macros.hpp"); }

void equip_for_catch2(Recipe& recipe, const Suite& suite) {
  const NamedFile* amalgamated = brought_file(suite, "catch_amalgamated.hpp");
  const bool is_third = amalgamated != nullptr || (has_third_catch() && brought_file(suite, "catch.hpp") == nullptr);
  std::string settings = take_over(recipe, suite, {"CATCH_CONFIG_MAIN"}, "CATCH_CONFIG_");
  add_copy(recipe, suite);
  set_tests_apart(recipe, suite, first_header(is_third ? "cstddef" : "catch2/catch.hpp", settings));
  // A main of the teacher's needs Catch::Session, which version 2 declares only with the implementation.
  const bool is_implemented = contains(settings, "CATCH_CONFIG_RUNNER");
  settings = replace_all(settings, "CATCH_CONFIG_RUNNER", "CATCH_CONFIG_EXTERNAL_INTERFACES");
  settings += fmt::format("#define JUDGE_CATCH_VERSION {}\n{}", is_third ? 3 : 2,
                          is_third || is_implemented ? "" : "#define CATCH_CONFIG_RUNNER\n");
  set_runner_apart(recipe, suite,
                   header_for_runner(recipe, suite, settings, is_third ? amalgamated : brought_file(suite, "catch.hpp"),
                                     is_third ? "catch2/catch_all.hpp" : "catch2/catch.hpp"));
  if (is_third && !set_copy_apart(recipe, suite, "catch_amalgamated.cpp", "#define CATCH_AMALGAMATED_CUSTOM_MAIN\n"))
    recipe.layout.libraries = {"-lCatch2"};
}

void equip_for_doctest(Recipe& recipe, const Suite& suite) {
  const std::string settings =
      take_over(recipe, suite, {"DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN", "DOCTEST_CONFIG_IMPLEMENT"}, "DOCTEST_CONFIG_");
  add_copy(recipe, suite);
  set_tests_apart(recipe, suite, first_header("cstddef", settings));
  set_runner_apart(recipe, suite,
                   header_for_runner(recipe, suite, settings + "#define DOCTEST_CONFIG_IMPLEMENT\n",
                                     brought_file(suite, "doctest.h"), "doctest/doctest.h"));
}

}  // namespace

Framework catch2_framework() {
  return {.id = "catch2",
          .name = "Catch2",
          .extension = ".cpp",
          .runner = "judge_catch2.cpp",
          .install = "sudo apt install catch2, or keep the catch.hpp of the tests' own version among them",
          .smallest = {"smallest_test.cpp", fmt::format("#include <catch2/{}.hpp>\nTEST_CASE(\"passes\") {{}}\n",
                                                        has_third_catch() ? "catch_test_macros" : "catch")},
          .split = split_named_cases,
          .fit = fit_linked,
          .adapt = adapt_to_header,
          .equip = equip_for_catch2,
          .copy_names = "catch.hpp catch_amalgamated.?pp",
          .has_free_names = true};
}

Framework doctest_framework() {
  Framework framework = catch2_framework();
  framework.id = framework.name = "doctest";
  framework.runner = "judge_doctest.cpp";
  framework.install = "sudo apt install doctest-dev, or keep doctest.h among the tests";
  framework.smallest.content = "#include <doctest/doctest.h>\nTEST_CASE(\"passes\") {}\n";
  framework.equip = equip_for_doctest;
  framework.copy_names = "doctest.h";
  return framework;
}

}  // namespace judge
