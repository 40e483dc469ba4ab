#include "base/encoding.h"

#include <iconv.h>
#include <uchardet.h>

#include <memory>

#include "base/strings.h"

namespace judge {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";

bool is_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](char c) { return static_cast<unsigned char>(c) < 0x80; });
}

// UTF-16 or UTF-32, by the mark or by the zero bytes of the first two characters, which uchardet does not look at.
const char* wide_encoding(std::string_view saved) {
  if (saved.starts_with("\xFF\xFE\0\0"sv) || saved.starts_with("\0\0\xFE\xFF"sv)) return "UTF-32";
  if (saved.starts_with("\xFF\xFE") || saved.starts_with("\xFE\xFF")) return "UTF-16";
  if (saved.size() < 4 || !is_ascii(saved.substr(0, 4))) return nullptr;
  if (saved[0] != 0 && saved[1] == 0 && saved[2] != 0 && saved[3] == 0) return "UTF-16LE";
  if (saved[0] == 0 && saved[1] != 0 && saved[2] == 0 && saved[3] != 0) return "UTF-16BE";
  return nullptr;
}

std::string detected_encoding(std::string_view saved) {
  const std::unique_ptr<uchardet, decltype(&uchardet_delete)> detector(uchardet_new(), uchardet_delete);
  uchardet_handle_data(detector.get(), saved.data(), saved.size());
  uchardet_data_end(detector.get());
  return uchardet_get_charset(detector.get());
}

// The detector guesses badly from a few characters, so two kinds of evidence overrule it.
Strings likely_encodings(std::string_view saved) {
  std::size_t high = 0;
  std::size_t after_high = 0;
  bool hidden_backslash = false;
  for (std::size_t i = 0; i < saved.size(); ++i) {
    if (is_ascii(saved.substr(i, 1))) continue;
    ++high;
    if (i > 0 && !is_ascii(saved.substr(i - 1, 1))) ++after_high;
    hidden_backslash |= saved.substr(i + 1).starts_with("\\\n") || saved.substr(i + 1).starts_with("\\\r");
  }
  const std::string guess = detected_encoding(saved);
  // A two-byte character can end in the byte of "\", which would continue a // comment over the next line.
  if (hidden_backslash) return {guess == "SHIFT_JIS" || guess == "BIG5" ? guess : "GB18030", "CP932", "ISO-8859-1"};
  // A few accents, each among plain letters, are Western far more often than not.
  if (high < 200 && after_high * 4 <= high) return {"WINDOWS-1252", "ISO-8859-1"};
  return {guess.empty() ? "GB18030" : guess, "GB18030", "WINDOWS-1252", "ISO-8859-1"};
}

std::string by_first_fit(std::string_view saved, const Strings& encodings) {
  for (const std::string& encoding : encodings) {
    if (auto converted = to_utf8(saved, encoding)) return std::move(*converted);
  }
  return std::string(saved);
}

std::string without_wide_form(std::string_view saved) {
  if (const char* encoding = wide_encoding(saved)) {
    if (auto text = to_utf8(saved, encoding)) return without_wide_form(*text);
  }
  while (saved.starts_with(utf8_mark)) saved.remove_prefix(utf8_mark.size());
  return std::string(saved);
}

std::string with_line_feeds(std::string text) {
  if (contains(text, "\r")) {
    while (contains(text, "\r\n")) text = replace_all(text, "\r\n", "\n");
    if (!contains(text, "\n")) std::ranges::replace(text, '\r', '\n');
    if (text.ends_with('\r')) text.pop_back();
  }
  if (!text.empty() && !text.ends_with('\n')) text += '\n';
  return text;
}

}  // namespace

std::optional<std::string> to_utf8(std::string_view text, const std::string& encoding) {
  iconv_t opened = ::iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<std::intptr_t>(opened) == -1) return std::nullopt;
  const std::unique_ptr<void, decltype(&iconv_close)> converter(opened, iconv_close);
  std::string converted(text.size() * 4, '\0');
  char* in = const_cast<char*>(text.data());
  char* out = converted.data();
  std::size_t in_left = text.size();
  std::size_t out_left = converted.size();
  if (::iconv(opened, &in, &in_left, &out, &out_left) == static_cast<std::size_t>(-1)) return std::nullopt;
  converted.resize(converted.size() - out_left);
  converted.shrink_to_fit();
  return converted;
}

bool is_utf8(std::string_view text) { return is_ascii(text) || to_utf8(text, "UTF-8").has_value(); }

std::string decode_text(std::string_view saved) {
  std::string text = without_wide_form(saved);
  return with_line_feeds(is_utf8(text) ? std::move(text) : by_first_fit(text, likely_encodings(text)));
}

std::string decode_name(std::string_view saved) {
  if (is_utf8(saved)) return std::string(saved);
  Strings encodings = likely_encodings(saved);
  // Windows writes a zip's names in the DOS code page, whose accented letters lie where 1252 has few.
  const auto is_dos_letter = [](char c) {
    return static_cast<unsigned char>(c) >= 0x80 && static_cast<unsigned char>(c) <= 0xA5;
  };
  if (encodings.front() == "WINDOWS-1252" && std::ranges::any_of(saved, is_dos_letter)) encodings = {"CP850"};
  return by_first_fit(saved, encodings);
}

std::string read_text(const fs::path& path, Bytes most) { return decode_text(read_file(path, most)); }

std::string decode_data(std::string_view saved) { return with_line_feeds(without_wide_form(saved)); }

Fd plain_data(Fd saved) {
  bool first = true;
  char last = '\n';
  const bool clean = saved.each_piece([&](std::string_view piece) {
    if (std::exchange(first, false) && (wide_encoding(piece) != nullptr || piece.starts_with(utf8_mark))) return false;
    last = piece.back();
    return piece.find('\r') == std::string_view::npos;
  });
  return clean && last == '\n' ? std::move(saved) : Fd::in_memory(decode_data(saved.content()));
}

}  // namespace judge
