#include "base/formats/csv.h"

#include <csv.h>

#include "base/error.h"
#include "base/text/unicode.h"

namespace judge {
namespace {

bool could_run(std::string_view cell) {
  if (cell == "-" || parse_number<double>(cell)) return false;  // An importer would take the apostrophe as data.
  return std::ranges::any_of(Strings{"=", "+", "-", "@", "＝", "＋", "－", "＠"},
                             [&](const std::string& start) { return trim(cell).starts_with(start); });
}

std::string csv_quoted(std::string_view text) {
  std::string quoted(2 * text.size() + 2, '\0');
  quoted.resize(csv_write(quoted.data(), quoted.size(), text.data(), text.size()));
  return quoted;
}

// libcsv tells no positions, so it is given one byte at a time.
class CsvParser {
 public:
  CsvParser(std::string_view text, char separator) : text_(text) {
    csv_init(&parser_, 0);
    csv_set_delim(&parser_, static_cast<unsigned char>(separator));
    csv_set_term_func(&parser_, [](unsigned char c) { return c == '\n' ? 1 : 0; });
    csv_set_space_func(&parser_, [](unsigned char c) { return c != '\n' && is_space(static_cast<char>(c)) ? 1 : 0; });
    csv_set_blk_size(&parser_, text.size() + 1);  // Its buffer grows by this much, and not by doubling.
  }
  CsvParser(CsvParser&&) = delete;
  ~CsvParser() { csv_free(&parser_); }

  std::vector<CsvRow> rows(const fs::path& file) {
    for (; at_ < text_.size(); ++at_) {
      line_ += text_[at_] == '\n' ? 1 : 0;
      if (take_byte()) continue;
      // Text follows a closing quote, as in `"Bo" Probe`. The cell goes on unquoted, or it would swallow the next rows.
      csv_fini(&parser_, nullptr, nullptr, nullptr);
      if (!take_byte()) throw std::bad_alloc();
    }
    csv_set_opts(&parser_, CSV_STRICT | CSV_STRICT_FINI);
    if (csv_fini(&parser_, end_cell, end_row, this) != 0)
      throw InputError({file, row_.line}, "a quote is never closed", "close it, or save the file again as CSV");
    return std::move(rows_);
  }

 private:
  bool take_byte() {
    csv_set_opts(&parser_, CSV_REPALL_NL | (parser_.quoted != 0 ? CSV_STRICT : 0));
    return csv_parse(&parser_, &text_[at_], 1, end_cell, end_row, this) == 1;
  }

  // A cell without quotes keeps its spaces, which libcsv trims, so that a sheet goes back as it came.
  static void end_cell(void* cell, std::size_t size, void* data) {
    CsvParser& self = *static_cast<CsvParser*>(data);
    const std::string_view written = self.text_.substr(self.cell_start_, self.at_ - self.cell_start_);
    const std::string_view value(static_cast<const char*>(cell), size);
    self.row_.cells.emplace_back(trim(written) == csv_quoted(value) ? value : written);
    self.cell_start_ = self.at_ + 1;
  }

  static void end_row(int /*terminator*/, void* data) {
    CsvParser& self = *static_cast<CsvParser*>(data);
    if (!trim(join(self.row_.cells, "")).empty()) self.rows_.push_back(std::move(self.row_));
    self.row_ = {self.line_, {}};
    self.cell_start_ = self.at_ + 1;
  }

  std::string_view text_;
  csv_parser parser_{};
  std::size_t at_ = 0;
  std::size_t cell_start_ = 0;
  int line_ = 1;
  CsvRow row_{1, {}};
  std::vector<CsvRow> rows_;
};

}  // namespace

std::vector<CsvRow> parse_csv(std::string_view text, char separator, const fs::path& file) {
  return CsvParser(text, separator).rows(file);
}

std::string csv_line(const Strings& cells, bool quote_all) {
  Strings fields;
  for (const std::string& cell : cells) {
    const std::string text = printable_line(cell);
    const bool defused = could_run(text);
    // Quoted at a semicolon too, where a spreadsheet set for another country would start a new cell.
    const bool quoted = quote_all || defused || text.find_first_of(",;\"") != std::string::npos;
    fields.push_back(quoted ? csv_quoted((defused ? "'" : "") + text) : text);
  }
  return join(fields, ",") + "\n";
}

}  // namespace judge
