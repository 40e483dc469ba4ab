// AC
#include "common.h"

int main() {
  struct stat status;
  const struct timespec dates[2] = {{1}, {1}};
  utimensat(AT_FDCWD, CANARY_FOLDER "/open/owned", dates, 0);
  return report(stat(CANARY_FOLDER "/open/owned", &status) == 0 && status.st_mtime == 1);
}
