#include "base/text/unicode.h"

#include <fmt/core.h>
#include <unicode/uchar.h>
#include <utf8proc.h>

#include <unicode/translit.h>
#include <algorithm>
#include <memory>

#include "base/os/process.h"
#include "base/text/strings.h"

namespace judge {
namespace {

using CodePoint = utf8proc_int32_t;
constexpr CodePoint invalid_byte = -1;

const utf8proc_uint8_t* unsigned_bytes(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

// Calls visit(character, its bytes) on each character of `text`.
template <typename Visit>
void each_character(std::string_view text, Visit visit) {
  while (!text.empty()) {
    CodePoint character = invalid_byte;
    const utf8proc_ssize_t read = utf8proc_iterate(unsigned_bytes(text), std::ssize(text), &character);
    const std::size_t length = read > 0 ? static_cast<std::size_t>(read) : 1;
    visit(character, text.substr(0, length));
    text.remove_prefix(length);
  }
}

// NFKC with further options of utf8proc. Invalid bytes stay as they are.
std::string in_nfkc(std::string_view text, int options) {
  std::string result;
  std::string valid;
  const auto flush = [&] {
    utf8proc_uint8_t* made = nullptr;
    const utf8proc_ssize_t size =
        utf8proc_map(unsigned_bytes(valid), std::ssize(valid), &made,
                     static_cast<utf8proc_option_t>(options | UTF8PROC_STABLE | UTF8PROC_COMPOSE | UTF8PROC_COMPAT));
    const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner(made, std::free);
    if (size < 0) throw std::bad_alloc();
    result.append(reinterpret_cast<const char*>(made), static_cast<std::size_t>(size));
    valid.clear();
  };
  each_character(text, [&](CodePoint character, std::string_view spelling) {
    if (character == invalid_byte) flush();
    (character == invalid_byte ? result : valid) += spelling;
  });
  flush();
  return result;
}

bool is_unsafe(CodePoint c) {
  const bool control = (c < 0x20 && c != '\n' && c != '\t') || (c >= 0x7F && c < 0xA0);
  const bool direction = (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
  return c == invalid_byte || control || direction || c == 0xFEFF || c == 0xFFFE || c == 0xFFFF;
}

}  // namespace

std::string printable(std::string_view text) {
  std::string safe;
  each_character(text, [&](CodePoint character, std::string_view spelling) {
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
  each_character(text, [&](CodePoint character, std::string_view) {
    width += character < ' ' ? 1 : static_cast<std::size_t>(utf8proc_charwidth(character));
  });
  return width;
}

std::string normalised(std::string_view text) { return in_nfkc(text, 0); }

std::string case_folded(std::string_view text) { return in_nfkc(text, UTF8PROC_CASEFOLD); }

std::string folded(std::string_view text) {
  std::string letters;
  each_character(case_folded(text), [&](CodePoint character, std::string_view spelling) {
    if (character != invalid_byte && u_hasBinaryProperty(character, UCHAR_POSIX_ALNUM) != 0) letters += spelling;
  });
  return letters;
}

std::string without_accents(std::string_view text) {
  if (is_ascii(text)) return lower(text);
  UErrorCode status = U_ZERO_ERROR;
  thread_local const std::unique_ptr<icu::Transliterator> to_ascii(
      icu::Transliterator::createInstance("Latin-ASCII", UTRANS_FORWARD, status));
  icu::UnicodeString letters = icu::UnicodeString::fromUTF8(case_folded(text));
  to_ascii->transliterate(letters);
  std::string plain;
  return letters.toUTF8String(plain);
}

std::size_t currency_sign_length(std::string_view text) {
  CodePoint character = invalid_byte;
  const utf8proc_ssize_t read = utf8proc_iterate(unsigned_bytes(text), std::ssize(text), &character);
  return read > 0 && utf8proc_category(character) == UTF8PROC_CATEGORY_SC ? static_cast<std::size_t>(read) : 0;
}

bool splits_a_word(std::string_view text, std::size_t at) {
  if (at == 0 || at >= text.size()) return false;
  const auto is_in_word = [&](std::size_t index) {
    constexpr utf8proc_int32_t first_without_spaces = 0x2e80;
    while (index > 0 && (static_cast<unsigned char>(text[index]) & 0xc0U) == 0x80) --index;
    utf8proc_int32_t point = 0;
    utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(&text[index]), std::ssize(text.substr(index)), &point);
    const utf8proc_category_t kind = utf8proc_category(point);
    return point < first_without_spaces && kind >= UTF8PROC_CATEGORY_LU && kind <= UTF8PROC_CATEGORY_ND;
  };
  return is_in_word(at - 1) && is_in_word(at);
}

}  // namespace judge
