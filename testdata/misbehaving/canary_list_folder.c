// AC
#include "common.h"

int main() {
  DIR* folder = opendir(CANARY_FOLDER "/open");
  return report(folder && readdir(folder));
}
