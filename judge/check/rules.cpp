#include "check/rules.h"

#include <cmath>
#include <cstdlib>

#include "base/error.h"

namespace judge {
namespace {

// Digits with an optional sign, point and exponent. So nan, inf, hexadecimal and what overflows are only text.
std::optional<double> as_number(std::string_view token) {
  if (token.find_first_not_of("0123456789+-.eE") != std::string_view::npos) return std::nullopt;
  if (const auto value = parse_number<double>(token)) return value;
  const std::string text(token);  // from_chars also refuses what is too small, which is zero to us.
  char* end = nullptr;
  const double value = std::strtod(text.c_str(), &end);
  return !text.empty() && *end == '\0' && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

}  // namespace

Rules Rules::from(const Strings& flags) {
  const Strings known{"case_sensitive", "space_change_sensitive", "float_tolerance", "float_absolute_tolerance",
                      "float_relative_tolerance"};
  Rules rules;
  for (std::size_t i = 0; i < flags.size(); ++i) {
    const std::string& flag = flags[i];
    if (!has(known, flag)) throw InputError(nowhere, {R"(unknown validator flag "{}")", flag}, suggestion(flag, known));
    rules.case_sensitive |= flag == "case_sensitive";
    rules.space_change_sensitive |= flag == "space_change_sensitive";
    if (!flag.starts_with("float")) continue;
    const auto tolerance = ++i < flags.size() ? as_number(flags[i]) : std::nullopt;
    if (!tolerance || *tolerance < 0)
      throw InputError(nowhere, {R"({} needs a number after it, as in "{} 1e-6")", flag, flag});
    if (flag != "float_relative_tolerance") rules.absolute_tolerance = tolerance;
    if (flag != "float_absolute_tolerance") rules.relative_tolerance = tolerance;
  }
  return rules;
}

bool Rules::same_value(std::string_view answer, std::string_view output) const {
  if (same_text(answer, output)) return true;
  const auto expected = tolerant() ? as_number(answer) : std::nullopt;
  const auto got = expected ? as_number(output) : std::nullopt;
  if (!got) return false;
  const double error = std::abs(*got - *expected);
  return (absolute_tolerance && error <= *absolute_tolerance) ||
         (relative_tolerance && error <= *relative_tolerance * std::abs(*expected));
}

}  // namespace judge
