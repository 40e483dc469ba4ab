#pragma once

#include <span>

#include "course/student_record.h"
#include "gradebook/grading.h"

namespace judge {

// The program in a stored submission. Throws InputError if an edit of the assignment has left it with none.
Source stored_source(Database& database, const ClassList& list, Grader& grader, SubmissionId id, std::size_t problem);
// What a submission gets if the judge cannot do its work.
Result judge_error(const std::string& problem, const std::string& message);

// A gradebook of these students, with the work that counts in its place and nothing judged. With no `grader`, a source
// is only a name, which is enough for points.
Gradebook book_of(Database& database, const ClassList& list, std::span<const StudentRecord> records, Grader* grader);

// Gives each student of a book with points their entry in feedback.zip. Where a platform can take it, that is only for
// those in its upload.
void name_feedback(Gradebook& book, const ClassList& list);

// The problems that the assignment no longer has, though students have handed work in for them.
Strings notices_of_lost_work(Database& database, const ClassList& list);

}  // namespace judge
