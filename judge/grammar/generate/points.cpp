#include "grammar/generate/points.h"

#include <numeric>

#include "grammar/generate/motifs.h"
#include "grammar/generate/structures.h"

namespace judge {
namespace {

using geometry::Point;
using geometry::Points;

constexpr Point plane_origin{0, 0};

Range within_reach(Range range) {
  return {std::max<std::int64_t>(range.low, -geometry::farthest),
          std::min<std::int64_t>(range.high, geometry::farthest)};
}

// Different directions that point up or along the x axis: at random within `reach`, or else the shortest.
Points directions(Random& random, std::int64_t count, std::int64_t reach) {
  std::set<Point> found;
  const auto add = [&](std::int64_t x, std::int64_t y) {
    if (std::gcd(x, y) == 1 && (y > 0 || x > 0) && std::ssize(found) < count) found.emplace(x, y);
  };
  while (Wide{reach} * reach > Wide{count} * 4 && std::ssize(found) < count) {
    const std::int64_t x = random.within({-reach, reach});
    add(x, random.within({0, reach}));
  }
  for (std::int64_t length = 1; std::ssize(found) < count; ++length) {
    for (std::int64_t x = -length; x <= length; ++x) add(x, length - std::abs(x));
  }
  return {found.begin(), found.end()};
}

// Each direction is a side, and so is its opposite. The polygon is stretched to the ranges.
Points polygon_along(Points sides, Range xs, Range ys) {
  std::ranges::sort(sides, [](const Point& a, const Point& b) { return geometry::turn(plane_origin, a, b) > 0; });
  Points corners;
  Point at = plane_origin;
  for (const int sign : {1, -1}) {
    for (const Point& side : sides)
      corners.push_back(at = {at.first + sign * side.first, at.second + sign * side.second});
  }
  for (const auto& [axis, range] : {std::pair(&Point::first, xs), {&Point::second, ys}}) {
    const Wide least = std::ranges::min(corners, {}, axis).*axis;
    const Wide stretch = (range.size() - 1) / std::max<Wide>(std::ranges::max(corners, {}, axis).*axis - least, 1);
    if (stretch == 0) return {};
    for (Point& corner : corners) corner.*axis = range.low + (corner.*axis - least) * stretch;
  }
  return corners;
}

}  // namespace

Points convex_polygon(Random& random, Range xs, Range ys, std::int64_t count) {
  if (count < 3) return {};
  xs = within_reach(xs);
  ys = within_reach(ys);
  const auto reach = static_cast<std::int64_t>(std::min(xs.size(), ys.size()) / count);
  // With corners to spare, leaving some out at random takes its symmetry away.
  Points corners = polygon_along(directions(random, count, reach), xs, ys);
  if (corners.empty()) corners = polygon_along(directions(random, (count + 1) / 2, 0), xs, ys);
  if (corners.empty()) return {};
  std::vector<std::int64_t> kept = distinct_values(random, {0, std::ssize(corners) - 1}, count);
  std::ranges::sort(kept);
  Points points;
  for (const std::int64_t place : kept) points.push_back(corners[static_cast<std::size_t>(place)]);
  std::ranges::rotate(points, points.begin() + random.within({0, count - 1}));
  return points;
}

// A parabola modulo a prime meets no line three times (Erdos).
Points in_general_position(Random& random, Range xs, Range ys, std::int64_t count) {
  xs = within_reach(xs);
  ys = within_reach(ys);
  auto prime = static_cast<std::int64_t>(std::min(xs.size(), ys.size()));
  while (prime > 1 && !is_prime(prime)) --prime;
  if (prime < std::max<std::int64_t>(count, 3) || std::cmp_greater(count, geometry::most_paired))
    return convex_polygon(random, xs, ys, count);
  const Wide bend = random.within({1, prime - 1});
  const Wide slope = random.within({0, prime - 1});
  const Wide height = random.within({0, prime - 1});
  Points points;
  for (const std::int64_t x : distinct_values(random, {0, prime - 1}, count))
    points.emplace_back(xs.low + x, ys.low + ((bend * x + slope) % prime * x + height) % prime);
  return points;
}

// Rightwards through the points below the line between the two outermost, and back through those above it.
Points simple_polygon(Random& random, Range xs, Range ys, std::int64_t count) {
  Points points = count < 3 ? Points{} : in_general_position(random, xs, ys, count);
  if (points.empty()) return {};
  std::ranges::sort(points);
  const auto is_below = [left = points.front(), right = points.back()](const Point& point) {
    return geometry::turn(left, right, point) <= 0;
  };
  std::ranges::reverse(std::ranges::stable_partition(points, is_below));
  return points;
}

Points on_a_frame(Random& random, Range xs, Range ys, std::int64_t count) {
  if (std::min(xs.size(), ys.size()) < count + 2) return {};
  Points points;
  const std::vector<std::int64_t> along = distinct_values(random, {xs.low + 1, xs.high - 1}, count);
  const std::vector<std::int64_t> up = distinct_values(random, {ys.low + 1, ys.high - 1}, count);
  for (std::size_t i = 0; i < along.size(); ++i) {
    const bool is_first_side = i % 4 < 2;
    points.push_back(i % 2 == 0 ? Point{along[i], is_first_side ? ys.low : ys.high}
                                : Point{is_first_side ? xs.low : xs.high, up[i]});
  }
  return points;
}

}  // namespace judge
