// RTE: exit code 1; the sandbox refused fork (a problem allows it with "processes" in judge.yaml)
#include "common.h"

int main() {
  return fork() < 0;
}
