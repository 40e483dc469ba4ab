// AC
#include "common.h"

int main() {
  return report(syscall(SYS_memfd_create, "x", 0) >= 0 || shmget(IPC_PRIVATE, 4096, 0) >= 0);
}
