#include <stdio.h>
#include <stdlib.h>

int main(int argc, char** argv) {
  if (argc != 2) return puts("usage: fare AGE"), 2;
  const int age = atoi(argv[1]);
  printf("%d\n", age < 5 ? 0 : age < ADULT ? 5 : 10);
}
