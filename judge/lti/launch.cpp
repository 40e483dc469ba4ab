#include "lti/launch.h"

#include "course/store/vouchers.h"

namespace judge {
namespace {

constexpr std::chrono::seconds login_life = 10min;
constexpr std::chrono::seconds clock_slack = 30s;

void require_claim(bool holds, const char* otherwise) {
  if (!holds) throw InputError(nowhere, otherwise);
}

void check_claims(const Launch& launch, const std::string& nonce) {
  const Json& claims = launch.claims;
  const Strings audiences = texts_of(claims, "aud");
  const std::string& client = launch.platform.client_id;
  require_claim(text_of(claims, "iss") == launch.platform.issuer, "it is from another issuer");
  require_claim(
      has(audiences, client) && (claims.contains("azp") ? text_of(claims, "azp") == client : audiences.size() == 1),
      "it is meant for another tool");
  const Json& expires = part_of(claims, "exp");
  const Json& issued = part_of(claims, "iat");
  require_claim(expires.is_number() && expires > (Moment::now().utc - clock_slack).count(), "it has expired");
  require_claim(issued.is_number() && issued < (Moment::now().utc + login_life).count(),
                "it was made in the future, so one of the two clocks is wrong");
  require_claim(text_of(claims, "nonce") == nonce, "it answers another login");
  require_claim(launch.claim("version") == "1.3.0", "it is not of LTI 1.3");
  require_claim(launch.is_deep_linking() || launch.claim("message_type") == "LtiResourceLinkRequest",
                "it is of a kind that the judge does not take");
  require_claim(!text_of(claims, "sub").empty(), "it names no user");
  require_claim(!launch.context().context.empty(), "it names no course");
  require_claim(!launch.is_deep_linking() ||
                    has(launch.platform.origins, origin_of(text_of(launch.linking(), "deep_link_return_url"))),
                "it would return to an address that is not the platform's");
}

}  // namespace

Identity Launch::identity() const {
  Identity who = Identity::of(claims, texts_of(claims, lti_spec + "lti/claim/roles"));
  who.subject = text_of(claims, "sub");
  who.sourced_id = text_of(claim("lis"), "person_sourcedid");
  return who;
}

PlatformCourse Launch::context() const {
  return {
      .platform = platform.id,
      .context = text_of(claim("context"), "id"),
      .title = text_of(claim("context"), "title"),
      .members_url = text_of(part_of(claims, lti_spec + "lti-nrps/claim/namesroleservice"), "context_memberships_url"),
      .items_url = text_of(grade_service(), "lineitems")};
}

// A platform that does not know a variable sends its name.
std::optional<Timestamp> Launch::own_due() const {
  for (const char* name : {"due", "canvas_due"}) {
    const std::string text = text_of(claim("custom"), name);
    if (text.empty() || !is_digit(text.front())) continue;
    try {
      return parse_timestamp(text);
    } catch (const InputError&) {
      continue;
    }
  }
  return std::nullopt;
}

std::string Launch::deep_link_to(const Assignment& assignment, const std::string& url, const Json& key) const {
  Json item{{"type", "ltiResourceLink"},
            {"title", assignment.name},
            {"url", url + "/lti/launch"},
            {"custom", custom_parameters()}};
  item["custom"]["assignment"] = assignment.id;  // A link's own id changes when its course is copied.
  if (assignment.total_points() > 0)
    item["lineItem"] = {{"scoreMaximum", assignment.total_points()},
                        {"label", assignment.name},
                        {"resourceId", assignment.id},
                        {"tag", "judge"}};
  const std::chrono::seconds now = Moment::now().utc;
  Json response{{"iss", platform.client_id},
                {"aud", platform.issuer},
                {"iat", now.count()},
                {"exp", (now + 1h).count()},
                {"nonce", random_token()},
                {lti_spec + "lti/claim/deployment_id", claim("deployment_id")},
                {lti_spec + "lti/claim/version", "1.3.0"},
                {lti_spec + "lti/claim/message_type", "LtiDeepLinkingResponse"},
                {lti_spec + "lti-dl/claim/content_items", Json::array({item})}};
  if (linking().contains("data")) response[lti_spec + "lti-dl/claim/data"] = linking().at("data");
  return signed_token(response, key);
}

Launches::Login Launches::begin(Database& database, const HttpRequest& request) const {
  std::vector<LtiPlatform> named = all_platforms(database);
  std::erase_if(named, [&](const LtiPlatform& platform) {
    return platform.issuer != request.field("iss") ||
           (!request.field("client_id").empty() && platform.client_id != request.field("client_id"));
  });
  keep_best(named,
            [&](const LtiPlatform& platform) { return has(platform.deployments, request.field("lti_deployment_id")); });
  if (named.size() != 1)
    throw InputError(nowhere,
                     named.empty() ? "this platform is not registered"
                                   : "several platforms have this issuer, and it sent no client id",
                     "ask the judge's administrator");
  const LtiPlatform& platform = named.front();
  const std::string facts =
      fmt::format("{}-{}-{}", platform.id, (Moment::now().utc + login_life).count(), random_token());
  const std::string state = facts + "-" + key_for(secret_, "state", facts);
  Headers query{{"scope", "openid"},
                {"response_type", "id_token"},
                {"response_mode", "form_post"},
                {"prompt", "none"},
                {"client_id", platform.client_id},
                {"redirect_uri", url_ + "/lti/launch"},
                {"login_hint", request.field("login_hint")},
                {"state", state},
                {"nonce", key_for(secret_, "nonce", state)}};
  if (request.fields.contains("lti_message_hint"))
    query.emplace_back("lti_message_hint", request.field("lti_message_hint"));
  return {state, platform.login_url + (contains(platform.login_url, "?") ? "&" : "?") + query_text(query)};
}

std::string Launches::proof_for(const std::string& state) const { return key_for(secret_, "proof", state); }

LtiPlatform Launches::platform_of(Database& database, const std::string& state) const {
  const std::string facts = state.substr(0, state.rfind('-'));
  require_claim(digest_of(state) == digest_of(facts + "-" + key_for(secret_, "state", facts)), "its state is not ours");
  const std::vector<std::string_view> parts = split(facts, '-');
  require_claim(parse_number<std::int64_t>(parts.at(1)) > Moment::now().utc.count(), "its login began too long ago");
  const std::optional<LtiPlatform> platform = find_platform(database, *parse_number<std::int64_t>(parts.at(0)));
  require_claim(platform.has_value(), "its platform is no longer registered");
  return *platform;
}

// Platforms rotate their keys, so one that is not known is asked for.
Json Launches::key_called(const LtiPlatform& platform, const std::string& id) {
  std::unique_lock finding(mutex_);
  KeySet& set = key_sets_[platform.id];
  finding.unlock();
  const std::scoped_lock lock(set.mutex);
  const auto known = [&] {
    for (const Json& key : set.keys) {
      if (text_of(key, "kid") == id || (id.empty() && set.keys.size() == 1)) return key;
    }
    return Json();
  };
  const auto now = RateLimit::Clock::now();
  if (set.url != platform.keys_url || now > set.expires) set.keys = nullptr;
  if (known().is_null() && now > set.rests_until && fetches_.allows(platform.keys_url)) {
    try {
      set.keys = part_of(Json::parse(call_platform(platform, {platform.keys_url}).body, nullptr, false), "keys");
      std::tie(set.url, set.expires) = std::pair(platform.keys_url, now + 1h);
    } catch (const Fault& fault) {
      set.rests_until = RateLimit::Clock::now() + 5s;
      throw InputError(nowhere, {"the platform's keys cannot be read: {}", fault.what()});
    }
  }
  require_claim(!known().is_null(), "it is signed with a key that the platform does not publish");
  return known();
}

Launch Launches::accept(Database& database, const std::string& state, const std::string& token) {
  Launch launch{platform_of(database, state)};
  launch.claims = verified_claims(token, key_called(launch.platform, key_id_of(token)));
  check_claims(launch, key_for(secret_, "nonce", state));
  const std::string deployment = text_of(launch.claims, lti_spec + "lti/claim/deployment_id");
  const bool is_deployed = has(launch.platform.deployments, deployment);
  database.write([&] {
    require_claim(add_voucher(database, Voucher::used_state, state, "", login_life), "it has been used already");
    std::optional<LtiPlatform> asking = is_deployed ? std::nullopt : find_platform(database, launch.platform.id);
    if (!asking) return;
    asking->asking_deployment = deployment;
    store_platform(database, *asking);
  });
  require_claim(is_deployed, "its deployment is not registered, until the judge's administrator adds it");
  return launch;
}

}  // namespace judge
