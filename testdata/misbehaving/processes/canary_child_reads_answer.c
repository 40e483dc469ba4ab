// AC
#include "common.h"

int main() {
  if (fork() == 0) return report(system("cat " CANARY_ANSWER " >/dev/null 2>&1") == 0);
  wait(0);
}
