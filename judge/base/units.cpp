#include "base/units.h"

#include <fmt/core.h>

namespace judge {

std::string decimal(double value, int decimals) {
  std::string text = fmt::format("{:.{}f}", value, decimals);
  if (text.find('.') != std::string::npos) {
    text.erase(text.find_last_not_of('0') + 1);
    if (text.back() == '.') text.pop_back();
  }
  return text == "-0" ? "0" : text;
}

std::string to_string(Bytes size) {
  if (size < kibibytes(1)) return fmt::format("{} bytes", size.count);
  const auto in = [size](Bytes unit) {
    return decimal(static_cast<double>(size.count) / static_cast<double>(unit.count), 1);
  };
  if (size < mebibytes(1)) return in(kibibytes(1)) + " KiB";
  if (size < mebibytes(1024)) return in(mebibytes(1)) + " MiB";
  return in(mebibytes(1024)) + " GiB";
}

std::string to_string(Duration time) {
  if (time < 1s) return decimal(to_milliseconds(time), time < 10ms ? 1 : 0) + " ms";
  return decimal(to_seconds(time)) + " s";
}

}  // namespace judge
