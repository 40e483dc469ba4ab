#pragma once

#include <set>
#include "assignment/lateness.h"
#include "intake/attention.h"
#include "intake/marks_sheet.h"
#include "judging/result.h"
#include "lms/roster.h"
#include "report/listing.h"
#include "source/source.h"

namespace judge {

constexpr const char* no_program_remark = "No program was found for this problem.";

// One student on one problem.
struct ProblemGrade {
  Source source;                     // With no files if there is nothing to judge.
  std::string chosen_file;           // Its lead in the download. Empty unless it was the judge that chose it.
  std::string submitted;             // When, if the platform says.
  double share_kept = 1;             // After lateness.
  std::optional<double> adjusted;    // The teacher's points, in place of the judge's,
  double added = 0;                  // and what the teacher adds to either.
  Strings notes;                     // For the teacher,
  Strings remarks;                   // and for the student.
  std::optional<Attention> if_zero;  // See CountedWork.
  std::optional<Attention> if_broken;
  std::optional<Result> result;
  std::optional<double> points;  // Not rounded. Nothing for a JE.
  std::int64_t slip_days = 0;
  std::vector<LineNote> comments;  // From the staff.

  [[nodiscard]] bool has_work() const { return !source.files.empty(); }
};

struct StudentRow {
  std::size_t position = 0;  // In the whole class.
  std::string id;
  std::string name;
  std::vector<ProblemGrade> marks;
  std::vector<HandMark> items;
  Strings notes;
  Lateness lateness;  // Of their latest attempt.
  std::vector<Attention> attention;
  std::string standing_grade;                  // The one that the platform has already.
  bool may_lower_grade = false;                // That grade is for earlier work, or the teacher has said so.
  bool is_locked = false;                      // The platform would take no other.
  std::optional<Timestamp> running_extension;  // Their own deadline, if it has not passed.
  Strings upload_cells;          // Their row of upload.csv, with the grade still to fill in. Empty: they get no row.
  std::string feedback_name;     // Their entry in feedback.zip. Empty: they get none.
  bool has_left = false;         // They are in none of the class's figures.
  std::string team;              // If its members share that entry.
  std::string group;             // Its members work together, so their programs are not compared.
  std::optional<Timestamp> due;  // Their own.
  std::string section;

  // One spending covers all the problems of an assignment.
  [[nodiscard]] std::int64_t slip_days() const {
    return std::ranges::max(marks, {}, &ProblemGrade::slip_days).slip_days;
  }
  [[nodiscard]] std::vector<std::optional<double>> points() const;  // For each column.
  [[nodiscard]] std::optional<double> total() const;                // Nothing while any is missing.
  [[nodiscard]] const std::string& shown_name() const { return name.empty() ? id : name; }
};

// The tests that one of the teacher's own solutions fails.
struct SolutionFailures {
  std::string solution;
  std::string language;  // Of the students whom they concern. Empty: of all.
  Strings tests;
};

// Two students' programs for one problem. It is evidence for a person, and changes no grade.
struct SimilarPair {
  struct Side {
    std::string id;
    std::string name;
    // Only for the pairs that the report shows.
    std::vector<NamedFile> files;
    std::vector<std::set<std::size_t>> matching_lines;
  };

  std::string problem;
  std::array<Side, 2> sides;
  double share = 0;
  bool is_short = false;
  std::string same_wrong_output;  // The test or the input on which they, and few others, print it.
};

struct ProblemColumn {
  std::string id;
  std::string name;
  double points = 0;
  std::vector<SolutionFailures> solution_failures;
  std::vector<NamedFile> starter_code;
};

// A class, judged or still to be. Every output of `grade` is drawn from it.
struct Gradebook {
  std::string name;
  std::string platform;
  std::string platform_evidence;
  Isolation isolation = Isolation::namespaces;
  Feedback feedback = Feedback::counterexample;
  std::vector<ProblemColumn> problems;
  std::vector<ProblemColumn> items;  // Marked by hand.
  std::vector<StudentRow> students;
  std::vector<Attention> attention;  // What concerns no one student.
  std::vector<FileFate> files;
  Strings notices;
  UploadSheet upload;
  Strings earlier_terms;
  std::vector<SimilarPair> similar;  // The most alike first. See similar_work.h.

  [[nodiscard]] double total_points() const;
  [[nodiscard]] std::vector<ProblemColumn> columns() const;  // The problems, and then the items.
  [[nodiscard]] bool has_feedback_zip() const;
  [[nodiscard]] std::vector<const Result*> results() const;
  // The class's, then the students' that name a file, and then the rest, which often follow from those.
  [[nodiscard]] std::vector<Attention> all_attention() const;
  [[nodiscard]] bool has_judge_error() const;
  // A student's own notes and those of their marks, each of which names its problem.
  [[nodiscard]] std::string notes_of(const StudentRow& student) const;
};

// Rounded to two decimals; empty for nothing.
std::string points_text(std::optional<double> points);
// The same as a number, for JSON.
std::optional<double> rounded(std::optional<double> points);

}  // namespace judge
