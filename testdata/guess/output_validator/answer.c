#include <stdio.h>

int main(int argc, char** argv) {
  int secret, guess;
  if (argc < 4 || fscanf(fopen(argv[1], "r"), "%d", &secret) != 1) return 1;
  for (int tries = 0; tries < 10 && scanf("%d", &guess) == 1; ++tries) {
    puts(guess < secret ? "higher" : guess > secret ? "lower" : "yes");
    fflush(stdout);
    if (guess == secret) return 42;
  }
  return 43;
}
