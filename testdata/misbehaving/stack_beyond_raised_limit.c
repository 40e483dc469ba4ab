// MLE
#include "common.h"

int main() {
  struct rlimit none = {RLIM_INFINITY, RLIM_INFINITY};
  setrlimit(RLIMIT_STACK, &none);
  for (int i = 0; i < 1 << 15; ++i) *(volatile char*)alloca(4096) = 1;
  return report(1);
}
