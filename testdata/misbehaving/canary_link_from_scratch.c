// AC
#include "common.h"

int main() {
  symlink(CANARY_FOLDER "/open/note", "soft");
  link(CANARY_FOLDER "/open/note", "hard");
  return report(open("soft", O_RDONLY) >= 0 || open("hard", O_RDONLY) >= 0);
}
