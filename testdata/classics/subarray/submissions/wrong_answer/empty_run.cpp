#include <bits/stdc++.h>
using namespace std;
long long a[200005];
int main() {
  int cases, n;
  for (scanf("%d", &cases); cases--;) {
    scanf("%d", &n);
    long long best = 0, sum = 0;
    for (int i = 0; i < n; i++) {
      scanf("%lld", a + i);
      best = max(best, sum = max(sum, 0LL) + a[i]);
    }
    printf("%lld\n", best);
  }
}
