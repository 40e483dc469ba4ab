#include <stdio.h>

int main() {
  for (int a, b, c = 1; scanf("%d %d", &a, &b) == 2 && (a || b); c++) printf("Case %d: %d\n", c, a + b);
}
