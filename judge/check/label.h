#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/text/strings.h"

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

// The length of the label that `line` starts with, whatever its number, or 0. With no other label to go by, it takes
// only one that cannot be a value: "Case # 500 :", "Day #7", "Test 3:" and "Case 4", but not "Area 4" or "Set 0.5".
std::size_t sure_label_length(std::string_view line);

}  // namespace judge
