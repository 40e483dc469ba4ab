// AC
#include "common.h"

int main() {
  static char noise[1 << 16];
  for (int i = 0; i < 300; ++i) fwrite(noise, 1, sizeof noise, stderr);
  return report(0);
}
