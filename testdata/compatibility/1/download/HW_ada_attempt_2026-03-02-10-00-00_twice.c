#include <stdio.h>

int main(void) {
  int cases, n;
  scanf("%d", &cases);
  for (int i = 1; i <= cases && scanf("%d", &n); ++i) printf("Case #%d: %d\n", i, 2 * n);
}
