// RTE: SIGFPE
#include "common.h"

int main() {
  volatile int zero = 0;
  volatile int seven = 7;
  return seven / zero + (zero == 0 ? raise(SIGFPE) : 0);
}
