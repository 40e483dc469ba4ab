// RTE: SIGKILL
#include "common.h"

int main() {
  raise(SIGKILL);
  return report(0);
}
