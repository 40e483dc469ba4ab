#pragma once

#include "classroom/assignment.h"
#include "classroom/gradebook.h"

namespace judge {

// The columns of a platform's export that its import needs, and the one that takes the grade.
class UploadLayout {
 public:
  // Adds to the gradebook's sheet, notices and attention. Throws InputError if the grade's column cannot be told.
  UploadLayout(const Assignment& assignment, Gradebook& book);

  [[nodiscard]] Strings cells_for(const RosterEntry& entry) const;

  // Canvas writes EX for a student who is excused. Any grade would overwrite that.
  [[nodiscard]] bool is_excused(const RosterEntry& entry) const { return lower(entry.row.cell(grade_)) == "ex"; }

 private:
  std::optional<std::size_t> grade_;
  std::vector<std::optional<std::size_t>> columns_;  // Of the roster. Nothing: the grade, or Brightspace's last column.
  Platform platform_ = Platform::plain;
};

}  // namespace judge
