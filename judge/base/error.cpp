#include "base/error.h"

#include <system_error>

namespace judge {

std::string Place::text() const {
  std::string text = file;
  for (const std::int64_t number : {line, column}) {
    if (number > 0) text += fmt::format(":{}", number);
  }
  return text;
}

std::string Diagnostic::advice() const { return cure.empty() ? message : message + "; " + cure; }

std::string Diagnostic::text() const {
  return (place.file.empty() ? "" : place.text() + ": ") + advice() +
         (place.excerpt.empty() ? "" : "\n" + place.excerpt);
}

std::string error_text(int error) { return std::generic_category().message(error); }

void throw_system_fault(std::string_view action, std::string_view object, int error) {
  const bool full = error == ENOSPC || error == EDQUOT;
  throw Fault(Diagnostic(nowhere, {"cannot {}{}{}: {}", action, object.empty() ? "" : " ", object, error_text(error)},
                         full ? "free some space and run the same command again" : ""));
}

}  // namespace judge
