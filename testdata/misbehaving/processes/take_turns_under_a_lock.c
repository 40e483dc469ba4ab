// AC
#include "common.h"

int main() {
  int* count = mmap(0, sizeof *count, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  for (int child = 0; child < 6; ++child) {
    if (fork() != 0) continue;
    if (lockf(open("lock", O_RDWR | O_CREAT, 0600), F_LOCK, 0) != 0) _exit(1);
    const int before = *count;
    usleep(5000);
    *count = before + 7;
    _exit(0);
  }
  while (wait(0) > 0) continue;
  printf("%d\n", *count);
}
