#pragma once

#include "base/text/strings.h"
#include "base/verdict.h"

namespace judge {

// Makes text safe for a terminal, and colours it if that is wanted.
class Palette {
 public:
  Palette() = default;  // No colour.
  explicit Palette(bool coloured) : coloured_(coloured) {}

  [[nodiscard]] std::string bold(std::string_view text) const { return paint("1", text); }
  [[nodiscard]] std::string faint(std::string_view text) const { return paint("2", text); }
  [[nodiscard]] std::string good(std::string_view text) const { return paint("32", text); }
  [[nodiscard]] std::string bad(std::string_view text) const { return paint("31", text); }
  [[nodiscard]] std::string doubtful(std::string_view text) const { return paint("33", text); }
  [[nodiscard]] std::string as(Verdict verdict, std::string_view text) const;
  [[nodiscard]] std::string code(Verdict verdict) const { return as(verdict, code_of(verdict)); }

 private:
  [[nodiscard]] std::string paint(std::string_view colour, std::string_view text) const;
  bool coloured_ = false;
};

// Rows in columns. `alignment` has an l or an r for each column; the last one repeats.
std::string table(const std::vector<Strings>& rows, std::string_view alignment, std::string_view indent = "  ");
// Untrusted text, each line indented.
std::string indented(std::string_view text, std::string_view indent);

}  // namespace judge
