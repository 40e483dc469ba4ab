// RTE: the sandbox refused flock
#include "common.h"

int main() {
  return flock(open("lock", O_RDWR | O_CREAT, 0600), LOCK_EX) != 0;
}
