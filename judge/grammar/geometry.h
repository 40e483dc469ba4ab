#pragma once

// What the grammar's rules about points demand. An exported validator gets this very file, so it needs only C++17.

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

namespace judge::geometry {

using Point = std::pair<__int128, __int128>;
using Points = std::vector<Point>;

constexpr long long farthest = 1'000'000'000'000'000'000;  // So that no product overflows.
constexpr std::size_t most_paired = 5000;                  // Of points, where the check takes quadratic time.

// 1 if the way from a over b to c bends left, -1 if it bends right, and 0 if the three lie on one line.
inline int turn(const Point& a, const Point& b, const Point& c) {
  const __int128 cross = (b.first - a.first) * (c.second - a.second) - (b.second - a.second) * (c.first - a.first);
  return static_cast<int>(cross > 0) - static_cast<int>(cross < 0);
}

template <typename Column>
Points points_of(const Column& xs, const Column& ys) {
  Points points;
  for (std::size_t i = 0; i < xs.size() && i < ys.size(); ++i) points.emplace_back(xs[i], ys[i]);
  return points;
}

inline bool are_near(const Points& points) {
  return std::all_of(points.begin(), points.end(), [](const Point& point) {
    return std::max(point.first, point.second) <= farthest && std::min(point.first, point.second) >= -farthest;
  });
}

// Counter-clockwise, once around, and with a true corner at each point.
inline bool is_convex(const Points& points) {
  const std::size_t count = points.size();
  std::size_t lowest = 0;  // Points that are less than both their neighbours.
  for (std::size_t i = 0; i < count; ++i) {
    const Point& before = points[i];
    const Point& corner = points[(i + 1) % count];
    const Point& after = points[(i + 2) % count];
    if (turn(before, corner, after) <= 0) return false;
    lowest += corner < before && corner < after ? 1 : 0;
  }
  return lowest == 1;
}

// No two are equal, and no three lie on one line.
inline bool is_in_general_position(const Points& given) {
  Points points = given;
  std::sort(points.begin(), points.end());
  if (std::adjacent_find(points.begin(), points.end()) != points.end()) return false;
  for (auto from = points.begin(); from != points.end(); ++from) {
    Points later(from + 1, points.end());  // They lie in one half of the plane, so their directions can be sorted.
    std::sort(later.begin(), later.end(), [&](const Point& a, const Point& b) { return turn(*from, a, b) > 0; });
    const auto are_in_line = [&](const Point& a, const Point& b) { return turn(*from, a, b) == 0; };
    if (std::adjacent_find(later.begin(), later.end(), are_in_line) != later.end()) return false;
  }
  return true;
}

inline bool lies_on(const Point& point, const Point& from, const Point& to) {
  return turn(from, to, point) == 0 && std::min(from, to) <= point && point <= std::max(from, to);
}

// Counter-clockwise, and no side touches another but where it meets the next.
inline bool is_simple_polygon(const Points& points) {
  const std::size_t count = points.size();
  const auto at = [&](std::size_t i) -> const Point& { return points[i < count ? i : i - count]; };
  if (count < 3) return false;
  for (std::size_t i = 0; i < count; ++i) {
    for (std::size_t step = 2; step < count; ++step) {
      const std::size_t j = (i + step) % count;
      const bool cross = turn(at(i), at(i + 1), at(j)) * turn(at(i), at(i + 1), at(j + 1)) < 0 &&
                         turn(at(j), at(j + 1), at(i)) * turn(at(j), at(j + 1), at(i + 1)) < 0;
      if (cross || lies_on(at(j), at(i), at(i + 1))) return false;
    }
  }
  const auto least = static_cast<std::size_t>(std::min_element(points.begin(), points.end()) - points.begin());
  return turn(at(least + count - 1), at(least), at(least + 1)) > 0;
}

}  // namespace judge::geometry
