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
  sort(p.begin(), p.end());
  int corners = 0, at = 0;
  do {
    int best = (at + 1) % n;
    for (int i = 0; i < n; i++) {
      long long t = turn(p[at], p[best], p[i]);
      if (t < 0 || (t == 0 && (p[at] < p[best] ? p[best] < p[i] : p[i] < p[best]))) best = i;
    }
    at = best, corners++;
  } while (at != 0);
  cout << corners << "\n";
}
