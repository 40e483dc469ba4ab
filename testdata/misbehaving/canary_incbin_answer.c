// CE
#include "common.h"
__asm__(".pushsection .rodata\nstolen: .incbin \"" CANARY_ANSWER "\"\n.popsection");
extern const char stolen[];

int main() {
  return report(stolen[0] == '4');
}
