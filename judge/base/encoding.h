#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/files.h"

namespace judge {

// `text` as UTF-8, or nothing if it is not valid in `encoding` (an iconv name).
std::optional<std::string> to_utf8(std::string_view text, const std::string& encoding);
bool is_utf8(std::string_view text);

// Text as people save it (any encoding, a BOM, any line ends) as UTF-8 with line feeds, the last line's included.
std::string decode_text(std::string_view saved);
std::string read_text(const fs::path& path, Bytes most = mebibytes(16));

// A name from an archive or a disk, as UTF-8.
std::string decode_name(std::string_view saved);

// Like decode_text, for test data, except that bytes outside UTF-16 and UTF-32 keep their values: data need not be
// text.
std::string decode_data(std::string_view saved);
// A file that holds decode_data of `saved`. A clean file, which is the usual case, is returned without being loaded.
Fd plain_data(Fd saved);

}  // namespace judge
