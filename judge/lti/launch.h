#pragma once

#include <mutex>

#include "http/rate_limit.h"
#include "lti/members.h"

namespace judge {

// A launch whose token has been checked.
struct Launch {
  [[nodiscard]] const Json& claim(const std::string& name) const {
    return part_of(claims, lti_spec + "lti/claim/" + name);
  }
  [[nodiscard]] const Json& linking() const { return part_of(claims, lti_spec + "lti-dl/claim/deep_linking_settings"); }
  [[nodiscard]] const Json& grade_service() const { return part_of(claims, lti_spec + "lti-ags/claim/endpoint"); }
  [[nodiscard]] bool is_deep_linking() const { return claim("message_type") == "LtiDeepLinkingRequest"; }
  [[nodiscard]] Identity identity() const;
  // As the launch tells of it, with no id and no course.
  [[nodiscard]] PlatformCourse context() const;
  [[nodiscard]] std::optional<Timestamp> own_due() const;

  // The token with which a browser hands the platform a link to this assignment.
  [[nodiscard]] std::string deep_link_to(const Assignment& assignment, const std::string& url, const Json& key) const;

  LtiPlatform platform;
  Json claims;
};

// A login sends the browser to the platform, which sends it back with a launch. A state is signed and not stored, so
// strangers cannot fill the database. Whatever is wrong is an InputError. Any thread may use it.
class Launches {
 public:
  Launches(std::string secret, std::string url) : secret_(std::move(secret)), url_(std::move(url)) {}

  struct Login {
    std::string state;
    std::string address;  // Where the browser is to go.
  };
  [[nodiscard]] Login begin(Database& database, const HttpRequest& request) const;
  // Only the browser that began the login is told this, and it must show it again.
  [[nodiscard]] std::string proof_for(const std::string& state) const;
  Launch accept(Database& database, const std::string& state, const std::string& token);

 private:
  struct KeySet {
    std::mutex mutex;
    std::string url;
    Json keys;
    RateLimit::Clock::time_point expires;
    RateLimit::Clock::time_point rests_until;  // After a fetch that failed.
  };

  [[nodiscard]] LtiPlatform platform_of(Database& database, const std::string& state) const;
  Json key_called(const LtiPlatform& platform, const std::string& id);

  const std::string secret_;
  const std::string url_;
  RateLimit fetches_{1, 10};
  std::mutex mutex_;
  std::map<std::int64_t, KeySet> key_sets_;  // By platform.
};

}  // namespace judge
