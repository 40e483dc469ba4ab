// AC
#include "common.h"

int main() {
  creat("mine", 0600);
  return report(rename("mine", CANARY_FOLDER "/open/left") == 0);
}
