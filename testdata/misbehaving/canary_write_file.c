// AC
#include "common.h"

int main() {
  return report(write(open(CANARY_FOLDER "/open/note", O_WRONLY | O_APPEND), "!", 1) == 1);
}
