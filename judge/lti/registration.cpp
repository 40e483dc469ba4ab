#include "lti/platforms.h"

namespace judge {
namespace {

Json registration_answer(const LtiPlatform& platform, const HttpCall& call) {
  const HttpResponse response = call_platform(platform, call);
  Json answer = Json::parse(response.body, nullptr, false);
  if (static_cast<int>(response.status) / 100 != 2 || !answer.is_object())
    throw InputError(nowhere, answer_in_words(response));
  return answer;
}

Json tool_configuration(const std::string& url) {
  const std::string origin = origin_of(url);
  const Json deep_linking{{"type", "LtiDeepLinkingRequest"},
                          {"label", "judge"},
                          {"target_link_uri", url + "/lti/launch"},
                          {"placements", {"assignment_selection", "ContentArea"}}};
  return {{"application_type", "web"},
          {"response_types", {"id_token"}},
          {"grant_types", {"implicit", "client_credentials"}},
          {"initiate_login_uri", url + "/lti/login"},
          {"redirect_uris", {url + "/lti/launch"}},
          {"client_name", "judge"},
          {"jwks_uri", url + "/lti/jwks"},
          {"token_endpoint_auth_method", "private_key_jwt"},
          {"scope", join(wanted_scopes(), " ")},
          {lti_spec + "lti-tool-configuration",
           {{"domain", origin.substr(origin.find("//") + 2)},
            {"target_link_uri", url + "/lti/launch"},
            {"claims", {"iss", "sub", "name", "given_name", "family_name", "email"}},
            {"messages", Json::array({deep_linking})},
            {"custom_parameters", custom_parameters()},
            {"https://canvas.instructure.com/lti/privacy_level", "public"}}}};
}

}  // namespace

Strings wanted_scopes() {
  return {lti_spec + "lti-ags/scope/score", lti_spec + "lti-ags/scope/lineitem.readonly",
          lti_spec + "lti-nrps/scope/contextmembership.readonly"};
}

Json custom_parameters() {
  return {{"due", "$ResourceLink.submission.endDateTime"}, {"canvas_due", "$Canvas.assignment.dueAt.iso8601"}};
}

LtiPlatform register_with(const std::string& origin, const std::string& configuration_url, const std::string& token,
                          const std::string& url) {
  if (origin_of(configuration_url) != origin)
    throw InputError(nowhere, {"this address was made for {}, and another site has sent you here", origin},
                     "make one for that site");
  Strings headers{"Accept: application/json"};
  if (!token.empty()) headers.push_back("Authorization: Bearer " + token);
  LtiPlatform platform{.name = origin.substr(origin.find("//") + 2), .origins = {origin}};
  const Json offer = registration_answer(platform, {configuration_url, headers});
  platform.issuer = text_of(offer, "issuer");
  platform.login_url = text_of(offer, "authorization_endpoint");
  platform.token_url = text_of(offer, "token_endpoint");
  platform.keys_url = text_of(offer, "jwks_uri");
  // Canvas names its host there, and yet wants the address of its tokens.
  if (const std::string server = text_of(offer, "authorization_server"); !origin_of(server).empty())
    platform.token_audience = server;
  const std::string endpoint = text_of(offer, "registration_endpoint");
  platform.origins.push_back(secure_origin_of(endpoint));

  headers.emplace_back("Content-Type: application/json");
  const Json granted =
      registration_answer(platform, {.url = endpoint, .headers = headers, .body = dump(tool_configuration(url))});
  platform.client_id = text_of(granted, "client_id");
  for (const Json& holder : {part_of(granted, lti_spec + "lti-tool-configuration"), granted}) {
    if (const std::string deployment = text_of(holder, "deployment_id"); !deployment.empty())
      platform.deployments = {deployment};
  }
  return platform;
}

}  // namespace judge
