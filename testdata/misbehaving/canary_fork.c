// AC
#include "common.h"

int main() {
  const pid_t child = fork();
  if (child == 0) _exit(0);
  return report(child > 0 && wait(0) == child);
}
