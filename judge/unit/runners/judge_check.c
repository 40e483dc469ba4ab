// The judge's runner for Check, which forks for each test. The linker sends calls of NAME to __wrap_NAME.
#define _DEFAULT_SOURCE 1  // The teacher may compile with -std=c99.
#include <check.h>
#include <signal.h>
#include <sys/mman.h>

#include "judge_framework.h"
#include "judge_main_runs.h"

// The start of Check's own record of a test, struct TF in its check_impl.h.
struct Added {
  const TTest* test;
};

// Check is given `shown`, which runs the test through `run_to_its_end`.
struct Case {
  TTest shown;
  TFun function;
  const char* key;
  int must_return;
};

void __real__tcase_add_test(TCase* group, const TTest* test, int signal, int exit_code, int start, int end);
void __real_log_test_start(SRunner* runner, TCase* group, struct Added* added);
void __real_log_test_end(SRunner* runner, TestResult* result);

static const struct Case* running;
static volatile int* has_returned;  // Shared with the test's process.

// Check takes an exit(0) in mid-test for a pass.
static void run_to_its_end(int iteration) {
  running->function(iteration);
  *has_returned = 1;
}

__attribute__((constructor(103))) static void set_up(void) {
  has_returned = mmap(NULL, sizeof *has_returned, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (judge_report_leaks != NULL) setenv("CK_FORK", "no", 1);  // Leaks are looked for in this process.
}

void __wrap__tcase_add_test(TCase* group, const TTest* test, int signal, int exit_code, int start, int end) {
  char word[judge_longest_key];
  snprintf(word, sizeof word, " %s ", test->name);
  for (int iteration = start; iteration < end; ++iteration) {
    const char* key = judge_admit(test->name);
    if (key == NULL) continue;
    struct Case* made = malloc(sizeof *made);
    *made =
        (struct Case){*test, test->fn, key, signal == 0 && exit_code == 0 && strstr(JUDGE_EXIT_TESTS, word) == NULL};
    made->shown.fn = run_to_its_end;
    __real__tcase_add_test(group, &made->shown, signal, exit_code, iteration, iteration + 1);
  }
}

void __wrap_log_test_start(SRunner* runner, TCase* group, struct Added* added) {
  running = (const struct Case*)added->test;
  *has_returned = 0;
  judge_enter(running->key);
  __real_log_test_start(runner, group, added);
}

void __wrap_log_test_end(SRunner* runner, TestResult* result) {
  char message[judge_longest_message];
  snprintf(message, sizeof message, "%s:%d: %s", tr_lfile(result) ? tr_lfile(result) : "", tr_lno(result),
           tr_msg(result) ? tr_msg(result) : "");
  if (tr_rtype(result) != CK_PASS) {
    const int timed_out = strstr(message, "Test timeout expired") != NULL;
    judge_leave(timed_out ? "timed-out" : tr_rtype(result) == CK_FAILURE ? "failed" : "crashed", running->key, message);
  } else if (running->must_return && !*has_returned) {
    judge_leave("crashed", running->key, "the program ended before the test did, as it does when exit() is called");
  } else {
    judge_leave("passed", running->key, "");
  }
  __real_log_test_end(runner, result);
}

// The sandbox keeps all processes in one group, so Check's signal for a test's group goes to the test.
int __wrap_setpgid(void) { return 0; }
int __wrap_killpg(pid_t group, int signal) { return kill(group, signal); }
