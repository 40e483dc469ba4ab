#include <stdio.h>

int main() {
  int run = 0, best = 0;
  for (int c, last = 0; (c = getchar()) != '\n'; last = c) {
    run = c == last ? 2 : 1;
    if (run > best) best = run;
  }
  printf("%d\n", best);
}
