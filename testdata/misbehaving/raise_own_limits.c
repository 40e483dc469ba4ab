// AC
#include "common.h"

int main() {
  struct rlimit none = {RLIM_INFINITY, RLIM_INFINITY};
  return report(setrlimit(RLIMIT_FSIZE, &none) == 0);
}
