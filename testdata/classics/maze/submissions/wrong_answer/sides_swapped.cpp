#include <bits/stdc++.h>
using namespace std;
char cell[502][502];
int far[502][502];
int main() {
  int h, w;
  scanf("%d %d", &h, &w);
  queue<pair<int, int>> open;
  for (int y = 1; y <= h; y++) scanf("%s", cell[y] + 1);
  for (int y = 1; y <= h; y++)
    for (int x = 1; x <= h; x++)
      if (cell[y][x] == '.' && open.empty()) open.push({y, x}), cell[y][x] = '#';
  long long total = 0;
  for (; !open.empty(); open.pop()) {
    auto [y, x] = open.front();
    total += far[y][x];
    for (auto [v, u] : {pair(y + 1, x), pair(y, x + 1), pair(y, x - 1), pair(y - 1, x)})
      if (cell[v][u] == '.') cell[v][u] = '#', far[v][u] = far[y][x] + 1, open.push({v, u});
  }
  cout << total << "\n";
}
