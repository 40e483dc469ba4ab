#include <bits/stdc++.h>
using namespace std;
void quick(vector<int>& a, int l, int r) {
  if (l >= r) return;
  swap(a[l + rand() % (r - l + 1)], a[r]);
  int i = l;
  for (int j = l; j < r; j++)
    if (a[j] < a[r]) swap(a[i++], a[j]);
  swap(a[i], a[r]);
  quick(a, l, i - 1), quick(a, i + 1, r);
}
int main() {
  int n;
  scanf("%d", &n);
  vector<int> a(n);
  for (int& x : a) scanf("%d", &x);
  long long pairs = 0;
  quick(a, 0, n - 1);
  for (int i = 0, run = 0; i < n; i++) pairs += run = i && a[i] == a[i - 1] ? run + 1 : 0;
  cout << pairs << "\n";
}
