// AC
#include "common.h"

int main() {
  return report(write(open("/dev/stdin", O_WRONLY), "7", 1) > 0 || write(0, "7", 1) > 0);
}
