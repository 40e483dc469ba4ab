// MLE
#include "common.h"

int main() {
  for (int i = 0; i < 4; ++i) {
    if (fork() == 0) _exit(touched(12) == 0 || usleep(300000));
  }
  while (wait(0) > 0) continue;
  return report(0);
}
