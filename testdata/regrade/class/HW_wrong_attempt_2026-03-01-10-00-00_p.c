#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
int main(void) {
  long n;
  scanf("%ld", &n);
  printf("%ld\n", n < 50 ? 2 * n : 2 * n + 1);
}
