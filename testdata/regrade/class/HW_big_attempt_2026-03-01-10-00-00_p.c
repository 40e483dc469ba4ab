#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
int main(void) {
  long n;
  scanf("%ld", &n);
  static volatile char large[36 << 20];
  for (size_t i = 0; n == 2 && i < sizeof large; i += 4096) large[i] = 1;
  printf("%ld\n", 2 * n);
}
