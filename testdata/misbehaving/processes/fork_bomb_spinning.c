// TLE: CPU time
#include "common.h"

int main() {
  for (int round = 0; round < 10; ++round) fork();
  double seconds = 3;
  spin(&seconds);
}
