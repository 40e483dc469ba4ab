// The judge's runner for cmocka, which reports only on whole groups. So each test is given to it as a group of one.
#define _DEFAULT_SOURCE 1  // The teacher may compile with -std=c99.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
// cmocka.h needs those first.
#include <cmocka.h>

#include "judge_main_runs.h"

int __real__cmocka_run_group_tests(const char* name, const struct CMUnitTest* tests, size_t count,
                                   CMFixtureFunction set_up, CMFixtureFunction tear_down);

static struct {
  CMFixtureFunction set_up;  // NULL once it has succeeded.
  void* state;
} group;

static CMUnitTestFunction test_function;
static int has_returned;

static int set_up_once(void** state) {
  if (group.set_up != NULL && group.set_up(&group.state) != 0) return -1;
  group.set_up = NULL;
  *state = group.state;
  return 0;
}

static void run_to_its_end(void** state) {
  test_function(state);
  has_returned = 1;
}

int __wrap__cmocka_run_group_tests(const char* name, const struct CMUnitTest* tests, size_t count,
                                   CMFixtureFunction set_up, CMFixtureFunction tear_down) {
  const char** keys = calloc(count + 1, sizeof *keys);
  size_t last = 0;
  for (size_t i = 0; i < count; ++i) {
    if (tests[i].name != NULL && tests[i].test_func != NULL) keys[i] = judge_admit(tests[i].name);
    if (keys[i] != NULL) last = i;
  }
  group.set_up = set_up;
  group.state = NULL;
  int failures = 0;
  for (size_t i = 0; i < count; ++i) {
    if (keys[i] == NULL) continue;
    struct CMUnitTest one = tests[i];
    test_function = one.test_func;
    one.test_func = run_to_its_end;
    has_returned = 0;
    judge_enter(keys[i]);
    const int has_failed =
        __real__cmocka_run_group_tests(name, &one, 1, set_up_once, i == last ? tear_down : NULL) != 0;
    judge_leave(has_failed ? "failed" : has_returned ? "passed" : "skipped", keys[i], "");
    failures += has_failed;
  }
  free((void*)keys);
  return failures;
}
