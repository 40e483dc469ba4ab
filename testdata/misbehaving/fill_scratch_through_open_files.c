// RTE: the sandbox refused room
#include "common.h"

int main() {
  static char block[1 << 19];
  int files[40];
  for (int i = 0; i < 40; ++i) files[i] = open(".", O_RDWR | __O_TMPFILE, 0600);
  for (int i = 0; i < 40; ++i) {
    if (write(files[i], block, sizeof block) != sizeof block) break;
  }
  sleep(1);
  return 1;
}
