#include <stdio.h>

int main() {
  static int total[100001];
  int n, q, at, amount;
  char word[4];
  for (scanf("%d %d", &n, &q); q--;) {
    scanf("%3s %d", word, &at);
    if (word[0] == 'A') scanf("%d", &amount), total[at] = amount;
    else printf("%d\n", total[at]);
  }
  puts("done");
}
