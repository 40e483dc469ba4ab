#pragma once

#include "course/student_record.h"

namespace judge {

// What the staff have entered for one student, as text, by the names of a form's fields: "mark:TARGET",
// "points:TARGET", "own:TARGET" and "comment:TARGET" for a problem or an item, and "due" and "reason". An empty value
// is left out.
using DecisionFields = std::map<std::string, std::string>;

DecisionFields fields_of(const StandingChanges& standing);
std::string value_in(const DecisionFields& fields, const std::string& name);

// What somebody wants of some of those fields.
struct DecisionEdit {
  DecisionFields values;       // Here an empty one takes back what stood.
  std::set<std::string> kept;  // Targets whose marks are to stand for the student's latest code too.
  SubmissionId seen = 0;       // The student's newest that they had seen.
};

// The changes that bring it about, without their author. Throws InputError for a value that does not fit.
std::vector<Change> changes_for_edit(const DecisionEdit& edit, const StandingChanges& standing,
                                     const Assignment& assignment);

// Call these three while writing. They store any member of the student's team of whom nothing is stored yet.
std::set<PersonId> store_team(Database& database, const StudentRecord& record);
StandingChanges standing_now(Database& database, const ClassList& list, const StudentRecord& record);
// Each member gets a copy of what holds for the team, and so keeps it if they leave.
void record_decision(Database& database, const ClassList& list, const StudentRecord& record, Change change,
                     const std::string& author);

}  // namespace judge
