#include <bits/stdc++.h>
using namespace std;
int main() {
  int cases;
  for (cin >> cases; cases--;) {
    long long n;
    cin >> n;
    long long count = 0;
    for (long long d = 1; d * d <= n; d++)
      if (n % d == 0) count += d * d == n ? 1 : 2;
    cout << count << "\n";
  }
}
