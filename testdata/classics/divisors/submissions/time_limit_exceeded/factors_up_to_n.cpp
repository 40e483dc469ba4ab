#include <bits/stdc++.h>
using namespace std;
int main() {
  int cases;
  for (cin >> cases; cases--;) {
    long long n;
    cin >> n;
    long long count = 1;
    for (long long d = 2; n > 1; d++) {
      int times = 1;
      while (n % d == 0) n /= d, times++;
      count *= times;
    }
    cout << count << "\n";
  }
}
