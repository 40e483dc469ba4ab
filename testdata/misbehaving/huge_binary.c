// CE: larger than
#include "common.h"
volatile char table[100 << 20] = {1};

int main() {
  return table[5];
}
