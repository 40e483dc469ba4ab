#include <bits/stdc++.h>
using namespace std;
int main() {
  int n;
  scanf("%d", &n);
  vector<int> a(n);
  for (int& x : a) scanf("%d", &x);
  long long pairs = 0;
  unordered_map<int, int> seen;
  for (int x : a) pairs += seen[x]++;
  cout << pairs << "\n";
}
