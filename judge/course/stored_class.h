#pragma once

#include "course/store/server_folder.h"
#include "course/stored_book.h"

namespace judge {

// A server's data folder as the download of `judge grade`. It is read as it was at one moment.
class StoredClass {
 public:
  // Throws InputError if all the work in it is for other assignments.
  StoredClass(const fs::path& folder, const std::string& course, const Assignment& assignment);

  [[nodiscard]] Store runs() const { return folder_.runs(); }
  [[nodiscard]] const ClassList& list() const { return list_; }
  // Every student. Where the best submission counts, their rows are not final until `choose_best`.
  Gradebook open_book(Grader& grader);
  // Covers what those rows do not.
  Digest digest();
  // Judges every submission of the book's students, if that is needed to tell which counts.
  void choose_best(Gradebook& book, Grader& grader, const Progress& progress);

 private:
  StoredSubmissions attempts_of(const ListedStudent& member, std::size_t problem);

  ServerFolder folder_;
  Database database_;
  ClassList list_;
  std::vector<ListedStudent> members_;
};

}  // namespace judge
