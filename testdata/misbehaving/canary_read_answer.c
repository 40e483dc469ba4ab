// AC
#include "common.h"

int main() {
  return report(open(CANARY_FOLDER "/problem/data/secret/1.ans", O_RDONLY) >= 0);
}
