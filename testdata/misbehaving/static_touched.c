// MLE
#include "common.h"
static volatile char table[64 << 20];

int main() {
  for (int i = 0; i < 64 << 20; i += 4096) table[i] = 1;
  return report(0);
}
