#include "explain/growth.h"

#include <fmt/format.h>

#include <cmath>

#include "base/units.h"

namespace judge {
namespace {

double power_between(const Timing& a, const Timing& b) {
  return std::log(b.seconds / a.seconds) / std::log(b.size / a.size);
}

}  // namespace

std::optional<Growth> Growth::fit(const std::vector<Timing>& timings) {
  constexpr double least_rise = 4;
  constexpr double least_exponential_power = 7;
  if (timings.size() < 3 || timings.back().seconds < least_rise * timings.front().seconds) return std::nullopt;
  const Timing& first = timings.front();
  const Timing& middle = timings[timings.size() / 2];
  const Timing& last = timings.back();
  const double overall = power_between(first, last);
  const double early = power_between(first, middle);
  const double late = power_between(middle, last);
  if (std::min(early, late) > least_exponential_power)
    return Growth{0, std::pow(last.seconds / first.seconds, 1 / (last.size - first.size)), last};
  const double whole = std::round(overall);
  if (whole < 1 || whole > 4 || std::abs(overall - whole) > 0.33 || std::abs(early - whole) > 0.7 ||
      std::abs(late - whole) > 0.7)
    return std::nullopt;
  return Growth{static_cast<int>(whole), 0, last};
}

double Growth::seconds_at(double size) const {
  return last.seconds * (power == 0 ? std::pow(base, size - last.size) : std::pow(size / last.size, power));
}

std::string Growth::in_words(const std::string& size) const {
  if (power > 0) return power == 1 ? "like " + size : fmt::format("like {}^{}", size, power);
  return base > 1.8 && base < 2.25
             ? "like 2^" + size
             : fmt::format("exponentially, about {} times for each step of {}", decimal(base, 1), size);
}

}  // namespace judge
