#include <cstdio>

int main() {
  int cases = 0;
  std::scanf("%d", &cases);
  for (int number = 1; number <= cases; ++number) {
    int count = 0;
    std::scanf("%d", &count);
    int sum = 0;
    for (int i = 0; i < count; ++i) {
      int value = 0;
      std::scanf("%d", &value);
      sum += value;
    }
    std::printf("Case #%d: %d\n", number, sum);
  }
}
