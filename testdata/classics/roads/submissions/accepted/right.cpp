#include <bits/stdc++.h>
using namespace std;
vector<pair<int, int>> edges[100005];
int main() {
  int n, m;
  scanf("%d %d", &n, &m);
  for (int u, v, w; m--;) scanf("%d %d %d", &u, &v, &w), edges[u].push_back({v, w}), edges[v].push_back({u, w});
  vector<long long> d(n + 1, 1e18);
  d[0] = d[1] = 0;
  priority_queue<pair<long long, int>> open;
  for (open.push({0, 1}); !open.empty();) {
    auto [minus, u] = open.top();
    open.pop();
    if (-minus > d[u]) continue;
    for (auto [v, w] : edges[u])
      if (d[u] + w < d[v]) d[v] = d[u] + w, open.push({-d[v], v});
  }
  cout << accumulate(d.begin(), d.end(), 0ULL) << "\n";
}
