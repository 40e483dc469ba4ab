// OLE
#include "common.h"

int main() {
  for (int i = 0; i < 5000000; ++i) puts("flood");
}
