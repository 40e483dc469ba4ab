#include "course/store/vouchers.h"
#include "course/store/worker_tokens.h"
#include "web/forms.h"
#include "web/lti_pages.h"
#include "web/metrics.h"

namespace judge {
namespace {

constexpr std::chrono::seconds registration_life = 24h;

struct PlatformField {
  const char* name;
  const char* label;
  std::string LtiPlatform::*text;
};

constexpr std::array<PlatformField, 7> platform_fields{
    {{"name", "Name", &LtiPlatform::name},
     {"issuer", "Issuer, or platform ID", &LtiPlatform::issuer},
     {"client_id", "Client ID", &LtiPlatform::client_id},
     {"login_url", "Authentication request URL", &LtiPlatform::login_url},
     {"token_url", "Access token URL", &LtiPlatform::token_url},
     {"token_audience", "Audience of tokens, if it is not that URL", &LtiPlatform::token_audience},
     {"keys_url", "Public keyset URL", &LtiPlatform::keys_url}}};

LtiPlatform platform_in_form(const HttpRequest& request) {
  LtiPlatform platform{.id = parse_number<std::int64_t>(request.field("platform")).value_or(0),
                       .deployments = words_of(request.field("deployments")),
                       .origins = words_of(request.field("origins"))};
  for (const PlatformField& field : platform_fields) platform.*field.text = typed_line(request, field.name);
  if (platform.name.empty()) platform.name = platform.issuer;
  return platform;
}

Json platform_form(const LtiPlatform& stored, const HttpRequest& request) {
  const bool is_refused = request.field("do") == "save" && platform_in_form(request).id == stored.id;
  const LtiPlatform shown = is_refused ? platform_in_form(request) : stored;
  Json view{{"platform", stored.id},
            {"name", stored.name},
            {"is_new", stored.id == 0},
            {"asking", stored.asking_deployment},
            {"is_open", is_refused}};
  const auto add = [&](const char* name, const char* label, const std::string& value) {
    view["fields"].push_back({{"key", name}, {"label", label}, {"value", value}});
  };
  for (const PlatformField& field : platform_fields) add(field.name, field.label, shown.*field.text);
  add("deployments", "Deployment IDs, with spaces between", join(shown.deployments, " "));
  add("origins", "Its sites, which may frame the judge and be called by it", join(shown.origins, " "));
  return view;
}

HttpResponse admin_page(const RequestContext& context, const std::string& address, const std::string& error,
                        const std::string& worker_token = "") {
  Json view{{"title", "Administration"}, {"error", as_sentence(error)},
            {"address", address},        {"url", context.site.url},
            {"path", "/admin"},          {"key_id", text_of(signing_keys(context.database()).front(), "kid")}};
  view.update({{"worker_token", worker_token},
               {"worker_names", worker_names(context.database())},
               {"server", operators_view(context)}});
  std::vector<LtiPlatform> platforms = all_platforms(context.database());
  platforms.emplace_back();
  for (const LtiPlatform& platform : platforms) view["platforms"].push_back(platform_form(platform, context.request));
  return context.page("admin", view);
}

HttpResponse administer(const RequestContext& context) {
  Database& database = context.database();
  const HttpRequest& request = context.request;
  const std::string action = request.field("do");
  if (action == "address") {
    const std::string key = random_token();
    database.write([&] {
      add_voucher(database, Voucher::registration, key, secure_origin_of(typed_line(request, "site")),
                  registration_life);
    });
    return admin_page(context, context.site.url + "/lti/register?key=" + key, "");
  }
  if (action == "worker") {
    const std::string name = typed_line(request, "worker");
    std::string token;
    database.write([&] {
      if (has(worker_names(database), name))
        throw InputError(nowhere, {R"(the worker "{}" has a token)", name},
                         "end that one first, or choose another name");
      token = add_worker_token(database, name);
    });
    return admin_page(context, "", "", token);
  }
  if (action == "rotate") rotate_signing_key(database);
  database.write([&] {
    std::optional<LtiPlatform> known = find_platform(database, platform_in_form(request).id);
    if (action == "end_worker") end_worker_token(database, request.field("worker"));
    if (action == "save") store_platform(database, platform_in_form(request));
    if (action == "remove" && known) remove_platform(database, known->id);
    if (action != "allow" || !known) return;
    known->deployments.push_back(typed_line(request, "asking"));
    store_platform(database, *known);
  });
  return context.redirect("/admin");
}

}  // namespace

HttpResponse get_admin(RequestContext& context) { return admin_page(context, "", ""); }

HttpResponse post_admin(RequestContext& context) {
  return or_page_again([&] { return administer(context); },
                       [&](const std::string& error) { return admin_page(context, "", error); });
}

}  // namespace judge
