#include <bits/stdc++.h>
using namespace std;
int tree[200005];
int main() {
  int n;
  scanf("%d", &n);
  vector<int> ends;
  long long inversions = 0;
  for (int seen = 0, x; seen < n; seen++) {
    scanf("%d", &x);
    auto place = lower_bound(ends.begin(), ends.end(), x);
    place == ends.end() ? ends.push_back(x) : void(*place = x);
    inversions += seen;
    for (int i = x; i; i -= i & -i) inversions -= tree[i];
    for (int i = x; i <= n; i += i & -i) tree[i]++;
  }
  cout << ends.size() << " " << inversions << "\n";
}
