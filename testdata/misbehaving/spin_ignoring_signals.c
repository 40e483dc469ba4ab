// TLE: CPU time
#include "common.h"

int main() {
  double seconds = 5;
  for (int i = 1; i < 64; ++i) signal(i, SIG_IGN);
  spin(&seconds);
  return report(0);
}
