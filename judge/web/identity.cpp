#include "web/identity.h"

#include <openssl/crypto.h>

#include "course/invitations.h"

namespace judge {
namespace {

constexpr std::string_view bearer_scheme = "bearer ";

std::string bearer_token(const HttpRequest& request) {
  const std::string header = request.header("authorization");
  return lower(header).starts_with(bearer_scheme) ? std::string(trim(header.substr(bearer_scheme.size()))) : "";
}

std::string vouched_login(const Visit& visit) {
  const bool is_heeded = !visit.site.trusted_header.empty() && !visit.is_api() && is_loopback(visit.request.peer);
  return is_heeded ? std::string(trim(visit.request.header(visit.site.trusted_header))) : "";
}

std::optional<Person> token_holder(const Visit& visit) {
  if (const std::string token = bearer_token(visit.request); !token.empty())
    return holder_of(visit.database(), token, Credential::link);
  const std::string cookie = visit.request.cookie(visit.site.cookie);
  return cookie.empty() || visit.is_api() ? std::nullopt : holder_of(visit.database(), cookie, Credential::sign_in);
}

Person vouched_person(const Visit& visit, const std::string& login) {
  if (contains(login, "\n"))
    throw HttpError(Status::bad_request, "the request names its user twice", "have the proxy replace that header");
  Database& database = visit.database();
  std::optional<Person> person = find_person(database, Person::Role::staff, login);
  if (!person) person = find_person(database, Person::Role::student, login);
  if (person) return *person;
  std::vector<std::shared_ptr<Edition>> editions;
  std::vector<const ClassList*> lists;
  lists.reserve(visit.site.course.assignments.size());
  for (const ServedAssignment& served : visit.site.course.assignments)
    lists.push_back(&editions.emplace_back(served.edition())->list);
  try {
    database.write([&] { person = enrol(database, lists, login); });
  } catch (const InputError& error) {
    throw HttpError(Status::forbidden, error.what());
  }
  if (!person)
    throw HttpError(Status::forbidden, {R"("{}" is not on the roster)", login}, "ask your teacher to add you");
  return *person;
}

bool comes_from_our_pages(const Visit& visit) {
  if (const std::string from = visit.request.header("sec-fetch-site"); !from.empty())
    return from == "same-origin" || from == "none";
  const std::string origin = visit.request.header("origin");
  return origin.empty() || origin.ends_with("://" + visit.request.header("host")) ||
         origin + visit.site.base == visit.site.url;
}

HttpResponse with_cookie(const Visit& visit, HttpResponse response, const std::string& value,
                         std::chrono::seconds life) {
  const Site& site = visit.site;
  response.headers.emplace_back(
      "Set-Cookie", fmt::format("{}={}; Path={}/; Max-Age={}; HttpOnly; SameSite=Lax{}", site.cookie, value, site.base,
                                life.count(), site.url.starts_with("https:") ? "; Secure" : ""));
  return response;
}

}  // namespace

HttpError not_signed_in(const Visit& visit) {
  if (visit.is_api())
    return {Status::unauthorized, "there is no good token",
            R"(send "Authorization: Bearer TOKEN", with the token that ends your latest link)"};
  return {Status::unauthorized, "you are not signed in", "open the link that your teacher sent you"};
}

std::string caller_key(const Visit& visit) {
  if (const std::string login = vouched_login(visit); !login.empty()) return "user " + login;
  const std::optional<Person> person = token_holder(visit);
  return person ? fmt::format("person {}", person->id) : "";
}

void identify(Visit& visit) {
  const std::string login = vouched_login(visit);
  visit.caller = login.empty() ? token_holder(visit) : vouched_person(visit, login);
  if (!visit.caller) throw not_signed_in(visit);
  if (!login.empty() || bearer_token(visit.request).empty())
    visit.form_token = key_for(visit.site.secret, visit.caller->id, visit.request.cookie(visit.site.cookie));
}

void require_own_form(const Visit& visit) {
  if (visit.caller && visit.form_token.empty()) return;
  const std::string sent = visit.caller ? visit.request.field("form_token") : "";
  if (!comes_from_our_pages(visit) || sent.size() != visit.form_token.size() ||
      ::CRYPTO_memcmp(sent.data(), visit.form_token.data(), sent.size()) != 0)
    throw HttpError(Status::forbidden, "the form is from another site or an earlier sign-in, so nothing was done",
                    "go back, reload the page, and send it again");
}

// One who is signed in is asked first, so that a link on another site cannot make them hand in work as somebody else.
HttpResponse get_signin(Visit& visit) {
  if (!caller_key(visit).empty()) identify(visit);
  return visit.page("signin", {{"title", "Sign in"}});
}

HttpResponse post_signin(Visit& visit) {
  const std::string token = token_in(visit.request.field("token"));
  Database& database = visit.database();
  const HttpError unknown(Status::unauthorized, "that link is not known, or a newer one has replaced it",
                          "ask your teacher for a new one");
  if (!holder_of(database, token, Credential::link)) throw HttpError(unknown);
  std::string cookie;
  database.write([&] {
    const std::optional<Person> person =
        holder_of(database, token, Credential::link);  // It may just have been replaced.
    if (!person) throw HttpError(unknown);
    end_sign_in(database, visit.request.cookie(visit.site.cookie));
    cookie = add_token(database, person->id, Credential::sign_in);
  });
  return with_cookie(visit, visit.redirect("/"), cookie, sign_in_life);
}

HttpResponse post_signout(Visit& visit) {
  visit.database().write([&] { end_sign_in(visit.database(), visit.request.cookie(visit.site.cookie)); });
  return with_cookie(visit, visit.redirect("/signin"), "", 0s);
}

}  // namespace judge
