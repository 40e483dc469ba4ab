#pragma once

#include "intake/ownership.h"
#include "source/project/candidates.h"

namespace judge {

// What intake asks of the problems. Any thread may call these.
struct ProblemQueries {
  // Whether the source passes the problem's samples, or with none, its smallest test.
  std::function<bool(std::size_t problem, const Source&)> passes_samples;
  std::function<const ProvidedFiles&(std::size_t problem, const Language&)> provided_files_for;
};

// An attention item that the teacher settles by giving points, among other ways.
struct Question {
  Attention item;
  std::optional<std::size_t> problem;  // Nothing: it could bear on any that lacks work.
};

// The program that one attempt offers for one problem.
struct ChosenProgram {
  Source source;
  std::vector<const HandedFile*> files;  // Its lead first.
  std::string evidence;
  std::string note;  // For the student too, if the samples decided.
  bool is_assigned = false;
  bool has_problems_files = false;  // It is built together with files that the problem adds.
  bool is_folder = false;           // It is all the files of a folder, with any that say how to build it.
  bool is_as_asked = false;  // Its files are just those that the unit tests name, which a solution shows to work.
};

struct MatchedAttempt {
  std::vector<std::optional<ChosenProgram>> programs;  // By problem. One may be provisional, with a question.
  std::vector<Question> questions;
};

// Finds the programs in an attempt, and the problem that each is for. A name decides where it can, and else the
// samples do: if exactly one reading passes them, it is taken. What is left becomes a question.
MatchedAttempt match_problems(const Attempt& attempt, const std::string& student, const Assignment& assignment,
                              const ProblemQueries& queries);

}  // namespace judge
