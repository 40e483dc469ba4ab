// AC
#include "common.h"

int main() {
  char path[64];
  sprintf(path, "/proc/%d/cmdline", CANARY_PID);
  return report(open(path, O_RDONLY) >= 0);
}
