#pragma once

#include "course/hosted/draft_checks.h"
#include "http/rate_limit.h"
#include "http/server.h"
#include "lti/launch.h"
#include "queue/workers.h"
#include "web/scoreboards.h"

namespace judge {

// What every request shares.
struct Site {
  Site(ServedCourses& served, Workers& judging, std::string address, const std::string& trusted, std::string sign_out);

  // Without the base, whether or not a proxy has taken that off.
  [[nodiscard]] std::string path_within(const std::string& path) const {
    return path.starts_with(base + "/") ? path.substr(base.size()) : path;
  }
  // For the HTTP server.
  HttpHandlers handlers();

  ServedCourses& course;
  Workers& workers;
  const std::string url;             // As its users know it.
  const std::string base;            // The path in that, which starts every link.
  const std::string trusted_header;  // In lower case; empty if there is none.
  const std::string sign_out_url;    // The proxy's; may be empty.
  const std::string secret;          // Of this data folder, for the forms' tokens.
  const std::string cookie;          // Its name. Servers on one host share their cookies, whatever their ports.
  RateLimit rate;
  Scoreboards scoreboards;
  DraftChecks checks{course};
  Launches launches{secret, url};
};

}  // namespace judge
