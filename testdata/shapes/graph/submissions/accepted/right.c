#include <stdio.h>

int main() {
  static int degree[100001];
  int n, m, u, v, best = 0;
  scanf("%d %d", &n, &m);
  const int cycles = m - n + 1;
  while (m--) {
    scanf("%d %d", &u, &v);
    if (++degree[u] > best) best = degree[u];
    if (++degree[v] > best) best = degree[v];
  }
  printf("%d %d\n", best, cycles);
}
