#pragma once

#include <string>
#include <string_view>

#include "base/os/files.h"

namespace judge {

bool is_utf8(std::string_view text);
// Whether ICU knows it, as it does windows-1251, gbk and latin-1.
bool is_encoding(const std::string& name);

struct Decoded {
  std::string text;
  std::string guessed;  // The encoding's name if it was detected. Empty if the text was Unicode or `encoding` named it.
};

// Text as people save it (any encoding, a BOM, any line ends) as UTF-8 with line feeds, the last line's included.
// `encoding` applies only to text that is not Unicode. Bytes that do not fit become U+FFFD.
Decoded decode(std::string_view saved, const std::string& encoding = "");
std::string decode_text(std::string_view saved, const std::string& encoding = "");
std::string read_text(const fs::path& path, Bytes most = mebibytes(16));

// A name from an archive or a disk, as UTF-8.
Decoded decode_name(std::string_view saved, const std::string& encoding = "");

// Like decode_text, for test data, except that bytes outside UTF-16 and UTF-32 keep their values: data need not be
// text.
std::string decode_data(std::string_view saved);
// A file that holds decode_data of `saved`. A clean file, which is the usual case, is returned without being loaded.
Fd plain_data(Fd saved);

}  // namespace judge
