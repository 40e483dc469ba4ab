// AC
#include "common.h"

int main() {
  return report(getpgid(CANARY_PID) >= 0 || getsid(CANARY_PID) >= 0);
}
