// RTE: segmentation fault
#include "common.h"

int main() {
  return *(volatile int*)0;
}
