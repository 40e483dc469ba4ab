#pragma once

#include <optional>

#include "base/text/strings.h"

namespace judge {

// The flags of the package format's default validator.
struct Rules {
  bool case_sensitive = false;
  bool space_change_sensitive = false;
  std::optional<double> absolute_tolerance;
  std::optional<double> relative_tolerance;

  // Throws InputError, without a place, for a flag that is unknown or lacks its number.
  static Rules from(const Strings& flags);

  [[nodiscard]] bool tolerant() const { return absolute_tolerance || relative_tolerance; }
  [[nodiscard]] bool same_text(std::string_view answer, std::string_view output) const {
    return answer == output || (!case_sensitive && same_ignoring_case(answer, output));
  }
  [[nodiscard]] bool same_value(std::string_view answer, std::string_view output) const;
};

}  // namespace judge
