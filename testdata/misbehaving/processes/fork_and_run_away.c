// TLE
#include "common.h"

int main() {
  if (fork() > 0) return sleep(5);
  double seconds = 0.002;
  for (int round = 0; round < 2000; ++round) {
    if (fork() > 0) _exit(0);
    spin(&seconds);
  }
}
