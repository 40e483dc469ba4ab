// What the runners in C and C++ share. unit/suite_run.h says what they read and write.
#ifndef JUDGE_PROTOCOL_H
#define JUDGE_PROTOCOL_H

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// It must compile as C too.
// NOLINTBEGIN(modernize-*,readability-implicit-bool-conversion)
enum { judge_longest_message = 4000, judge_longest_key = 1024 };

#ifdef __cplusplus
extern "C"
#endif
    __attribute__((weak)) void
    judge_report_leaks(void);

static char judge_order[1 << 20];
static int judge_report_file = -1;  // It stays so in a copy that a death test starts, which has no order.
static int judge_errors_file = -1;

// Before any of the submission's code. That may have a read() or an open() of its own, so those are not called.
__attribute__((constructor(101))) static void judge_take_order(void) {
  if (pread(STDIN_FILENO, judge_order, sizeof judge_order - 1, 0) <= 0) return;
  judge_report_file = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0);
  judge_errors_file = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0);
  dup2(STDERR_FILENO, STDOUT_FILENO);
  dup2(openat(AT_FDCWD, "/dev/null", O_RDONLY), STDIN_FILENO);
}

static inline void judge_report(const char* what, const char* subject, const char* message) {
  fflush(stdout);
  dprintf(judge_report_file, "%.*s %s %s\n%.*s\n", (int)strcspn(judge_order, "\n"), judge_order, what, subject,
          (int)judge_longest_message, message);
}

static inline void judge_start(const char* key) {
  fflush(stdout);
  dprintf(judge_errors_file, "\036%s\036", key);
  judge_report("start", key, "");
}

static inline int judge_wants(const char* key) {
  char line[judge_longest_key + 8];
  snprintf(line, sizeof line, "\ntest %s\n", key);
  return (strstr(judge_order, line) != NULL) != (strstr(judge_order, "\nexcept\n") != NULL);
}

static inline void judge_list(const char* key, const char* id) {
  char line[2 * judge_longest_key];
  snprintf(line, sizeof line, "%s\t%s", key, id);
  judge_report("test", line, "");
}

// The key of the next test of this name. It is never freed.
static inline const char* judge_next_key(const char* name) {
  struct Known {
    struct Known* earlier;
    char key[judge_longest_key];
  };
  static struct Known* latest;
  struct Known* made = (struct Known*)calloc(1, sizeof *made);
  const int length = snprintf(made->key, sizeof made->key, "%.*s\t", (int)judge_longest_key - 16, name);
  for (int i = 0; i + 1 < length; ++i) {
    if ((unsigned char)made->key[i] < ' ') made->key[i] = ' ';
  }
  int position = 0;
  for (const struct Known* known = latest; known != NULL; known = known->earlier)
    position += strncmp(known->key, made->key, (size_t)length) == 0;
  snprintf(made->key + length, sizeof made->key - (size_t)length, "%d", position);
  made->earlier = latest;
  latest = made;
  return made->key;
}

// Lists a test under its own name, and returns its key; NULL if it is not to run.
static inline const char* judge_admit(const char* name) {
  const char* key = judge_next_key(name);
  char id[judge_longest_key];
  snprintf(id, sizeof id, "%.*s", (int)strcspn(key, "\t"), key);
  if (!judge_wants(key)) return NULL;
  judge_list(key, id);
  return key;
}
// NOLINTEND(modernize-*,readability-implicit-bool-conversion)

#endif
