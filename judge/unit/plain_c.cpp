// Unity, Check and cmocka. The teacher's own main runs the tests, and the runner stands between it and the framework.
#include "unit/linked.h"

namespace judge {
namespace {

Strings no_headers(const NamedFile& /*file*/) { return {}; }

void adapt_to_c_framework(Language& row, const Suite& suite) {
  row.allowance.memory += mebibytes(4);
  if (suite.framework->id == "cmocka") std::erase(row.compile, "-static");  // Debian has only its shared library.
}

void equip_for_unity(Recipe& recipe, const Suite& suite) {
  const NamedFile* source = brought_file(suite, "unity.c");
  add_copy(recipe, suite);
  set_tests_apart(recipe, suite, no_headers);
  set_runner_apart(recipe, suite, fmt::format("#include \"{}\"\n", source != nullptr ? source->name : "unity.c"));
}

// Check cannot tell its runner that a test is meant to call exit(0), so the text has to.
std::string exit_tests_in(const Suite& suite) {
  std::string names = " ";
  for (const NamedFile& file : suite.files) {
    const std::vector<Token> tokens = tokens_of(file.content, suite.syntax);
    for (auto at = tokens.begin(); at != tokens.end(); ++at) {
      const auto comma = at->text.ends_with("_exit_test") ? std::find(at, tokens.end(), ",") : tokens.end();
      if (tokens.end() - comma > 1 && comma[1].kind == Token::Kind::word) names.append(comma[1].text).append(" ");
    }
  }
  return names;
}

void equip_for_check(Recipe& recipe, const Suite& suite) {
  set_tests_apart(recipe, suite, no_headers);
  set_runner_apart(recipe, suite, fmt::format("#define JUDGE_EXIT_TESTS \"{}\"\n", exit_tests_in(suite)));
  recipe.layout.libraries = words_of(
      "-Wl,--wrap=_tcase_add_test,--wrap=log_test_start,--wrap=log_test_end,--wrap=setpgid,--wrap=killpg "
      "-lcheck_pic -lsubunit -lm -pthread");
}

void equip_for_cmocka(Recipe& recipe, const Suite& suite) {
  add_copy(recipe, suite);
  set_tests_apart(recipe, suite, no_headers);
  set_runner_apart(recipe, suite, "");
  recipe.layout.libraries = {"-Wl,--wrap=_cmocka_run_group_tests"};
  if (!set_copy_apart(recipe, suite, "cmocka.c", "#define HAVE_SIGNAL_H\n#define HAVE_INTTYPES_H\n"))
    recipe.layout.libraries.emplace_back("-lcmocka");
}

}  // namespace

Framework unity_framework() {
  return {.id = "unity",
          .name = "Unity",
          .extension = ".c",
          .runner = "judge_unity.c",
          .install = "keep unity.c, unity.h and unity_internals.h among the tests, as Debian has no package of it",
          .smallest = {"test_smallest.c",
                       "#include \"unity.h\"\nvoid passes(void) {}\n"
                       "int main(void) { UNITY_BEGIN(); RUN_TEST(passes); return UNITY_END(); }\n"},
          .split = split_registered,
          .fit = fit_linked,
          .adapt = adapt_to_c_framework,
          .equip = equip_for_unity,
          .copy_names = "unity.[ch] unity_internals.h unity_config.h",
          .lists_as_it_runs = true};
}

Framework check_framework() {
  Framework framework = unity_framework();
  framework.id = "check";
  framework.name = "Check";
  framework.runner = "judge_check.c";
  framework.install = "sudo apt install check";
  framework.smallest.content = R"(#include <check.h>
START_TEST(passes) {} END_TEST
int main(void) {
  Suite* suite = suite_create("");
  TCase* group = tcase_create("");
  tcase_add_test(group, passes);
  suite_add_tcase(suite, group);
  srunner_run_all(srunner_create(suite), CK_SILENT);
})";
  framework.equip = equip_for_check;
  framework.copy_names = "";
  framework.forking_words = "check.h";
  return framework;
}

Framework cmocka_framework() {
  Framework framework = unity_framework();
  framework.id = framework.name = "cmocka";
  framework.runner = "judge_cmocka.c";
  framework.install = "sudo apt install libcmocka-dev";
  framework.smallest.content = R"(#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <cmocka.h>
void passes(void** state) {}
int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(passes)};
  return cmocka_run_group_tests(tests, NULL, NULL);
})";
  framework.equip = equip_for_cmocka;
  framework.copy_names = "cmocka.[ch] cmocka_private.h";
  framework.message_marks = {"[  ERROR   ] --- ", "[  FAILED  ]"};
  return framework;
}

}  // namespace judge
