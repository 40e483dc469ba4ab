#pragma once

#include <optional>
#include <string>
#include <vector>

namespace judge {

struct Timing {
  double size;
  double seconds;  // Without the program's start-up.
};

// A law that some timings follow.
struct Growth {
  // Nothing unless one law fits clearly. The timings must be large enough to trust, and in order of size.
  static std::optional<Growth> fit(const std::vector<Timing>& timings);

  [[nodiscard]] double seconds_at(double size) const;
  [[nodiscard]] std::string in_words(const std::string& size) const;  // "like n^2"

  int power = 0;    // 0 if it is exponential,
  double base = 0;  // with this factor for each step.
  Timing last;
};

}  // namespace judge
