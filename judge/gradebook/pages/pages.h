#pragma once

#include "gradebook/gradebook.h"
#include "report/console.h"
#include "report/document.h"

namespace judge {

// For the student: their own work alone, at the assignment's feedback level.
std::string feedback_html(const Gradebook& book, const StudentRow& student);
std::string feedback_text(const Gradebook& book, const StudentRow& student);
std::string mark_text(const ProblemGrade& mark, double most, Feedback level);

// For the teacher.
// The template `page` holds the partial "class_body", and `view` is whatever else it needs.
void write_class_report(const Sink& sink, const Gradebook& book, const std::string& page = "class",
                        Json view = Json::object());
std::string summary_text(const Gradebook& book, const Palette& palette);

// For the class report; null if no pair is alike enough to show.
Json similar_view(const Gradebook& book);

// The data for the template "student".
Json student_view(const Gradebook& book, const StudentRow& student, std::optional<Feedback> level);

}  // namespace judge
