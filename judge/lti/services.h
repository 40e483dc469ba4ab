#pragma once

#include "lti/members.h"

namespace judge {

// Calls to the platforms' services, with the access tokens that those need. For one thread. No answer is a Fault.
class PlatformServices {
 public:
  explicit PlatformServices(ServedCourses& served) : served_(served) {}

  // A token that the platform no longer takes is replaced once.
  HttpResponse call(const LtiPlatform& platform, const std::string& scope, const HttpCall& call);

  // These two follow the pages to the last. Any refusal is a Fault.
  std::vector<Identity> members_of(const LtiPlatform& platform, const PlatformCourse& tie);
  std::vector<Json> line_items_of(const LtiPlatform& platform, const PlatformCourse& tie);

 private:
  struct AccessToken {
    std::string text;
    std::chrono::seconds expires{};
  };

  AccessToken new_token(const LtiPlatform& platform, const std::string& scope);
  std::vector<Json> pages_from(const LtiPlatform& platform, const std::string& scope, const std::string& type,
                               std::string url);

  ServedCourses& served_;
  std::map<std::pair<std::int64_t, std::string>, AccessToken> tokens_;  // By platform and scope.
};

}  // namespace judge
