// RTE: the sandbox refused room for more than 8 MiB or 64 files
#include "common.h"

int main() {
  for (int i = 0; i < 100; ++i) {
    char name[20];
    sprintf(name, "/tmp/%d", i);
    if (i % 2 ? mkdir(name, 0700) : close(creat(name, 0600))) return 1;
  }
  return report(1);
}
