// RTE: SIGABRT
#include "common.h"

int main() {
  throw 1;
}
