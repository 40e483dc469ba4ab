#pragma once

#include "web/request_context.h"

namespace judge {

// A gradebook's table, as the fields "search", "section", "show" and "sort" of a request ask for it.
class StudentTable {
 public:
  struct Cell {
    std::optional<double> points;
    std::string verdict;
    std::string link;
  };
  struct Row {
    std::string id;
    std::string name;
    std::string section;
    std::string link;
    std::vector<Cell> cells;
    std::optional<double> total;
    Strings notes;
    bool is_unmarked = false;
  };

  // Each column has its name and its points.
  StudentTable(const RequestContext& context, std::vector<Strings> columns)
      : context_(context), columns_(std::move(columns)) {}

  void add(Row row);
  // For the partial templates "table" and "table_filter".
  Json view();

 private:
  [[nodiscard]] Json heading(const std::string& key, const std::string& label) const;
  void sort();

  const RequestContext& context_;
  std::vector<Strings> columns_;
  std::vector<Row> rows_;
  std::set<std::string> sections_;
  std::set<std::string> verdicts_;
  std::size_t all_ = 0;
};

}  // namespace judge
