#include "lti/platforms.h"

#include "base/text/unicode.h"

namespace judge {
namespace {

constexpr std::chrono::seconds longest_platform_call = 15s;
constexpr Bytes largest_platform_answer = mebibytes(16);

}  // namespace

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(LtiPlatform, name, issuer, client_id, login_url, token_url, token_audience, keys_url,
                                   deployments, origins, asking_deployment)

std::vector<LtiPlatform> all_platforms(Database& database) {
  std::vector<LtiPlatform> all;
  for (Query rows = database.query("SELECT id, json FROM platforms ORDER BY id"); rows.next();)
    all.emplace_back(nlohmann::json::parse(rows.text(1)).get<LtiPlatform>()).id = rows.integer(0);
  return all;
}

std::optional<LtiPlatform> find_platform(Database& database, std::int64_t id) {
  const std::vector<LtiPlatform> all = all_platforms(database);
  const auto found = std::ranges::find(all, id, &LtiPlatform::id);
  return found == all.end() ? std::nullopt : std::optional(*found);
}

std::string secure_origin_of(const std::string& url) {
  std::string origin = origin_of(url);
  const auto is_on = [&](const std::string& host) {
    return origin == "http://" + host || origin.starts_with("http://" + host + ":");
  };
  if (!origin.starts_with("https://") && std::ranges::none_of(Strings{"localhost", "127.0.0.1", "[::1]"}, is_on))
    throw InputError(nowhere, {R"("{}" is not an https address)", clipped(url, 200)},
                     "write it as https://lms.example.edu");
  return origin;
}

void store_platform(Database& database, LtiPlatform platform) {
  if (platform.issuer.empty() || platform.client_id.empty())
    throw InputError(nowhere, "the issuer or the client id is missing", "give both");
  std::set<std::string> origins;
  append(platform.origins, {platform.login_url, platform.token_url, platform.keys_url});
  for (const std::string& url : platform.origins) origins.insert(secure_origin_of(url));
  platform.origins.assign(origins.begin(), origins.end());
  if (has(platform.deployments, platform.asking_deployment)) platform.asking_deployment.clear();
  if (database.number("SELECT id FROM platforms WHERE issuer = ? AND client_id = ? AND id != ?", platform.issuer,
                      platform.client_id, platform.id) != 0)
    throw InputError(nowhere, "a platform with this issuer and client id is registered already", "edit that one");
  database.run(
      "INSERT INTO platforms VALUES (nullif(?1, 0), ?2, ?3, ?4) ON CONFLICT (id) DO UPDATE SET issuer = ?2, client_id "
      "= ?3, json = ?4",
      platform.id, platform.issuer, platform.client_id,
      nlohmann::json(platform).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
}

void remove_platform(Database& database, std::int64_t id) {
  database.run("DELETE FROM credentials WHERE person IN (SELECT person FROM staff_identities WHERE platform = ?)", id);
  database.run("DELETE FROM platforms WHERE id = ?", id);
}

HttpResponse call_platform(const LtiPlatform& platform, HttpCall call) {
  if (!has(platform.origins, origin_of(call.url)))
    throw Fault("{} is not among the platform's addresses; an administrator can add it",
                clipped(call.url.substr(0, call.url.find('?')), 200));
  if (std::ranges::any_of(call.headers, [](const std::string& header) { return printable_line(header) != header; }))
    throw Fault("the platform gave a token that cannot be sent back");
  call.longest = longest_platform_call;
  call.largest_answer = largest_platform_answer;
  return http_call(call);
}

std::string answer_in_words(const HttpResponse& response) {
  const std::string said = clipped(printable_line(trim(response.body)), 300);
  return fmt::format("the platform answered {}{}{}", static_cast<int>(response.status), said.empty() ? "" : ": ", said);
}

std::vector<Json> signing_keys(Database& database) {
  if (database.number("SELECT count(*) FROM signing_keys") == 0) rotate_signing_key(database);
  std::vector<Json> keys;
  for (Query rows = database.query("SELECT jwk FROM signing_keys ORDER BY id DESC"); rows.next();)
    keys.push_back(Json::parse(rows.text(0)));
  return keys;
}

void rotate_signing_key(Database& database) {
  const std::string key = dump(new_private_key());
  database.write([&] {
    database.run("DELETE FROM signing_keys WHERE id < (SELECT max(id) FROM signing_keys)");
    database.run("INSERT INTO signing_keys VALUES (NULL, ?)", key);
  });
}

}  // namespace judge
