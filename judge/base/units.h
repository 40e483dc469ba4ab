#pragma once

#include <chrono>
#include <compare>
#include <cstdint>
#include <string>

namespace judge {

using Duration = std::chrono::microseconds;
using namespace std::chrono_literals;

struct Bytes {
  std::int64_t count = 0;

  friend constexpr auto operator<=>(Bytes, Bytes) = default;
  friend constexpr Bytes operator+(Bytes a, Bytes b) { return {a.count + b.count}; }
  friend constexpr Bytes operator-(Bytes a, Bytes b) { return {a.count - b.count}; }
  friend constexpr Bytes operator*(Bytes a, std::int64_t factor) { return {a.count * factor}; }
  constexpr Bytes& operator+=(Bytes other) { return *this = *this + other; }
  [[nodiscard]] constexpr std::int64_t kib() const { return count >> 10; }
  [[nodiscard]] constexpr std::int64_t mib() const { return count >> 20; }
  [[nodiscard]] constexpr std::size_t size() const { return static_cast<std::size_t>(count); }
};

constexpr Bytes kibibytes(std::int64_t count) { return {count * 1024}; }
constexpr Bytes mebibytes(std::int64_t count) { return kibibytes(count * 1024); }
constexpr Bytes bytes(std::uintmax_t count) { return {static_cast<std::int64_t>(count)}; }

constexpr double to_seconds(Duration time) { return std::chrono::duration<double>(time).count(); }
constexpr double to_milliseconds(Duration time) { return std::chrono::duration<double, std::milli>(time).count(); }
constexpr Duration from_seconds(double seconds) {
  return std::chrono::round<Duration>(std::chrono::duration<double>(seconds));
}
constexpr Duration scaled(Duration time, double factor) { return from_seconds(to_seconds(time) * factor); }

std::string to_string(Bytes size);     // "1.4 MiB"
std::string to_string(Duration time);  // "12 ms", "1.5 s"

// A number with at most `decimals` decimals and no trailing zeros.
std::string decimal(double value, int decimals = 2);

}  // namespace judge
