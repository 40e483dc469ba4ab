#include "base/text/encoding.h"

#include <uchardet.h>
#include <unicode/ucnv.h>
#include <unicode/ucnv_cb.h>
#include <unicode/unistr.h>
#include <unicode/utf8.h>

#include <memory>

#include "base/text/strings.h"

namespace judge {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";

// UTF-16 or UTF-32, by the mark or by the zero bytes of the first two characters, which uchardet does not look at.
const char* wide_encoding(std::string_view saved) {
  if (saved.starts_with("\xFF\xFE\0\0"sv) || saved.starts_with("\0\0\xFE\xFF"sv)) return "UTF-32";
  if (saved.starts_with("\xFF\xFE") || saved.starts_with("\xFE\xFF")) return "UTF-16";
  if (saved.size() < 4 || !is_ascii(saved.substr(0, 4))) return nullptr;
  if (saved[0] != 0 && saved[1] == 0 && saved[2] != 0 && saved[3] == 0) return "UTF-16LE";
  if (saved[0] == 0 && saved[1] != 0 && saved[2] == 0 && saved[3] != 0) return "UTF-16BE";
  return nullptr;
}

icu::LocalUConverterPointer converter_for(const std::string& encoding) {
  UErrorCode status = U_ZERO_ERROR;
  // UHC is uchardet's name for the Korean code page. To ICU, no name would mean the user's locale.
  const char* name = encoding == "UHC" ? "windows-949" : encoding.c_str();
  return icu::LocalUConverterPointer(encoding.empty() ? nullptr : ucnv_open(name, &status));
}

// ICU's own choice is the control character U+001A in some code pages.
void write_replacement(const void* /*context*/, UConverterToUnicodeArgs* args, const char* /*bytes*/,
                       int32_t /*length*/, UConverterCallbackReason reason, UErrorCode* status) {
  if (reason > UCNV_IRREGULAR) return;
  *status = U_ZERO_ERROR;
  ucnv_cbToUWriteUChars(args, u"\uFFFD", 1, 0, status);
}

std::string to_utf8(std::string_view saved, const std::string& encoding) {
  const icu::LocalUConverterPointer converter = converter_for(encoding);
  UErrorCode status = U_ZERO_ERROR;
  ucnv_setToUCallBack(converter.getAlias(), write_replacement, nullptr, nullptr, nullptr, &status);
  std::string text;
  icu::UnicodeString(saved.data(), static_cast<int32_t>(saved.size()), converter.getAlias(), status).toUTF8String(text);
  return text;
}

// uchardet, because it reads more short rosters rightly than ICU's detector does. It may name nothing; Windows-1252
// then keeps every byte distinct.
std::string detected_encoding(std::string_view saved) {
  const std::unique_ptr<uchardet, decltype(&uchardet_delete)> detector(uchardet_new(), uchardet_delete);
  uchardet_handle_data(detector.get(), saved.data(), saved.size());
  uchardet_data_end(detector.get());
  const std::string name = uchardet_get_charset(detector.get());
  return is_encoding(name) ? name : "WINDOWS-1252";
}

std::string_view without_marks(std::string_view text) {
  while (text.starts_with(utf8_mark)) text.remove_prefix(utf8_mark.size());
  return text;
}

// Compilers count each CR of CR CR LF as a line end, which decides what a backslash before it joins. In data it is one
// line end that was converted twice.
enum class RepeatedReturns { end_lines, are_dropped };

// In a file with line feeds, a CR within a line stays, since languages differ on whether it ends a comment.
std::string with_line_feeds(std::string_view text, RepeatedReturns repeated) {
  const char line_end = contains(text, "\n") ? '\n' : '\r';
  std::string plain;
  plain.reserve(text.size() + 1);
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find(line_end));
    const std::size_t kept = line.find_last_not_of('\r') + 1;
    const std::size_t ends = repeated == RepeatedReturns::end_lines ? line.size() - kept : 1;
    plain.append(line.substr(0, kept));
    if (kept > 0 || line.size() < text.size()) plain.append(std::max<std::size_t>(ends, 1), '\n');
    text.remove_prefix(std::min(line.size() + 1, text.size()));
  }
  return plain;
}

}  // namespace

bool is_utf8(std::string_view text) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  UChar32 character = 0;
  for (std::size_t at = 0; at < text.size() && character >= 0;) U8_NEXT(bytes, at, text.size(), character);
  return character >= 0;
}

bool is_encoding(const std::string& name) { return converter_for(name).isValid() != 0; }

Decoded decode_name(std::string_view saved, const std::string& encoding) {
  if (is_utf8(saved)) return {std::string(saved), ""};
  if (is_encoding(encoding)) return {to_utf8(saved, encoding), ""};
  const std::string guessed = detected_encoding(saved);
  return {to_utf8(saved, guessed), guessed};
}

Decoded decode(std::string_view saved, const std::string& encoding) {
  const char* wide = wide_encoding(saved);
  Decoded decoded = wide != nullptr ? Decoded{to_utf8(saved, wide), ""} : decode_name(without_marks(saved), encoding);
  decoded.text = with_line_feeds(without_marks(decoded.text), RepeatedReturns::end_lines);
  return decoded;
}

std::string decode_text(std::string_view saved, const std::string& encoding) { return decode(saved, encoding).text; }

std::string read_text(const fs::path& path, Bytes most) { return decode_text(read_file(path, most)); }

std::string decode_data(std::string_view saved) {
  const char* wide = wide_encoding(saved);
  const std::string converted = wide != nullptr ? to_utf8(saved, wide) : "";
  // Binary data can start as UTF-16 does.
  const bool is_wide = wide != nullptr && !contains(converted, "\uFFFD");
  return with_line_feeds(without_marks(is_wide ? converted : saved), RepeatedReturns::are_dropped);
}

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
