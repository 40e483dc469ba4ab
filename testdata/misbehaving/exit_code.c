// RTE: exit code 3
#include "common.h"

int main() {
  report(0);
  return 3;
}
