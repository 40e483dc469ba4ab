#include <bits/stdc++.h>
using namespace std;
int main() {
  int cases;
  for (cin >> cases; cases--;) {
    long long n;
    cin >> n;
    long long count = 1;
    for (long long d = 2; d * d < n || d < 1000; d++) {
      int times = 1;
      while (n % d == 0) n /= d, times++;
      count *= times;
    }
    if (n > 1) count *= 2;
    cout << count << "\n";
  }
}
