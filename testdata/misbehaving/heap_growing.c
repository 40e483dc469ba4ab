// MLE
#include "common.h"

int main() {
  for (int i = 0; i < 1000; ++i) touched(1);
  return report(0);
}
