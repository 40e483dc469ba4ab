#pragma once

#include "base/store/cache.h"
#include "course/hosted/hosted_course.h"

namespace judge {

// An assignment of a hosted course while it is being edited. Students see nothing of it until it is published.
struct Draft {
  static std::vector<Draft> all_of(const HostedCourse& course);
  // A new assignment, with an id that no other on the server has had.
  static Draft create(const HostedCourse& course, const ServerFolder& data, Database& database,
                      const std::string& name);
  // The draft that is there already, or else a copy of what is published.
  static Draft edit(const HostedCourse& course, const std::string& id);

  [[nodiscard]] fs::path folder() const { return course.folder / "drafts" / id; }
  [[nodiscard]] fs::path published() const { return course.folder / "assignments" / id; }
  [[nodiscard]] fs::path file() const { return folder() / "assignment.yaml"; }
  [[nodiscard]] bool exists() const { return is_slug(id) && fs::exists(file()); }
  [[nodiscard]] bool is_published() const;
  // It changes with any file that its grades depend on.
  [[nodiscard]] Digest signature() const { return key_for(tree_signature(folder()), file_signature(course.file())); }
  // Those of its file, and its "category" in the course.
  [[nodiscard]] Json keys() const;
  // It checks all but the problems, which may be unfinished.
  void save(Json changed) const;

  [[nodiscard]] Strings problem_ids() const;
  [[nodiscard]] fs::path problem_folder(const std::string& problem) const { return folder() / "problems" / problem; }
  [[nodiscard]] std::string unused_problem_id(const std::string& name) const;
  // Copies a problem's folder in, in place of any that has this id.
  void put_problem(const std::string& problem, const fs::path& from) const;
  void remove_problem(const std::string& problem) const;

  void publish(Database& database) const;
  // Takes the published assignment out of the course. The draft and the students' work stay.
  void withdraw(Database& database) const;
  void discard() const { fs::remove_all(folder()); }

  HostedCourse course;
  std::string id;
};

}  // namespace judge
