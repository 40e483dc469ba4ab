// WA: no output
#include "common.h"

int main() {
  close(1);
  puts("42");
}
