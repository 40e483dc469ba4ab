// MLE
#include "common.h"

int main() {
  for (int i = 0; i < 16; ++i) {
    char* block = mmap(0, 8 << 20, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    memset(block, 1, 8 << 20);
    munmap(block + 4096, (8 << 20) - 4096);
  }
  return report(1);
}
