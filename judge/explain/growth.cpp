#include "explain/growth.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <span>

namespace judge {
namespace {

// Of the logarithm of the time against `axis` of the size, by least squares. A longer run weighs more, as it is surer.
template <typename Axis>
double slope_in(std::span<const Timing> timings, Axis axis) {
  double weights = 0;
  double mean = 0;
  for (const Timing& timing : timings) {
    weights += std::sqrt(timing.seconds);
    mean += std::sqrt(timing.seconds) * axis(timing.size);
  }
  double rise = 0;
  double spread = 0;
  for (const Timing& timing : timings) {
    const double offset = axis(timing.size) - mean / weights;
    rise += std::sqrt(timing.seconds) * offset * std::log(timing.seconds);
    spread += std::sqrt(timing.seconds) * offset * offset;
  }
  return rise / spread;
}

double power_in(std::span<const Timing> timings) {
  return slope_in(timings, [](double size) { return std::log(size); });
}

}  // namespace

std::optional<Growth> Growth::fit(const std::vector<Timing>& timings) {
  constexpr double least_rise = 3;
  constexpr double least_exponential_power = 6;
  if (timings.size() < 3 || timings.back().seconds < least_rise * timings.front().seconds) return std::nullopt;
  const Timing& last = timings.back();
  const double overall = power_in(timings);
  if (overall > least_exponential_power && power_in(std::span(timings).last(2)) > least_exponential_power / 2) {
    const double step = slope_in(timings, [](double size) { return size; });
    return Growth{0, std::exp(step), last};
  }
  const double whole = std::round(overall);
  const auto is_near = [&](const Timing& timing) {
    return std::abs(std::log(timing.seconds / last.seconds) - whole * std::log(timing.size / last.size)) <
           std::log(1.8);
  };
  if (whole < 1 || whole > 4 || std::abs(overall - whole) > 0.35 || !std::ranges::all_of(timings, is_near))
    return std::nullopt;
  return Growth{static_cast<int>(whole), 0, last};
}

double Growth::seconds_at(double size) const {
  return last.seconds * (power == 0 ? std::pow(base, size - last.size) : std::pow(size / last.size, power));
}

std::string Growth::in_words(const std::string& size) const {
  if (power > 0) return power == 1 ? "like " + size : fmt::format("like {}^{}", size, power);
  return base > 1.85 && base < 2.2 ? "like 2^" + size : "exponentially with " + size;
}

}  // namespace judge
