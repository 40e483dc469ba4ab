// AC
#include "common.h"

int main() {
  return report(kill(CANARY_PID, SIGCONT) == 0);
}
