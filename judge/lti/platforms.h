#pragma once

#include "course/store/database.h"
#include "http/client.h"
#include "lti/jose.h"

namespace judge {

// The start of the names of LTI's claims and scopes.
inline const std::string lti_spec = "https://purl.imsglobal.org/spec/";

// A learning platform that an administrator has registered. Many sites of Canvas share one issuer, so it is known by
// that and its client id together.
struct LtiPlatform {
  std::int64_t id = 0;
  std::string name;
  std::string issuer;
  std::string client_id;
  std::string login_url;
  std::string token_url;
  std::string token_audience;  // Empty: its token_url.
  std::string keys_url;
  Strings deployments;
  Strings origins;                // The only ones that we call for it, and that may frame our pages.
  std::string asking_deployment;  // The last that it signed a launch for, and that is not among `deployments`.
};

std::vector<LtiPlatform> all_platforms(Database& database);
std::optional<LtiPlatform> find_platform(Database& database, std::int64_t id);
// A new one, or in place of the one with its id. Throws InputError if an address is no good. Call these while writing.
void store_platform(Database& database, LtiPlatform platform);
void remove_platform(Database& database, std::int64_t id);
// Throws InputError unless the address is https, or on this machine.
std::string secure_origin_of(const std::string& url);

// Within the limits of time and size. Throws a Fault if the address is not the platform's, or gives no answer.
HttpResponse call_platform(const LtiPlatform& platform, HttpCall call);
// "it answered 400: ..."
std::string answer_in_words(const HttpResponse& response);

// Our own keys, the newest first. That one signs, and the one before it is still published.
std::vector<Json> signing_keys(Database& database);
void rotate_signing_key(Database& database);

// Dynamic registration. `origin` is the platform's that the administrator named, and `url` is ours.
LtiPlatform register_with(const std::string& origin, const std::string& configuration_url, const std::string& token,
                          const std::string& url);
// What the judge asks of a platform.
Strings wanted_scopes();
Json custom_parameters();

}  // namespace judge
