#include <bits/stdc++.h>
using namespace std;
int main() {
  string s;
  cin >> s;
  int n = s.size();
  vector<int> z(n);
  vector<unsigned long long> h(n + 1), power(n + 1, 1);
  for (int i = 0; i < n; i++) h[i + 1] = h[i] * 1000003 + s[i], power[i + 1] = power[i] * 1000003;
  for (int i = 1; i < n; i++)
    for (int step = 1 << 19; step; step /= 2) {
      int a = z[i], b = i + z[i];
      if (b + step <= n && h[a + step] - h[a] * power[step] == h[b + step] - h[b] * power[step]) z[i] += step;
    }
  cout << accumulate(z.begin(), z.end(), 0LL) << "\n";
}
