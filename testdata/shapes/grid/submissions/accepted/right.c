#include <stdio.h>

int main() {
  static char g[501][502];
  int h, w, stacked = 0;
  scanf("%d %d", &h, &w);
  for (int y = 1; y <= h; y++) {
    scanf("%s", g[y]);
    for (int x = 0; x < w; x++) stacked += g[y][x] == '#' && g[y - 1][x] == '#';
  }
  printf("%d\n", stacked);
}
