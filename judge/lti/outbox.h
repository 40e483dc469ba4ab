#pragma once

#include "lti/members.h"

namespace judge {

// A column of a platform's gradebook, and the assignment whose grades go into it.
struct LineItem {
  std::int64_t id = 0;
  std::string url;
  std::string assignment;
};

std::vector<LineItem> line_items_in(Database& database, const PlatformCourse& tie);
void store_line_item(Database& database, const PlatformCourse& tie, const std::string& url,
                     const std::string& assignment);

// A score that is owed to a platform. Only a student's latest is ever sent.
struct OwedScore {
  enum class State { waiting, sent, refused, replaced };

  std::int64_t id = 0;
  std::int64_t item = 0;
  std::string subject;
  std::optional<double> points;  // Nothing takes back the score before it.
  double most = 0;
  std::chrono::seconds handed_in{};  // From 1970; 0 if nothing was.
  State state = State::waiting;
  std::string reason;
  std::int64_t tries = 0;
};

// By subject.
std::map<std::string, OwedScore> latest_scores(Database& database, const LineItem& item);
// Those whose next try is due, the earliest first.
std::vector<OwedScore> scores_to_send(Database& database, const LineItem& item);

// A student's grade, and whether the platform is to have it.
struct GradeForPlatform {
  std::string student;
  std::string name;
  std::string subject;
  std::optional<OwedScore> score;  // Nothing unless it is sure and published,
  std::string why_not;             // and empty if there is only no grade yet.
};
std::vector<GradeForPlatform> grades_for_platform(Database& database, AssignmentVersion& version,
                                                  const PlatformCourse& tie);

// Adds what has changed to the outbox, and takes out what is no longer sure.
void update_outbox(Database& database, const LineItem& item, const std::vector<GradeForPlatform>& grades);
// Platforms ignore a score unless its time is a whole second after their last. This stores such a time, which must be
// done before the score is sent. Nothing if that second has not come yet.
std::optional<std::chrono::seconds> take_stamp(Database& database, const OwedScore& score);
void note_try(Database& database, const OwedScore& score, std::chrono::seconds until_next);
void send_again_now(Database& database, const PlatformCourse& tie);

}  // namespace judge
