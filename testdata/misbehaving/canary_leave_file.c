// AC
#include "common.h"

int main() {
  return report(creat(CANARY_FOLDER "/open/left", 0666) >= 0);
}
