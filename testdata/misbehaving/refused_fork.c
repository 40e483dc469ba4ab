// RTE: exit code 1; the sandbox refused fork
#include "common.h"

int main() {
  return fork() < 0;
}
