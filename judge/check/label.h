#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/strings.h"

namespace judge {

// How an answer file heads its cases: `Case #1:`, `Case 1:`, `Scenario #1:`, `Data Set 1` and the like.
class LabelStyle {
 public:
  // From the answer's first line; nothing if that does not open with a label numbered 1.
  static std::optional<LabelStyle> of(std::string_view first_line);

  struct Found {
    std::int64_t number;
    std::string_view text;
  };
  // The label that `text` starts with, however its "#", spaces, colon and letter case are written.
  [[nodiscard]] std::optional<Found> at(std::string_view text) const;

  [[nodiscard]] bool may_start(char c) const { return lower(c) == lower(prefix_.front()); }

  [[nodiscard]] std::string label(std::int64_t number) const { return name(number) + suffix_; }           // "Case #3:"
  [[nodiscard]] std::string name(std::int64_t number) const { return prefix_ + std::to_string(number); }  // "Case #3"

 private:
  std::string words_;
  std::string prefix_;
  std::string suffix_;
};

}  // namespace judge
