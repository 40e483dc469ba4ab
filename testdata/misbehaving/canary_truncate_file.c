// AC
#include "common.h"

int main() {
  return report(truncate(CANARY_FOLDER "/open/long", 0) == 0);
}
