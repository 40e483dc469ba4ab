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

std::string vouched_login(const RequestContext& context) {
  const bool is_heeded = !context.site.trusted_header.empty() && !context.is_api() && is_loopback(context.request.peer);
  return is_heeded ? std::string(trim(context.request.header(context.site.trusted_header))) : "";
}

std::optional<Person> token_holder(const RequestContext& context) {
  if (const std::string token = bearer_token(context.request); !token.empty())
    return holder_of(context.database(), token, Credential::link);
  const std::string cookie = context.request.cookie(context.site.cookie);
  return cookie.empty() || context.is_api() ? std::nullopt : holder_of(context.database(), cookie, Credential::sign_in);
}

Person vouched_person(const RequestContext& context, const std::string& login) {
  if (contains(login, "\n"))
    throw HttpError(Status::bad_request, "the request names its user twice", "have the proxy replace that header");
  Database& database = context.database();
  std::optional<Person> person = find_person(database, Person::Role::staff, login);
  if (!person) person = find_person(database, Person::Role::student, login);
  if (person) return *person;
  std::vector<std::shared_ptr<AssignmentVersion>> versions;
  std::vector<const ClassList*> lists;
  lists.reserve(context.site.course.assignments.size());
  for (const ServedAssignment& served : context.site.course.assignments)
    lists.push_back(&versions.emplace_back(served.current())->list);
  try {
    database.write([&] { person = enrol(database, lists, login); });
  } catch (const InputError& error) {
    throw HttpError(Status::forbidden, error.what());
  }
  if (!person)
    throw HttpError(Status::forbidden, {R"("{}" is not on the roster)", login}, "ask your teacher to add you");
  return *person;
}

bool comes_from_our_pages(const RequestContext& context) {
  if (const std::string from = context.request.header("sec-fetch-site"); !from.empty())
    return from == "same-origin" || from == "none";
  const std::string origin = context.request.header("origin");
  return origin.empty() || origin.ends_with("://" + context.request.header("host")) ||
         origin + context.site.base == context.site.url;
}

HttpResponse with_cookie(const RequestContext& context, HttpResponse response, const std::string& value,
                         std::chrono::seconds life) {
  const Site& site = context.site;
  response.headers.emplace_back(
      "Set-Cookie", fmt::format("{}={}; Path={}/; Max-Age={}; HttpOnly; SameSite=Lax{}", site.cookie, value, site.base,
                                life.count(), site.url.starts_with("https:") ? "; Secure" : ""));
  return response;
}

}  // namespace

HttpError not_signed_in(const RequestContext& context) {
  if (context.is_api())
    return {Status::unauthorized, "there is no good token",
            R"(send "Authorization: Bearer TOKEN", with the token that ends your latest link)"};
  return {Status::unauthorized, "you are not signed in", "open the link that your teacher sent you"};
}

std::string caller_key(const RequestContext& context) {
  if (const std::string login = vouched_login(context); !login.empty()) return "user " + login;
  const std::optional<Person> person = token_holder(context);
  return person ? fmt::format("person {}", person->id) : "";
}

void identify(RequestContext& context) {
  const std::string login = vouched_login(context);
  context.caller = login.empty() ? token_holder(context) : vouched_person(context, login);
  if (!context.caller) throw not_signed_in(context);
  if (!login.empty() || bearer_token(context.request).empty())
    context.form_token = key_for(context.site.secret, context.caller->id, context.request.cookie(context.site.cookie));
}

void require_own_form(const RequestContext& context) {
  if (context.caller && context.form_token.empty()) return;
  const std::string sent = context.caller ? context.request.field("form_token") : "";
  if (!comes_from_our_pages(context) || sent.size() != context.form_token.size() ||
      ::CRYPTO_memcmp(sent.data(), context.form_token.data(), sent.size()) != 0)
    throw HttpError(Status::forbidden, "the form is from another site or an earlier sign-in, so nothing was done",
                    "go back, reload the page, and send it again");
}

// One who is signed in is asked first, so that a link on another site cannot make them hand in work as somebody else.
HttpResponse get_signin(RequestContext& context) {
  if (!caller_key(context).empty()) identify(context);
  return context.page("signin", {{"title", "Sign in"}});
}

HttpResponse post_signin(RequestContext& context) {
  const std::string token = token_in(context.request.field("token"));
  Database& database = context.database();
  const HttpError unknown(Status::unauthorized, "that link is not known, or a newer one has replaced it",
                          "ask your teacher for a new one");
  if (!holder_of(database, token, Credential::link)) throw HttpError(unknown);
  std::string cookie;
  database.write([&] {
    const std::optional<Person> person =
        holder_of(database, token, Credential::link);  // It may just have been replaced.
    if (!person) throw HttpError(unknown);
    end_sign_in(database, context.request.cookie(context.site.cookie));
    cookie = add_token(database, person->id, Credential::sign_in);
  });
  return with_cookie(context, context.redirect("/"), cookie, sign_in_life);
}

HttpResponse post_signout(RequestContext& context) {
  context.database().write([&] { end_sign_in(context.database(), context.request.cookie(context.site.cookie)); });
  return with_cookie(context, context.redirect("/signin"), "", 0s);
}

}  // namespace judge
