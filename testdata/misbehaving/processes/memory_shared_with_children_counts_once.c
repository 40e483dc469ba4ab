// AC
#include "common.h"

int main() {
  touched(20);
  for (int i = 0; i < 4; ++i) {
    if (fork() == 0) _exit(usleep(50000));
  }
  while (wait(0) > 0) continue;
  for (int i = 0; i < 20; ++i) system("exit");
  return report(0);
}
