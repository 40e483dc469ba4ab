// MLE: more than
#include "common.h"

int main() {
  touched(36);
  return report(0);
}
