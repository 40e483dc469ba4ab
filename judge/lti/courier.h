#pragma once

#include "lti/outbox.h"
#include "lti/services.h"

namespace judge {

// Keeps one platform up to date: reads its members and columns now and then, and sends it what the outbox holds. All
// its state that matters is in the database. Calls go one at a time, which platforms rarely throttle.
class Courier {
 public:
  Courier(ServedCourses& served, std::int64_t platform) : served_(served), services_(served), platform_(platform) {}

  // Until the platform is removed.
  void run();

 private:
  void read_lists(const LtiPlatform& platform, const PlatformCourse& tie);
  void look_for_new_grades(const PlatformCourse& tie, const LineItem& item);
  // Returns how long the whole platform is to be left alone.
  std::chrono::seconds send(const LtiPlatform& platform, const LineItem& item, OwedScore score);

  ServedCourses& served_;
  PlatformServices services_;
  const std::int64_t platform_;
  std::map<std::int64_t, Digest> looked_at_;  // By line item: what its grades depended on.
  std::int64_t failures_ = 0;                 // In a row.
};

// Starts a courier for each platform that has none, so that one which hangs holds up no other. One thread at a time
// calls it.
void start_couriers(ServedCourses& served);

}  // namespace judge
