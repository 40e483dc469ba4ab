// AC
#include "common.h"
static volatile char table[500 << 20];

int main() {
  for (int i = 0; i < 1 << 20; ++i) table[i] = 1;
  return report(0);
}
