// TLE: wall time
#include "common.h"

int main() {
  sleep(6);
  return report(0);
}
