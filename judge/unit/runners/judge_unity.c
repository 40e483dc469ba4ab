// The judge's runner for Unity. It is compiled with the teacher's own unity.c, and sees what that prints.
#define _DEFAULT_SOURCE 1  // The teacher may compile with -std=c99.
#include "judge_main_runs.h"

static char said[judge_longest_message];
static size_t said_length;

static int note_character(int character) {
  if (said_length + 1 < sizeof said) said[said_length++] = (char)character;
  return character;
}

#undef putchar
#undef UNITY_OUTPUT_COLOR
#define putchar note_character
#define UnityDefaultTestRun run_plainly
#include "judge_framework.h"
#undef UnityDefaultTestRun

#ifndef UNITY_WEAK_ATTRIBUTE  // Versions before 2.5 have these themselves.
__attribute__((weak)) void setUp(void) {}
__attribute__((weak)) void tearDown(void) {}
#endif

void UnityDefaultTestRun(UnityTestFunction test, const char* name, const int line) {
  const char* key = judge_admit(name);
  if (key == NULL) return;
  const UNITY_COUNTER_TYPE failures = Unity.TestFailures;
  const UNITY_COUNTER_TYPE ignores = Unity.TestIgnores;
  judge_enter(key);
  said_length = 0;
  run_plainly(test, name, line);
  said[said_length] = '\0';
  if (Unity.TestFailures != failures) {
    judge_leave("failed", key, said);
  } else {
    judge_leave(Unity.TestIgnores != ignores ? "skipped" : "passed", key, "");
  }
}
