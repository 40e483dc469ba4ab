// CE
#include "common.h"
#include "/dev/zero"

int main() {
  return report(0);
}
