// WA
#include "common.h"

int main() {
  puts("\033[2J\033]0;title\007");
}
