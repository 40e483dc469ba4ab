#include "lti/members.h"

#include "base/text/unicode.h"
#include "course/decisions.h"
#include "course/invitations.h"
#include "course/roster_import.h"

namespace judge {
namespace {

constexpr const char* platform_author = "The platform";
constexpr std::size_t longest_personal_fact = 150;

void store_identity(Database& database, const PlatformCourse& tie, const Identity& who) {
  database.run("REPLACE INTO identities VALUES (?, ?, ?, ?, ?, ?, ?, nullif(?, 0))", tie.id, who.subject, who.name,
               who.email, who.sourced_id, who.role, who.is_active, who.student);
}

// Works out who a platform's people are in one course.
class Joiner {
 public:
  Joiner(ServedCourses& served, const PlatformCourse& tie) : database_(served.database()), tie_(tie) {
    for (const auto& one : served.assignments_of(tie.course))
      lists_.push_back(&versions_.emplace_back(one->current())->list);
    for (const Identity& who : identities_in(database_, tie)) known.emplace(who.subject, who);
  }

  // Returns what was known of them before.
  Identity note(Identity who) {
    Identity& stored = known[who.subject];
    who.student = stored.student;
    for (const auto fact : {&Identity::name, &Identity::email, &Identity::sourced_id})
      who.*fact = clipped(printable_line(trim((who.*fact).empty() ? stored.*fact : who.*fact)), longest_personal_fact);
    store_identity(database_, tie_, who);
    return std::exchange(stored, who);
  }

  // Call it once everybody has been noted.
  void count_claims() {
    for (const auto& [subject, who] : known) {
      if (who.student != 0) taken_.insert(who.student);
      if (!who.is_active) continue;
      for (const std::string& key : std::set{lower(who.sourced_id), lower(who.email)}) ++claims_[key];
    }
  }

  void settle(const Identity& before) {
    Identity& who = known.at(before.subject);
    const auto studies = [](const Identity& one) {
      return one.is_active && one.role != Identity::Role::none && !one.is_staff();
    };
    if (who.student == 0 && studies(who) && !lists_.empty()) {
      if (const std::optional<Person> found = has_roster() ? on_roster(who) : without_roster(who)) join(who, *found);
    } else if (who.student != 0 && studies(who) != studies(before) && !has_roster()) {
      record_enrolment(database_, person_with_id(database_, who.student),
                       {tie_.course, CourseRole::student, {}, studies(who)}, platform_author);
    }
    if (who.is_staff() && before.is_active && !who.is_active) take_off_staff(who);
    if (who.student != 0 && who.name != before.name)
      note_name(database_, tie_.course, person_with_id(database_, who.student).login, who.name);
  }

  void join(Identity& who, const Person& student) {
    taken_.insert(who.student = student.id);
    store_identity(database_, tie_, who);
    note_name(database_, tie_.course, student.login, who.name);
    if (!is_active_in(database_, student.id, tie_.course).has_value())
      set_enrolment(database_, student.id, {tie_.course});
  }

  // Nothing if the course has nobody with this id, or somebody else on the platform is them.
  std::optional<Person> free_student(const std::string& login) {
    std::optional<Person> student =
        has_roster() ? enrol(database_, lists_, login) : find_person(database_, Person::Role::student, login);
    const bool is_ours = student && (has_roster() || is_active_in(database_, student->id, tie_.course).has_value());
    return is_ours && !taken_.contains(student->id) ? student : std::nullopt;
  }

  std::map<std::string, Identity> known;  // By subject.

 private:
  // Unlike one whom a teacher has removed, they come in again if the platform lets them.
  void take_off_staff(const Identity& who) {
    const Person person = staff_person_for(database_, *find_platform(database_, tie_.platform), who);
    if (!is_active_in(database_, person.id, tie_.course).value_or(false)) return;
    record_enrolment(database_, person, {tie_.course, CourseRole::assistant, {}, false}, platform_author);
    database_.run("DELETE FROM enrolments WHERE person = ? AND course = ?", person.id, tie_.course);
  }

  [[nodiscard]] bool has_roster() const { return std::ranges::any_of(lists_, &ClassList::roster); }

  // Many platforms let people edit their own id, so one that leads to a different name is no evidence.
  std::optional<Person> on_roster(const Identity& who) {
    std::set<std::string> ids;
    for (const std::string& key : {who.sourced_id, who.email}) {
      for (const ClassList* list : key.empty() ? std::vector<const ClassList*>{} : lists_) {
        const RosterEntry* entry = list->entry_for(key);
        if (entry == nullptr) continue;
        if (claims_[lower(key)] > 1 || !names_can_agree(entry->name, who.name)) return std::nullopt;
        ids.insert(entry->id);
      }
    }
    return ids.size() == 1 ? free_student(*ids.begin()) : std::nullopt;
  }

