#include "lms/sheet.h"

#include <map>

#include "base/error.h"
#include "base/text/encoding.h"
#include "base/text/unicode.h"

namespace judge {
namespace {

constexpr Bytes largest_sheet = mebibytes(64);
constexpr std::size_t longest_id = 200;

// Under the right separator, most rows have several cells, and the same number of them.
std::tuple<std::size_t, std::size_t, std::size_t> evenness(const std::vector<CsvRow>& rows) {
  std::map<std::size_t, std::size_t> by_width;
  std::size_t divided = 0;
  std::pair<std::size_t, std::size_t> commonest;
  for (const CsvRow& row : rows) {
    if (row.cells.size() < 2) continue;
    ++divided;
    commonest = std::max(commonest, {++by_width[row.cells.size()], row.cells.size()});
  }
  return {divided, commonest.first, commonest.second};
}

}  // namespace

Sheet Sheet::load(const fs::path& file, const std::string& encoding) {
  const std::string saved = read_file(file, largest_sheet);
  if (saved.starts_with("PK\x03\x04") || saved.starts_with("\xd0\xcf\x11\xe0"))
    throw InputError(file, "this is a spreadsheet's own format", "save it as CSV");
  const Decoded decoded = decode(saved, encoding);
  Sheet sheet{.file = file, .guessed = decoded.guessed};
  for (const char separator : {',', ';', '\t', '|'}) {
    try {
      std::vector<CsvRow> rows = parse_csv(decoded.text, separator, file);
      if (sheet.rows.empty() || evenness(rows) > evenness(sheet.rows)) sheet.rows = std::move(rows);
    } catch (const InputError& error) {
      if (!sheet.fault) sheet.fault = error.diagnostic;
    }
  }
  for (const CsvRow& row : sheet.rows) {
    for (const std::string& cell : row.cells) {
      if (cell.size() <= longest_id) sheet.folded_cells.insert(folded(bare_id(cell)));
    }
  }
  sheet.folded_cells.erase("");
  return sheet;
}

bool Sheet::mentions(std::string_view text) const { return folded_cells.contains(folded(text)); }

std::optional<Column> Table::column(const Strings& headings) const {
  for (const std::string& heading : headings) {
    const auto found = std::ranges::find(header.cells, folded(heading), folded);
    if (found != header.cells.end()) return found - header.cells.begin();
  }
  return std::nullopt;
}

std::string Table::heading(Column column) const { return normalised(header.cell(column)); }

std::vector<Column> Table::columns_where(const std::function<bool(Column)>& holds) const {
  std::vector<Column> found;
  for (Column column = 0; column < header.cells.size(); ++column) {
    if (holds(column)) found.push_back(column);
  }
  return found;
}

std::size_t Table::count(Column column, const CellTest& holds) const {
  return static_cast<std::size_t>(
      std::ranges::count_if(rows, [&](const CsvRow& row) { return holds(row.cell(column)); }));
}

bool Table::all(Column column, const CellTest& holds) const {
  return !rows.empty() && std::ranges::all_of(rows, [&](const CsvRow& row) { return holds(row.cell(column)); });
}

std::optional<Column> Table::sharing_most(const std::set<std::string>& folded_texts) const {
  std::optional<Column> best;
  std::size_t most = 0;
  for (Column column = 0; column < header.cells.size() && !folded_texts.empty(); ++column) {
    std::set<std::string> shared;
    for (const CsvRow& row : rows) {
      if (std::string cell = folded(bare_id(row.cell(column))); folded_texts.contains(cell))
        shared.insert(std::move(cell));
    }
    if (shared.size() > most) std::tie(best, most) = std::pair(column, shared.size());
  }
  return best;
}

std::string bare_id(std::string cell) {
  cell = trim(cell);
  if (cell.starts_with("=\"") && cell.ends_with('"'))
    cell = cell.substr(2, cell.size() - 3);  // How people keep leading zeros in Excel.
  if (cell.ends_with(".0") && is_digits(std::string_view(cell).substr(0, cell.size() - 2)))
    cell.resize(cell.size() - 2);  // It has been through a float.
  return cell.starts_with('#') || cell.starts_with('\'') ? cell.substr(1) : cell;
}

std::optional<double> number_in(std::string_view cell) {
  cell = trim(cell);
  std::string digits = replace_all(cell.substr(0, cell.find_first_not_of("0123456789.,")), ",", ".");
  while (std::ranges::count(digits, '.') > 1) digits.erase(digits.find('.'), 1);  // 1,000.00
  return parse_number<double>(digits);
}

bool is_digits(std::string_view text) { return !text.empty() && std::ranges::all_of(text, is_digit); }

}  // namespace judge
