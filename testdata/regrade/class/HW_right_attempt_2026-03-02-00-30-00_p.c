#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#ifndef SHIFT
#define SHIFT 0
#endif
int main(void) {
  long n;
  scanf("%ld", &n);
  printf("%ld\n", 2 * n + SHIFT + (getenv("SHIFT") != NULL));
}
