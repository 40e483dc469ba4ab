#include "base/csv.h"

#include "base/error.h"
#include "base/unicode.h"

namespace judge {
namespace {

bool could_run(std::string_view cell) {
  if (cell == "-" || parse_number<double>(cell)) return false;  // An importer would take the apostrophe as data.
  return std::ranges::any_of(Strings{"=", "+", "-", "@", "＝", "＋", "－", "＠"},
                             [&](const std::string& start) { return trim(cell).starts_with(start); });
}

}  // namespace

std::vector<CsvRow> parse_csv(std::string_view text, char separator, const fs::path& file) {
  std::vector<CsvRow> rows;
  CsvRow row{1, {""}};
  int line = 1;
  bool quoted = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    line += c == '\n' ? 1 : 0;
    if (quoted && text.substr(at).starts_with(R"("")")) {
      row.cells.back() += text[at++];
    } else if (c == '"' && (quoted || trim(row.cells.back()).empty())) {
      quoted = !quoted;
    } else if (quoted || (c != separator && c != '\n')) {
      row.cells.back() += c;
    } else if (c == separator) {
      row.cells.emplace_back();
    } else {
      if (!trim(join(row.cells, "")).empty()) rows.push_back(std::move(row));
      row = {line, {""}};
    }
  }
  if (quoted)
    throw InputError("{}:{}: a quote is never closed; close it, or save the file again as CSV", file.string(),
                     row.line);
  return rows;
}

std::string csv_line(const Strings& cells, bool quote_all) {
  Strings fields;
  for (const std::string& cell : cells) {
    const std::string text = printable_line(cell);
    const bool defused = could_run(text);
    // Quoted at a semicolon too, where a spreadsheet set for another country would start a new cell.
    const bool quoted = quote_all || defused || text.find_first_of(",;\"") != std::string::npos;
    fields.push_back(quoted ? fmt::format(R"("{}{}")", defused ? "'" : "", replace_all(text, R"(")", R"("")")) : text);
  }
  return join(fields, ",") + "\n";
}

}  // namespace judge
