#include <bits/stdc++.h>
using namespace std;
long long a[200005], sums[200005];
int main() {
  int n, q;
  scanf("%d %d", &n, &q);
  for (int i = 1; i <= n; i++) scanf("%lld", a + i), sums[i] = sums[i - 1] + a[i];
  for (int l, r; q--;) {
    scanf("%d %d", &l, &r);
    printf("%lld\n", l < r ? sums[r] - sums[l - 1] : 0LL);
  }
}
