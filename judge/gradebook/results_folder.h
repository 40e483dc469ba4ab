#pragma once

#include <set>

#include "base/os/pool.h"
#include "base/store/store.h"
#include "gradebook/gradebook.h"
#include "report/document.h"

namespace judge {

// The folder of `--out`, locked for as long as this lives.
class ResultsFolder {
 public:
  // Makes it, or takes it if it is empty or ours. Throws InputError for any other folder.
  explicit ResultsFolder(fs::path path);

  [[nodiscard]] const fs::path& path() const { return path_; }
  // For the judge's own files in any results folder.
  static fs::path private_part(const fs::path& folder);
  [[nodiscard]] Store store() const { return Store(private_part(path_)); }
  // Copies in another folder's stored results.
  void adopt_store(const fs::path& other) const;

  // Writes every output, each whole or not at all. Returns a line for each grade that differs from the last time.
  Strings publish(const Gradebook& book);

 private:
  void put(const std::string& name, std::string_view content);
  void put_streamed(const std::string& name, const std::function<void(const Sink&)>& write);
  void note_written(const std::string& name);
  void put_student_files(const Gradebook& book, Pool& pool);
  void remove_stale_files();

  fs::path path_;
  Fd lock_;
  std::mutex mutex_;
  std::set<std::string> written_;
};

// Safe on any system, and different for each student even where letter case is not told apart.
std::string file_name_for(const std::string& id, std::set<std::string>& taken);

std::string grades_csv(const Gradebook& book);
void write_class_document(const Sink& sink, const Gradebook& book);

}  // namespace judge
