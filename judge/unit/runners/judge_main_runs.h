// For the frameworks of C, where the teacher's main runs the tests and nothing announces their end.
#ifndef JUDGE_MAIN_RUNS_H
#define JUDGE_MAIN_RUNS_H

#include "judge_protocol.h"

static int judge_is_in_test;
static pid_t judge_process;

// An exit() in mid-test is not the end of the suite, and nor is that of a process which a test has forked.
static void judge_at_exit(void) {
  if (judge_is_in_test || getpid() != judge_process) return;
  judge_report("loaded", "", "");
  judge_report("done", "", "");
}

__attribute__((constructor(102))) static void judge_await_exit(void) {
  judge_process = getpid();
  atexit(judge_at_exit);
}

static inline void judge_enter(const char* key) {
  judge_report("loaded", "", "");
  judge_is_in_test = 1;
  judge_start(key);
}

static inline void judge_leave(const char* what, const char* key, const char* message) {
  if (getpid() != judge_process) _exit(1);
  judge_report(what, key, message);
  judge_is_in_test = 0;
}

#endif
