#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
int main(void) {
  long n;
  scanf("%ld", &n);
  for (long i = 0; n == 2 && i < 100000000 && clock() < 0.4 * CLOCKS_PER_SEC; ++i) continue;
  printf("%ld\n", 2 * n);
}
