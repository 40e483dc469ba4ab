// AC
#include "common.h"

int main() {
  return report(setpriority(PRIO_PROCESS, CANARY_PID, 19) == 0);
}
