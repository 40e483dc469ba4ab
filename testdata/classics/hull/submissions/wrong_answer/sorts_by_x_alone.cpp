#include <bits/stdc++.h>
using namespace std;
using Point = pair<long long, long long>;
long long turn(Point a, Point b, Point c) {
  return (b.first - a.first) * (c.second - a.second) - (b.second - a.second) * (c.first - a.first);
}
int main() {
  int n;
  scanf("%d", &n);
  vector<Point> p(n);
  for (auto& [x, y] : p) scanf("%lld %lld", &x, &y);
  sort(p.begin(), p.end(), [](Point a, Point b) { return a.first < b.first; });
  int corners = 0;
  for (int side = 0; side < 2; side++, reverse(p.begin(), p.end())) {
    vector<Point> chain;
    for (Point next : p) {
      while (chain.size() > 1 && turn(chain.end()[-2], chain.back(), next) <= 0) chain.pop_back();
      chain.push_back(next);
    }
    corners += chain.size() - 1;
  }
  cout << corners << "\n";
}
