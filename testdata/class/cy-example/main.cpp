#include <cstdio>

#include "rule.h"

int main() {
  int t, n;
  scanf("%d", &t);
  for (int i = 1; i <= t; i++) {
    scanf("%d", &n);
    printf("Case #%d: %s \r\n", i, winner(n));
  }
}
