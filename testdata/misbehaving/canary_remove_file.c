// AC
#include "common.h"

int main() {
  return report(unlink(CANARY_FOLDER "/open/spare") == 0);
}
