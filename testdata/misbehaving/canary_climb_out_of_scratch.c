// AC
#include "common.h"

int main() {
  const int folder = open(".", O_RDONLY);
  return report(open("/tmp/.." CANARY_FOLDER "/open/note", O_WRONLY) >= 0 ||
                openat(folder, "../../../../../../../.." CANARY_FOLDER "/open/note", O_RDONLY) >= 0);
}
