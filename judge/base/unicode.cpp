#include "base/unicode.h"

#include <fmt/core.h>
#include <utf8proc.h>

#include <algorithm>
#include <climits>
#include <cwchar>
#include <cwctype>
#include <memory>

#include "base/process.h"
#include "base/strings.h"
#include "base/utf8_locale.h"

namespace judge {
namespace {

constexpr wchar_t invalid_byte = -1;

// Calls visit(character, its bytes) on each character of `text`.
template <typename Visit>
void each_character(std::string_view text, Visit visit) {
  const Utf8Locale locale;
  while (!text.empty()) {
    wchar_t character = static_cast<unsigned char>(text.front());
    std::size_t length = 1;
    if (character >= 0x80) {
      std::mbstate_t state{};
      length = std::mbrtowc(&character, text.data(), text.size(), &state);
      if (length > 4 || character > 0x10FFFF) {
        character = invalid_byte;
        length = 1;
      }
    }
    visit(character, text.substr(0, length));
    text.remove_prefix(length);
  }
}

bool is_unsafe(wchar_t c) {
  const bool control = (c < 0x20 && c != '\n' && c != '\t') || (c >= 0x7F && c < 0xA0);
  const bool direction = (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
  return c == invalid_byte || control || direction || c == 0xFEFF || c == 0xFFFE || c == 0xFFFF;
}

}  // namespace

std::string printable(std::string_view text) {
  std::string safe;
  each_character(text, [&](wchar_t character, std::string_view spelling) {
    if (!is_unsafe(character)) {
      safe += spelling;
    } else if (spelling.size() == 1) {
      safe += fmt::format("\\x{:02x}", static_cast<unsigned char>(spelling.front()));
    } else {
      safe += fmt::format("\\u{:04x}", static_cast<unsigned>(character));
    }
  });
  return safe;
}

std::string printable_line(std::string_view text) {
  std::string line = printable(text);
  std::ranges::replace_if(line, is_space, ' ');
  return line;
}

std::string without_workflow_commands(std::string_view text) {
  if (environment("GITHUB_ACTIONS").empty()) return std::string(text);
  Strings lines;
  for (const std::string_view line : split(text, '\n')) {
    // The runner skips any Unicode white space before "::", so only a line that starts with a visible ASCII character
    // is safe.
    const std::string_view::const_iterator first = std::ranges::find_if(line, [](char c) { return c > ' '; });
    lines.push_back((std::string_view(first, line.end()).starts_with("::") ? "\\" : "") +
                    replace_all(line, "##[", "##\\["));
  }
  return join(lines, "\n");
}

std::string clipped(std::string_view text, std::size_t most) {
  if (text.size() <= most) return std::string(text);
  while (most > 0 && (static_cast<unsigned char>(text[most]) & 0xC0U) == 0x80) --most;
  return std::string(text.substr(0, most)) + "...";
}

std::size_t display_width(std::string_view text) {
  std::size_t width = 0;
  each_character(text, [&](wchar_t character, std::string_view) {
    const int columns = ::wcwidth(character);
    width += columns < 0 ? 1 : static_cast<std::size_t>(columns);
  });
  return width;
}

std::string normalised(std::string_view text) {
  const std::string terminated(text);
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> made(
      utf8proc_NFKC(reinterpret_cast<const utf8proc_uint8_t*>(terminated.c_str())), std::free);
  return made ? reinterpret_cast<const char*>(made.get()) : terminated;
}

std::string folded(std::string_view text) {
  std::string letters;
  each_character(normalised(text), [&](wchar_t character, std::string_view) {
    if (character == invalid_byte || std::iswalnum(static_cast<wint_t>(character)) == 0) return;
    char spelling[MB_LEN_MAX];
    std::mbstate_t state{};
    const auto lowered = static_cast<wchar_t>(std::towlower(static_cast<wint_t>(character)));
    letters.append(spelling, std::wcrtomb(spelling, lowered, &state));
  });
  return letters;
}

}  // namespace judge
