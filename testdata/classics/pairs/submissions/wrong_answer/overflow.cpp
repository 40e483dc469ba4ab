#include <bits/stdc++.h>
using namespace std;
int main() {
  int n;
  scanf("%d", &n);
  vector<int> a(n);
  for (int& x : a) scanf("%d", &x);
  int pairs = 0;
  sort(a.begin(), a.end());
  for (int i = 0, run = 0; i < n; i++) pairs += run = i && a[i] == a[i - 1] ? run + 1 : 0;
  cout << pairs << "\n";
}
