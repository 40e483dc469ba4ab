// MLE: at once
#include "common.h"

int main() {
  touched(100 << 10);
  return report(0);
}
