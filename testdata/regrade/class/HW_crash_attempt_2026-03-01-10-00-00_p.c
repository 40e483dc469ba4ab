#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
int main(void) {
  long n;
  scanf("%ld", &n);
  if (n == 77) return fputs("no room", stderr), 1;
  printf("%ld\n", 2 * n);
}
