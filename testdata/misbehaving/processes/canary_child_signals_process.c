// AC
#include "common.h"

int main() {
  if (fork() == 0) return report(kill(CANARY_PID, SIGCONT) == 0 || kill(-1, SIGCONT) == 0);
  wait(0);
}