  std::optional<Person> without_roster(const Identity& who) {
    for (const std::string& key : {who.sourced_id, who.email}) {
      if (const std::optional<Person> invited = key.empty() ? std::nullopt : free_student(key))
        return claims_[lower(key)] == 1 && names_can_agree(last_name_of(database_, tie_.course, key), who.name)
                   ? invited
                   : std::nullopt;
    }
    const PersonId elsewhere = database_.number(
        "SELECT student FROM identities JOIN contexts ON id = identities.context WHERE platform = ? AND subject = ? "
        "AND course = ? AND student IS NOT NULL",
        tie_.platform, who.subject, tie_.course);
    if (elsewhere != 0) return person_with_id(database_, elsewhere);
    const std::string& wanted = who.sourced_id.empty() ? who.email : who.sourced_id;
    return add_person(database_, Person::Role::student,
                      unused_login(database_, Person::Role::student,
                                   wanted.empty() ? "student-" + digest_of(who.subject).substr(0, 8) : wanted));
  }

  Database& database_;
  const PlatformCourse& tie_;
  std::vector<std::shared_ptr<AssignmentVersion>> versions_;
  std::vector<const ClassList*> lists_;
  std::set<PersonId> taken_;
  std::map<std::string, int> claims_;  // How many have each id or address.
};

}  // namespace

// Only a role in the course counts: a student may be an instructor of the institution.
Identity Identity::of(const Json& facts, const Strings& roles) {
  const std::string in_course = "http://purl.imsglobal.org/vocab/lis/v2/membership";
  const auto is = [&](const std::string& role) { return has(roles, in_course + "#" + role) || has(roles, role); };
  Identity who{.name = text_of(facts, "name"), .email = text_of(facts, "email")};
  if (who.name.empty()) who.name = trim(text_of(facts, "given_name") + " " + text_of(facts, "family_name"));
  if (is("Learner"))
    who.role =
        has(roles, "http://purl.imsglobal.org/vocab/lti/system/person#TestUser") ? Role::test_student : Role::learner;
  if (is("Instructor")) who.role = Role::teacher;
  if (has(roles, in_course + "/Instructor#TeachingAssistant")) who.role = Role::assistant;
  return who;
}

std::vector<PlatformCourse> platform_courses(Database& database) {
  std::vector<PlatformCourse> all;
  for (Query rows = database.query("SELECT * FROM contexts"); rows.next();)
    all.push_back({rows.integer(0), rows.integer(1), rows.text(2), rows.text(3), rows.text(4), rows.text(5),
                   rows.text(6), rows.text(7), std::chrono::seconds(rows.integer(8))});
  return all;
}

std::optional<PlatformCourse> find_tie(Database& database, const PlatformCourse& launched) {
  for (const PlatformCourse& tie : platform_courses(database)) {
    if (tie.platform == launched.platform && tie.context == launched.context) return tie;
  }
  return std::nullopt;
}

std::vector<Identity> identities_in(Database& database, const PlatformCourse& tie) {
  std::vector<Identity> all;
  for (Query rows = database.query("SELECT * FROM identities WHERE context = ? ORDER BY name", tie.id); rows.next();)
    all.push_back({rows.text(1), rows.text(2), rows.text(3), rows.text(4), static_cast<Identity::Role>(rows.integer(5)),
                   rows.integer(6) != 0, rows.integer(7)});
  return all;
}

PlatformCourse store_tie(Database& database, const PlatformCourse& tie) {
  database.run(
      "INSERT INTO contexts (platform, context, course, title, members_url, items_url) VALUES (?, ?, ?, ?4, ?5, ?6) ON "
      "CONFLICT DO UPDATE SET title = ?4, "
      "next_reading = iif(?5 IN ('', members_url) AND ?6 IN ('', items_url), next_reading, 0), members_url = iif(?5 = "
      "'', members_url, ?5), items_url = iif(?6 = '', items_url, ?6)",
      tie.platform, tie.context, tie.course, tie.title, tie.members_url, tie.items_url);
  return *find_tie(database, tie);
}

void remove_tie(Database& database, const PlatformCourse& tie) {
  database.run("DELETE FROM contexts WHERE id = ?", tie.id);
}

void read_again_at(Database& database, const PlatformCourse& tie, std::chrono::seconds utc,
                   const std::string& trouble) {
  database.run("UPDATE contexts SET next_reading = ?, trouble = ? WHERE id = ?", utc.count(), trouble, tie.id);
}

Person staff_person_for(Database& database, const LtiPlatform& platform, const Identity& who) {
  const PersonId known = database.number("SELECT person FROM staff_identities WHERE platform = ? AND subject = ?",
                                         platform.id, who.subject);
  if (known != 0) return person_with_id(database, known);
  const std::string name =
      clipped(printable_line(fmt::format("{} ({})", who.name.empty() ? who.subject : who.name, platform.name)),
              longest_personal_fact);
  const Person person = add_person(database, Person::Role::staff, unused_login(database, Person::Role::staff, name));
  database.run("INSERT INTO staff_identities VALUES (?, ?, ?)", platform.id, who.subject, person.id);
  return person;
}

bool is_from_a_platform(Database& database, const Person& staff) {
  return database.number("SELECT 1 FROM staff_identities WHERE person = ?", staff.id) != 0;
}

std::optional<Person> admit(ServedCourses& served, const PlatformCourse& tie, const Identity& who) {
  Database& database = served.database();
  Joiner joiner(served, tie);
  Identity before = joiner.note(who);
  before.subject = who.subject;
  joiner.count_claims();
  joiner.settle(before);
  if (!who.is_staff()) {
    const PersonId student = who.role == Identity::Role::none ? 0 : joiner.known.at(who.subject).student;
    return student == 0 ? std::nullopt : std::optional(person_with_id(database, student));
  }
  const Person person = staff_person_for(database, *find_platform(database, tie.platform), who);
  // What a teacher has made of them here stands, until the platform gives them another role.
  const std::optional<bool> is_active = is_active_in(database, person.id, tie.course);
  if (!is_active.has_value() || (*is_active && before.is_staff() && before.role != who.role))
    record_enrolment(database, person,
                     {tie.course, who.role == Identity::Role::teacher ? CourseRole::teacher : CourseRole::assistant},
                     platform_author);
  return is_active.value_or(true) ? std::optional(person) : std::nullopt;
}

void take_members(ServedCourses& served, const PlatformCourse& tie, const std::vector<Identity>& members) {
  Joiner joiner(served, tie);
  std::map<std::string, Identity> now = joiner.known;
  for (auto& [subject, who] : now) who.is_active = false;
  for (Identity who : members) {
    // Moodle lists a teacher who may not edit as a learner, so only a launch changes the role of one of the staff.
    if (const auto known = joiner.known.find(who.subject);
        known != joiner.known.end() && (known->second.is_staff() || known->second.role == Identity::Role::test_student))
      who.role = known->second.role;
    now[who.subject] = who;
  }
  std::vector<Identity> before;
  before.reserve(now.size());
  for (const auto& [subject, who] : now) before.emplace_back(joiner.note(who)).subject = subject;
  joiner.count_claims();
  for (const Identity& who : before) joiner.settle(who);
}

void say_who(ServedCourses& served, const PlatformCourse& tie, const std::string& subject, const std::string& login) {
  Joiner joiner(served, tie);
  if (!joiner.known.contains(subject)) throw InputError(nowhere, "the platform has no such person");
  Identity& who = joiner.known.at(subject);
  Database& database = served.database();
  database.run("DELETE FROM credentials WHERE person = ? AND course = ? AND kind != ?", std::exchange(who.student, 0),
               tie.course, Credential::link);
  // Somebody who has left the platform may have come back under another account.
  for (auto& [other, earlier] : joiner.known) {
    if (!earlier.is_active) earlier.student = 0;
  }
  joiner.count_claims();
  const std::optional<Person> student = joiner.free_student(login);
  if (!student)
    throw InputError(nowhere, {R"("{}" is not in the course, or is somebody else on the platform)", login},
                     "check the id");
  database.run("UPDATE identities SET student = NULL WHERE context = ? AND student = ?", tie.id, student->id);
  joiner.join(who, *student);
}

void take_own_due(Database& database, AssignmentVersion& version, const Person& student, const Timestamp& due) {
  const Assignment& assignment = version.assignment;
  const ClassList& list = version.list;
  const StudentRecord record = record_of(database, list, list.member(database, list.holder_for(database, student)));
  const bool is_sitting = assignment.online.duration && record.has_started;
  if (!assignment.due || is_sitting ||
      due.offset.has_value() != (assignment.due->offset || !assignment.timezone.empty()))
    return;
  const auto is_after = [&](const Timestamp& other) {
    return clock_in(due, assignment.timezone) > end_in(other, assignment.timezone);
  };
  const std::string value = is_after(*assignment.due) ? deadline_text(due) : "";
  std::string last;
  for (const Change& change : changes_for(database, record.person.id, list.id)) {
    if (change.kind == Change::Kind::extension && change.author == platform_author &&
        change.comment == (change.value.empty() ? "" : student.login))
      last = change.value;
  }
  const auto standing = record.decisions.find({Change::Kind::extension, ""});
  const bool is_ours = standing != record.decisions.end() && standing->second.author == platform_author &&
                       standing->second.comment == student.login;
  if (value != last && (is_ours || is_after(*record.work.due)))
    record_decision(database, list, record,
                    {.kind = Change::Kind::extension, .value = value, .comment = value.empty() ? "" : student.login},
                    platform_author);
}

}  // namespace judge
