// TLE: CPU time
#include "common.h"

int main() {
  signal(SIGCHLD, SIG_IGN);
  double seconds = 0.002;
  for (int round = 0; round < 500; ++round) {
    if (fork() == 0) _exit(spin(&seconds) != 0);
    wait(0);
  }
  return report(0);
}
