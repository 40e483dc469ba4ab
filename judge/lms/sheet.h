#pragma once

#include <functional>
#include <set>
#include <span>

#include "base/error.h"
#include "base/formats/csv.h"

namespace judge {

// A file of rows and cells, before anything is known of what they mean.
struct Sheet {
  // Tells the separator from the rows' shape. `encoding` is that of text which is not Unicode; empty, it is guessed.
  static Sheet load(const fs::path& file, const std::string& encoding);

  // Whether some cell has these letters and digits.
  [[nodiscard]] bool mentions(std::string_view text) const;

  fs::path file;
  std::vector<CsvRow> rows;
  std::string guessed;              // The encoding, if it was guessed.
  std::optional<Diagnostic> fault;  // What stopped it from being read with another separator.
  std::set<std::string> folded_cells;
};

using Column = std::size_t;

// The rows of a sheet below one that is taken for its header.
struct Table {
  // The column with one of these headings, however it is spaced or capitalised.
  [[nodiscard]] std::optional<Column> column(const Strings& headings) const;
  // With any full-width brackets made plain.
  [[nodiscard]] std::string heading(Column column) const;
  [[nodiscard]] std::vector<Column> columns_where(const std::function<bool(Column)>& holds) const;

  using CellTest = std::function<bool(const std::string&)>;
  [[nodiscard]] std::size_t count(Column column, const CellTest& holds) const;
  [[nodiscard]] bool all(Column column, const CellTest& holds) const;  // False if there are no rows.
  // The column with the most cells that are in `folded_texts`, if any has one.
  [[nodiscard]] std::optional<Column> sharing_most(const std::set<std::string>& folded_texts) const;

  fs::path file;
  CsvRow header;
  std::span<const CsvRow> rows;
};

// An id without what platforms and spreadsheets put around it.
std::string bare_id(std::string cell);
// The number that a cell starts with, with a decimal point or comma.
std::optional<double> number_in(std::string_view cell);
bool is_digits(std::string_view text);

}  // namespace judge
