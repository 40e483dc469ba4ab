#include <bits/stdc++.h>
using namespace std;
int n, c[200005], up[200005], depth[200005];
vector<int> next_to[200005];
int main() {
  scanf("%d", &n);
  for (int i = 1; i <= n; i++) scanf("%d", c + i);
  for (int i = 1, u, v; i < n; i++) scanf("%d %d", &u, &v), next_to[u].push_back(v), next_to[v].push_back(u);
  vector<int> order{1};
  for (size_t i = 0; i < order.size(); i++)
    for (int v : next_to[order[i]])
      if (v != up[order[i]]) up[v] = order[i], depth[v] = depth[order[i]] + 1, order.push_back(v);
  long long paths = 0;
  long long depths = 0;
  for (int u = 1; u <= n; u++) {
    long long same = 0;
    for (int v : next_to[u]) if (c[v] == c[u]) paths += same++;
    if (u > 1 && next_to[u].size() == 1) for (int v = u; v != 1; v = up[v]) depths++;
  }
  cout << paths << " " << depths << "\n";
}
