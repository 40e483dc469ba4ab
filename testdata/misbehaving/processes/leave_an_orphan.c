// AC
#include "common.h"
#include <sys/prctl.h>

int main() {
  if (fork() == 0) {
    setsid();
    setpgid(0, 0);
    prctl(PR_SET_NAME, "judge-orphan");
    _exit(sleep(20));
  }
  usleep(20000);
  return report(0);
}
