#pragma once

// A download becomes each student's submission in three steps, each of which keeps its evidence:
//
//   Download        which platform, and what each file's name says           download.h
//   Ownership       whose each file is, and when it came                      ownership.h, student_matcher.h
//   StudentWork     which attempt, which problem and which files count        attempt_selection.h, problem_matching.h
//
// What is not certain becomes an Attention, with the YAML that would settle it.

#include "base/os/pool.h"
#include "intake/attempt_selection.h"

namespace judge {

// It points into the Ownership that it was made from.
struct Intake {
  Platform platform = Platform::plain;
  std::string platform_evidence;
  const Roster* roster = nullptr;
  std::vector<StudentWork> students;
  std::vector<Attention> attention;  // What concerns no one student.
  std::vector<FileFate> files;
  Strings notices;
  bool is_mostly_unmatched = false;  // Most of the roster has no work, while work lies that has no owner on it.
};

Intake take_in(const Ownership& ownership, const Assignment& assignment, const ProblemQueries& queries, Pool& pool);

}  // namespace judge
