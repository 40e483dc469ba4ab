// AC
#include "common.h"

int main() {
  static char block[1 << 19];
  int files = 0;
  for (char name[20]; files < 400; ++files) {
    sprintf(name, "%d", files);
    if (write(creat(name, 0600), block, sizeof block) != sizeof block) break;
  }
  return report(files == 400);
}
