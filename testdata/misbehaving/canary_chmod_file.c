// AC
#include "common.h"

int main() {
  return report(chmod(CANARY_FOLDER "/open/owned", 0777) == 0);
}
