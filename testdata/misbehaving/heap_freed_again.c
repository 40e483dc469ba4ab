// MLE
#include "common.h"

int main() {
  free(touched(40));
  return report(0);
}
