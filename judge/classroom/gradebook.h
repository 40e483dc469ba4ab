#pragma once

#include "judging/result.h"

namespace judge {

// Something for the teacher to settle. `file` or `student` may be empty.
struct Attention {
  std::string file;
  std::string student;
  std::string reason;
};

// What became of one file of the download.
struct FileFate {
  std::string file;
  std::string student;
  std::string fate;  // graded, superseded, attention, unused, litter or record
};

// One student on one problem.
struct Mark {
  std::string submission;
  std::vector<NamedFile> source;  // Empty: nothing to judge.
  std::string submitted;          // When, if the platform says.
  double share_kept = 1;          // After lateness.
  std::optional<double> adjusted;
  Strings notes;
  std::optional<Result> result;
  std::optional<double> points;  // Not rounded. Nothing for a JE.
};

struct StudentRow {
  std::size_t position = 0;  // In the whole class.
  std::string id;
  std::string name;
  std::vector<Mark> marks;
  Strings notes;
  Strings upload_cells;  // Their row of upload.csv, with the grade still to fill in. Empty: they get no row.

  [[nodiscard]] std::optional<double> total() const;
  [[nodiscard]] const std::string& shown_name() const { return name.empty() ? id : name; }
};

struct ProblemColumn {
  std::string id;
  std::string name;
  double points = 0;
};

struct UploadSheet {
  std::vector<Strings> head;  // Empty: there is no upload.csv.
  std::size_t grade_column = 0;
  bool quote_all = false;
};

// A class, judged or still to be. Every output of `grade` is drawn from it.
struct Gradebook {
  std::string name;
  std::string platform;
  Isolation isolation = Isolation::namespaces;
  Feedback feedback = Feedback::counterexample;
  std::vector<ProblemColumn> problems;
  std::vector<StudentRow> students;
  std::vector<Attention> attention;
  std::vector<FileFate> files;
  Strings notices;
  UploadSheet upload;

  [[nodiscard]] double total_points() const;
  [[nodiscard]] std::vector<const Result*> results() const;
  [[nodiscard]] bool has_judge_error() const;
  // A student's own notes and those of their marks, each of which names its problem.
  [[nodiscard]] std::string notes_of(const StudentRow& student) const;
};

// Rounded to two decimals; empty for nothing.
std::string points_text(std::optional<double> points);
// The same as a number, for JSON.
std::optional<double> rounded(std::optional<double> points);

}  // namespace judge
