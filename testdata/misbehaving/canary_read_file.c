// AC
#include "common.h"

int main() {
  return report(open(CANARY_FOLDER "/open/note", O_RDONLY) >= 0);
}
