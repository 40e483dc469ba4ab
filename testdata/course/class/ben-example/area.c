#include <stdio.h>

int main(void) {
  int w, h;
  printf("w: ");
  scanf("%d", &w);
  printf("h: ");
  scanf("%d", &h);
  int area = w * h;
  printf("%d is %s\n", area, area % 2 ? "odd" : "even");
  return 0;
}
