#pragma once

#include <deque>
#include <set>

#include "classroom/assignment.h"
#include "classroom/directory.h"
#include "classroom/gradebook.h"

namespace judge {

// What one student handed in at one time.
struct Attempt {
  std::optional<Timestamp> time;
  bool marked_late = false;
  std::vector<const HandedFile*> files;
  std::map<const HandedFile*, std::size_t> settled;  // The problem, where `assign` gives it.
};

// A download, dealt out to students.
struct Intake {
  Intake(const Assignment& assignment, const fs::path& download);
  Intake(Intake&&) = delete;

  // The student whom an entry of the assignment file means. Throws InputError if there is none.
  [[nodiscard]] std::size_t student_for(const Decision& decision) const;

  Platform platform = Platform::plain;
  Directory directory;
  std::deque<HandedFile> files;
  std::map<std::size_t, std::vector<Attempt>> attempts;  // By student, earliest first.
  std::set<std::size_t> in_doubt;                        // Students who may own work that could not be placed.
  std::set<std::size_t> passed_over;                     // Strangers whose files were all assigned to others.
  std::vector<Attention> attention;
  std::vector<FileFate> fates;  // Of the files that are in no attempt.

 private:
  void take(const HandedFile& listed, const std::optional<Origin>& known);
  void flag_doubts(const std::string& listed, const Directory::Person& person, const Directory::Match& match,
                   const Origin& origin);
  Directory::Match owners_of(const Origin& origin, const std::vector<const HandedFile*>& opened);
  bool settle(const HandedFile& file, const Origin& origin, const std::vector<std::size_t>& owners);
  Attempt& attempt_of(std::size_t student, const Origin& origin, const std::string& listed);
  void flag(const std::string& file, const std::string& student, const std::string& reason);

  const Assignment& assignment_;
  std::map<const Decision*, std::set<std::string>> assigned_files_;
  std::set<std::pair<std::string, std::string>> flagged_;
};

}  // namespace judge
