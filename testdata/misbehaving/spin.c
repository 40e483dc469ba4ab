// TLE: CPU time
#include "common.h"

int main() {
  double seconds = 5;
  spin(&seconds);
  return report(0);
}
