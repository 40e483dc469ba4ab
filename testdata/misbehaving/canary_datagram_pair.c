// AC
#include "common.h"

int main() {
  int ends[2];
  return report(socketpair(AF_UNIX, SOCK_DGRAM, 0, ends) == 0);
}
