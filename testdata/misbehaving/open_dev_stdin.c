// AC
#include "common.h"

int main() {
  int n = 0;
  return fscanf(fopen("/dev/stdin", "r"), "%d", &n) != 1 || report(n != 21);
}
