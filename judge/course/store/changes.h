#pragma once

#include <map>
#include <set>
#include "course/store/moment.h"
#include "course/store/people.h"

namespace judge {

// Something that one of the staff did. None is ever altered or removed: the latest of its kind on a target stands.
struct Change {
  enum class Kind {
    extension,     // The value is the deadline.
    mark,          // The target is an item, which gets the value, or a problem, to whose points it is added.
    points,        // The value replaces the judge's points for the problem that is the target.
    link,          // A new one, for a student or for the one of the staff that is the target.
    regrade,       // The value is the number of submissions.
    enrolment,     // The target is a login, and the value what they have become.
    roster,        // The value says who joined and who left.
    accepted,      // The target is a problem, whose version was held.
    same_person,   // The target is the student's old id.
    own_points,    // The value is added to a problem for this member of a team alone.
    tick,          // Of a rubric; see rubric.h.
    rubric_entry,  // For no one student.
    line_comment,  // See line_comments.h.
    published,     // For no one student.
    start,         // Of a timed assignment, by the student.
    request,       // For a regrade of the target, by the student,
    reply,         // and the staff's answer.
    team,          // The value says what became of theirs.
    setup,         // Of a course, in the browser. The value says what was done.
    question,      // In a contest, by the student. The target is a problem, or empty.
    answer,  // The value is the question's id, or empty for an announcement. With no student, it is for everybody.
  };

  std::int64_t id = 0;
  Moment made = Moment::now();
  std::string author;
  std::string assignment;
  PersonId student = 0;
  Kind kind = Kind::mark;
  std::string target;
  std::string value;  // Empty: what stood is taken back.
  std::string comment;
  std::string course;
  std::int64_t seen_submission = 0;  // The student's newest that its author had seen.
  std::set<PersonId> team;           // The student's at the time, with the student.
};

void add_change(Database& database, const Change& change);
// The earliest first.
std::vector<Change> changes_for(Database& database, PersonId student, std::string_view assignment);
// Those that stand, by kind and target. What was taken back is left out.
using StandingChanges = std::map<std::pair<Change::Kind, std::string>, Change>;
// Most kinds hold for the whole of a team, whichever member they were made for. But see `marks_set_aside`.
StandingChanges standing_changes(Database& database, PersonId student, std::string_view assignment,
                                 const std::vector<PersonId>& teammates = {});
// Marks are given to one team for its work. Once any member has one from before the team had all these members, none
// of their marks stands, and the team is marked again. These are those marks; usually there are none.
std::vector<Change> marks_set_aside(Database& database, const std::set<PersonId>& team, std::string_view assignment);
bool is_teams_mark(Change::Kind kind);
bool is_for_whole_team(Change::Kind kind);
// For any student or for none, the earliest first.
std::vector<Change> changes_of_kind(Database& database, std::string_view assignment, Change::Kind kind);
// When a teacher published the marks, which also thaws a scoreboard. Nothing if they have not, or have taken it back.
std::optional<Moment> published_at(Database& database, std::string_view assignment);
// The latest first.
std::vector<Change> latest_changes(Database& database, std::int64_t most, std::int64_t before,
                                   const std::function<bool(const Change&)>& is_wanted);

// A student's points on a problem, as a regrade has moved them.
struct Regraded {
  PersonId student = 0;
  std::string problem;
  std::optional<double> before;
  std::optional<double> after;
};

void note_regraded(Database& database, std::string_view assignment, const Regraded& moved);
std::vector<Regraded> regraded_by(Database& database, const Change& regrade);
// The latest first.
std::vector<Change> regrades_of(Database& database, std::string_view assignment);

}  // namespace judge
