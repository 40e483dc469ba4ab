#pragma once

#include "base/os/files.h"
#include "base/text/strings.h"

namespace judge {

struct CsvRow {
  int line = 0;
  Strings cells;

  [[nodiscard]] std::string cell(std::optional<std::size_t> column) const {
    return column && *column < cells.size() ? std::string(trim(cells[*column])) : "";
  }
};

// The rows that are not empty. Throws InputError, naming `file`, for a quote that is never closed.
std::vector<CsvRow> parse_csv(std::string_view text, char separator, const fs::path& file);

// One line, ending in a line feed. No cell of it can run as a formula.
std::string csv_line(const Strings& cells, bool quote_all = false);

}  // namespace judge
