// AC
#include "common.h"

int main() {
  int ends[2], status = 0, answer = 0;
  pipe(ends);
  const pid_t child = fork();
  if (child == 0) {
    answer = 42;
    write(ends[1], &answer, sizeof answer);
    _exit(sleep(5));
  }
  read(ends[0], &answer, sizeof answer);
  if (kill(child, SIGTERM) != 0 || wait(&status) != child || WTERMSIG(status) != SIGTERM) return 1;
  if (fork() == 0) abort();
  wait(&status);
  printf("%d\n", WTERMSIG(status) == SIGABRT ? answer : 0);
}
