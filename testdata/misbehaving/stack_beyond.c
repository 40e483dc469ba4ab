// MLE
#include "common.h"
static int down(int n) {
  volatile char pad[1000];
  pad[0] = 1;
  return n == 0 ? 0 : down(n - 1) + pad[0];
}

int main() {
  return report(down(500000) < 0);
}
