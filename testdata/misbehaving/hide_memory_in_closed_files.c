// AC
#include "common.h"

int main() {
  static char block[1 << 19];
  int kept = 0;
  for (; kept < 40; ++kept) {
    const int file = open("/tmp", O_RDWR | __O_TMPFILE, 0600);
    if (write(file, block, sizeof block) != sizeof block) break;
    mmap(0, 4096, PROT_READ, MAP_SHARED, file, 0);
    flock(file, LOCK_UN);
    close(file);
  }
  return report(kept == 40);
}
