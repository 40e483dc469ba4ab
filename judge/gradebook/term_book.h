#pragma once

#include "assignment/course_file.h"
#include "gradebook/gradebook.h"

namespace judge {

// A course's students, with their total in each assignment.
class TermBook {
 public:
  struct Column {
    std::string id;
    std::string name;
    double points = 0;
  };
  struct Cell {
    std::optional<double> points;
    bool counts = false;  // Their deadline has passed, or they have handed work in.
    bool needs_attention = false;
    std::int64_t slip_days = 0;
  };
  struct Row {
    std::string id;
    std::string name;
    std::string section;
    std::vector<Cell> cells;
  };
  // What one assignment says of one student.
  struct Entry {
    std::string id;
    std::string name;
    std::string section;
    std::optional<Timestamp> due;
    bool has_work = false;
    Cell cell;
  };

  explicit TermBook(TermRules term) : rules(std::move(term)) {}

  // The assignments may come in any order; the columns are in the file's.
  void add(const Assignment& assignment, const std::vector<Entry>& entries);
  void add(const Assignment& assignment, const Gradebook& book);

  // It leaves out each assignment that has no grade yet.
  [[nodiscard]] TermTotal total_so_far(const Row& row) const;
  // In percent. Nothing while an assignment that counts has no grade.
  [[nodiscard]] std::optional<double> total(const Row& row) const;
  [[nodiscard]] std::string notes_of(const Row& row) const;

  [[nodiscard]] std::string grades_csv() const;
  // Empty unless the course names its "column" in a platform's export.
  [[nodiscard]] std::string upload_csv() const;

  const TermRules rules;
  std::vector<Column> columns = std::vector<Column>(rules.order.size());
  std::vector<Row> rows;

 private:
  std::map<std::string, std::size_t> places_;
  // For a student whom an assignment does not list. With no roster they have missed it; off its roster they are
  // excused.
  std::vector<Cell> absent_ = std::vector<Cell>(rules.order.size());
};

}  // namespace judge
