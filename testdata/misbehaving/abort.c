// RTE: SIGABRT
#include "common.h"

int main() {
  abort();
}
