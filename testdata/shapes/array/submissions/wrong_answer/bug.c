#include <stdio.h>

int main() {
  int t, n, a;
  scanf("%d", &t);
  for (int c = 1; c <= t; c++) {
    int best = 0;
    for (scanf("%d", &n); n--;) scanf("%d", &a), best = a > best ? a : best;
    printf("Case #%d: %d\n", c, best);
  }
}
