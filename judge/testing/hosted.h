#pragma once

#include "testing/served.h"

namespace judge {

// A server that was started on an empty data folder, with no files. `teacher` is its administrator.
class Hosted : public Served {
 protected:
  Hosted();

  void start_hosting();
  // The value of a field of this name on a page.
  static std::string field_in(const std::string& page, const std::string& name);
  // Of the Course's problem "twice".
  [[nodiscard]] NamedFile package() const;

  // What the teacher posts must be taken. Returns where it leads.
  // NOLINTNEXTLINE(modernize-use-nodiscard)
  std::string change(const std::string& path, const HttpRequest::Values& fields,
                     const std::vector<NamedFile>& files = {}) const;
  // The course "algorithms", with the assignment "hw" of that problem.
  void set_up_course(const HttpRequest::Values& settings = {});
  void import_roster() const;
  void edit_draft(HttpRequest::Values settings) const;
  // The draft's page, once it says what publishing would do.
  [[nodiscard]] std::string checked_draft() const;
  void publish() const { change(draft, {{"do", "publish"}, {"signature", field_in(checked_draft(), "signature")}}); }
  // By student.
  [[nodiscard]] std::map<std::string, std::string> new_links() const;

  std::string course = "/courses/algorithms";
  std::string draft = course + "/drafts/hw";
};

}  // namespace judge
