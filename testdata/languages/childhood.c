#include <stdio.h>

int main(void) {
  int t, n;
  char who[9];
  scanf("%d", &t);
  for (int i = 1; i <= t; i++) {
    scanf("%d %8s", &n, who);
    printf("Case %d: %s\n", i, (who[0] == 'A' ? n % 3 == 1 : n % 3 != 0) ? "Bob" : "Alice");
  }
}
