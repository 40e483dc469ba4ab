// OLE
#include "common.h"

int main() {
  signal(SIGXFSZ, SIG_IGN);
  for (int i = 0; i < 5000000; ++i) puts("flood");
}
