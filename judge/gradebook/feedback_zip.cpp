#include "gradebook/feedback_zip.h"

#include "base/formats/archive.h"
#include "base/os/temp.h"
#include "gradebook/pages/pages.h"

namespace judge {

void write_feedback_zip(const Gradebook& book, const fs::path& zip) {
  const TempDir folder;
  for (const StudentRow& student : book.students) {
    const std::string& name = student.feedback_name;
    if (name.empty()) continue;
    // Canvas shows it under the name of the student's own file, so it must open as that would.
    if (lower_extension(name) == ".zip") {
      const TempDir inner;
      write_file(inner / "feedback.txt", feedback_text(book, student));
      publish_zip(inner.path(), folder / name);
    } else {
      write_file(folder / name,
                 name.ends_with("feedback.html") ? feedback_html(book, student) : feedback_text(book, student));
    }
  }
  publish_zip(folder.path(), zip);
}

}  // namespace judge
