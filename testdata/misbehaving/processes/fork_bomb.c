// RTE: the sandbox refused more than 8 processes
#include "common.h"

int main() {
  const pid_t first = getpid();
  int refused = 0;
  for (int round = 0; round < 10; ++round) refused |= fork() < 0;
  if (getpid() != first) usleep(300000);
  return refused;
}
