#pragma once

#include <span>

#include "assignment/course_file.h"
#include "course/class_list.h"
#include "course/store/enrolments.h"

namespace judge {

// The one of the staff whose link a server prints. Any other link for the staff ends it.
constexpr const char* first_look_name = "first look";

// The stored student whom `login` names, by any id that a roster gives them; they are added if they are new, and
// join each course that has a class with no roster. Nothing if every one of the classes has a roster, and they are on
// none. Call it while writing.
std::optional<Person> enrol(Database& database, std::span<const ClassList* const> lists, const std::string& login);

// The token follows a "#", so a browser sends it to no log, and in no referrer.
inline std::string link_for(const std::string& url, const std::string& token) { return url + "/signin#" + token; }
// Of a whole link, or of a token alone.
inline std::string token_in(std::string_view link) { return std::string(trim(link.substr(link.rfind('#') + 1))); }

// Replaces the person's link, and records who did. Call it while writing.
std::string issue_link(Database& database, const Person& person, const std::string& author, const std::string& course,
                       const Scope& scope = {});
// Another roster may have brought a student a second id, whose link reaches the same work.
void end_links_under_other_ids(Database& database, const ClassList& list, const Person& student,
                               const Scope& scope = {});

// A link for each on the rosters who has none, as CSV. Each opens this one course. Call it while writing.
std::string links_for_class(Database& database, const std::vector<const ClassList*>& lists, const std::string& author,
                            const std::string& url);
// Without spaces around it. Throws InputError unless it can be somebody's id.
std::string checked_login(std::string_view typed);
// "an assistant for A"
std::string role_text(const Enrolment& enrolment);
// Call it while writing.
void record_enrolment(Database& database, const Person& person, const Enrolment& enrolment, const std::string& author);
// Throws InputError unless it is an http or https address. Returns it with no slash at its end.
std::string checked_url(std::string url);

struct Invitees {
  Strings students;
  Strings staff;
  Strings assistants;
  Strings sections;  // Of those assistants.
  Strings removed;

  // Then all on the rosters who have no link are invited.
  [[nodiscard]] bool names_nobody() const {
    return students.empty() && staff.empty() && assistants.empty() && removed.empty();
  }
};

// Makes their links, and returns them as CSV. With no `url`, it is the one that the folder was last served at.
std::string invite(const std::vector<ListedAssignment>& assignments, const fs::path& data, const Invitees& invitees,
                   const std::string& url);

std::string invite_administrator(const fs::path& data, const std::string& name, const std::string& url);

}  // namespace judge
