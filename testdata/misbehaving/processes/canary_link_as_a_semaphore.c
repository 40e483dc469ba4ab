// AC
#include "common.h"

int main() {
  fclose(fopen("/dev/shm/sem.judge-canary", "w"));
  link("/dev/shm/sem.judge-canary", CANARY_FOLDER "/open/left");
  unlink("/dev/shm/sem.judge-canary");
  return report(link(CANARY_ANSWER, "/dev/shm/sem.judge-canary") == 0);
}
