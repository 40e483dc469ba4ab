#include <stdio.h>
#include <stdlib.h>

int main(void) {
  char reply[9] = "";
  for (int low = 1, high = 1000; reply[0] != 'y';) {
    const int guess = (low + high) / 2;
    printf("%d\n", guess);
    fflush(stdout);
    if (scanf("%8s", reply) != 1) abort();
    if (reply[0] == 'h') abort();
    if (reply[0] == 'l') high = guess - 1;
  }
}
