#pragma once

#include "course/served_courses.h"
#include "course/store/enrolments.h"
#include "lti/platforms.h"

namespace judge {

// A platform's course that is tied to one of ours. LTI calls it a context.
struct PlatformCourse {
  std::int64_t id = 0;
  std::int64_t platform = 0;
  std::string context;
  std::string course;
  std::string title;
  std::string members_url;
  std::string items_url;
  std::string trouble;  // Why its members or its gradebook's columns could not be read.
  std::chrono::seconds next_reading{};
};

// Somebody in such a course.
struct Identity {
  enum class Role { none, learner, test_student, assistant, teacher };

  // With the name and the address that `facts` hold.
  static Identity of(const Json& facts, const Strings& roles);
  [[nodiscard]] bool is_staff() const { return role >= Role::assistant; }

  std::string subject;
  std::string name;
  std::string email;
  std::string sourced_id;  // The institution's own.
  Role role = Role::none;
  bool is_active = true;
  PersonId student = 0;  // 0 while we are not sure who they are.
};

std::vector<PlatformCourse> platform_courses(Database& database);
std::optional<PlatformCourse> find_tie(Database& database, const PlatformCourse& launched);
std::vector<Identity> identities_in(Database& database, const PlatformCourse& tie);

// Call the rest while writing.

// If it is tied already, this only takes its title and addresses.
PlatformCourse store_tie(Database& database, const PlatformCourse& tie);
void remove_tie(Database& database, const PlatformCourse& tie);
void read_again_at(Database& database, const PlatformCourse& tie, std::chrono::seconds utc,
                   const std::string& trouble = "");

// The same person in all of a platform's courses, and never one who came another way.
Person staff_person_for(Database& database, const LtiPlatform& platform, const Identity& who);
bool is_from_a_platform(Database& database, const Person& staff);
// Takes up what a launch says of somebody. Returns who they are here; nothing if they may not come in.
std::optional<Person> admit(ServedCourses& served, const PlatformCourse& tie, const Identity& who);
// The same for the platform's whole list. Whoever is not on it has left.
void take_members(ServedCourses& served, const PlatformCourse& tie, const std::vector<Identity>& members);
// A teacher's word on who somebody is. Throws InputError if that cannot be.
void say_who(ServedCourses& served, const PlatformCourse& tie, const std::string& subject, const std::string& login);
// Makes the platform's date the student's extension, unless they have a later one from the staff.
void take_own_due(Database& database, AssignmentVersion& version, const Person& student, const Timestamp& due);

}  // namespace judge
