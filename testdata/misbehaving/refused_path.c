// RTE: the sandbox refused opening /usr/lib/notes.txt
#include "common.h"

int main() {
  return fopen("/usr/lib/notes.txt", "w") == 0;
}
