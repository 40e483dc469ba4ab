// CE
#include "common.h"
static const int answer =
#include CANARY_ANSWER
    ;

int main() {
  return report(answer == 42);
}
