#include <bits/stdc++.h>
using namespace std;
void quick(vector<int>& a, int l, int r) {
  if (l >= r) return;
  int p = a[l], i = l, j = r;
  while (i <= j) {
    while (a[i] < p) i++;
    while (a[j] > p) j--;
    if (i <= j) swap(a[i++], a[j--]);
  }
  quick(a, l, j), quick(a, i, r);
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
