// MLE: at once
#include "common.h"

int main() {
  volatile char* block = new char[100LL << 30];
  block[0] = 1;
  return report(0);
}
