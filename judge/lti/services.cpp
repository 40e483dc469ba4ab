#include "lti/services.h"

namespace judge {
namespace {

constexpr std::size_t most_pages = 2000;
constexpr Bytes largest_list = mebibytes(64);

// From a header such as: <https://example.edu/a?page=2>; rel="next", <https://example.edu/a>; rel="first"
std::string next_page_in(const std::string& links) {
  for (const std::string_view link : split(links, '<')) {
    const std::size_t end = link.find('>');
    if (end != std::string_view::npos &&
        contains(replace_all(replace_all(lower(link.substr(end)), "\"", ""), " ", ""), "rel=next"))
      return std::string(link.substr(0, end));
  }
  return "";
}

}  // namespace

PlatformServices::AccessToken PlatformServices::new_token(const LtiPlatform& platform, const std::string& scope) {
  const std::chrono::seconds now = Moment::now().utc;
  const Json claims{{"iss", platform.client_id},
                    {"sub", platform.client_id},
                    {"aud", platform.token_audience.empty() ? platform.token_url : platform.token_audience},
                    {"iat", (now - 5s).count()},
                    {"exp", (now + 5min).count()},
                    {"jti", random_token()}};
  const Headers form{{"grant_type", "client_credentials"},
                     {"client_assertion_type", "urn:ietf:params:oauth:client-assertion-type:jwt-bearer"},
                     {"client_assertion", signed_token(claims, signing_keys(served_.database()).front())},
                     {"scope", scope}};
  const HttpResponse response = call_platform(platform, {.url = platform.token_url, .body = query_text(form)});
  const Json answer = Json::parse(response.body, nullptr, false);
  if (text_of(answer, "access_token").empty())
    throw Fault("there is no access token, as {}", answer_in_words(response));
  const std::chrono::seconds life(parse_number<int>(text_of(answer, "expires_in")).value_or(0));
  return {text_of(answer, "access_token"), now + life * 9 / 10};
}

HttpResponse PlatformServices::call(const LtiPlatform& platform, const std::string& scope, const HttpCall& call) {
  AccessToken& token = tokens_[{platform.id, scope}];
  for (bool is_new = token.expires <= Moment::now().utc;; is_new = true) {
    if (is_new) token = new_token(platform, lti_spec + scope);
    HttpCall allowed = call;
    allowed.headers.push_back("Authorization: Bearer " + token.text);
    HttpResponse response = call_platform(platform, allowed);
    if (is_new || response.status != Status::unauthorized) return response;
  }
}

std::vector<Json> PlatformServices::pages_from(const LtiPlatform& platform, const std::string& scope,
                                               const std::string& type, std::string url) {
  std::vector<Json> pages;
  for (Bytes size; !url.empty();) {
    const HttpResponse response = call(platform, scope, {url, {"Accept: application/vnd.ims." + type + "+json"}});
    if (response.status != Status::ok ||
        !pages.emplace_back(Json::parse(response.body, nullptr, false)).is_structured())
      throw Fault(answer_in_words(response));
    if ((size += bytes(response.body.size())) > largest_list || pages.size() > most_pages)
      throw Fault("the platform's list does not end");
    url = next_page_in(response.header("link"));
  }
  return pages;
}

std::vector<Identity> PlatformServices::members_of(const LtiPlatform& platform, const PlatformCourse& tie) {
  std::vector<Identity> members;
  for (const Json& page : pages_from(platform, "lti-nrps/scope/contextmembership.readonly",
                                     "lti-nrps.v2.membershipcontainer", tie.members_url)) {
    if (!part_of(page, "members").is_array()) throw Fault("the platform's answer lists no members");
    for (const Json& member : page.at("members")) {
      Identity who = Identity::of(member, texts_of(member, "roles"));
      who.subject = text_of(member, "user_id");
      who.sourced_id = text_of(member, "lis_person_sourcedid");
      who.is_active = !member.contains("status") || member.at("status") == "Active";
      if (!who.subject.empty()) members.push_back(std::move(who));
    }
  }
  return members;
}

std::vector<Json> PlatformServices::line_items_of(const LtiPlatform& platform, const PlatformCourse& tie) {
  std::vector<Json> items;
  for (const Json& page :
       pages_from(platform, "lti-ags/scope/lineitem.readonly", "lis.v2.lineitemcontainer", tie.items_url))
    items.insert(items.end(), page.begin(), page.end());
  return items;
}

}  // namespace judge
