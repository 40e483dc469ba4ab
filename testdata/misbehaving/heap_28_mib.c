// AC
#include "common.h"

int main() {
  touched(28);
  return report(0);
}
