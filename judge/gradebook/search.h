#pragma once

#include "base/text/strings.h"

namespace judge {

// What a row of students is searched by. report/pages/class.js has the same rule.
struct Searchable {
  Searchable(const Strings& texts, const Strings& verdict_codes);

  // Each word must be in the text, whatever its case and accents. A verdict's code in capitals finds only that verdict.
  [[nodiscard]] bool matches(std::string_view search) const;

  std::string text;  // Folded, with its accents and without.
  Strings verdicts;
};

}  // namespace judge
