#include "web/identity.h"

#include <openssl/crypto.h>

#include "course/invitations.h"
#include "course/store/worker_tokens.h"

namespace judge {
namespace {

constexpr std::string_view bearer_scheme = "bearer ";
// These end the names of the site's other two cookies.
constexpr const char* page_cookie = "-page";
constexpr const char* signed_out_cookie = "-out";  // The proxy would sign its user straight in again.

std::string bearer_token(const HttpRequest& request) {
  const std::string header = request.header("authorization");
  return lower(header).starts_with(bearer_scheme) ? std::string(trim(header.substr(bearer_scheme.size()))) : "";
}

// An address that is copied out of a frame opens nothing by itself.
std::string browsers_token(const RequestContext& context) {
  if (context.is_api()) return "";
  if (context.mount.token.empty()) return context.request.cookie(context.site.cookie);
  return context.request.header("sec-fetch-dest") == "document" ? "" : context.mount.token;
}

std::optional<Person> launched_person(const RequestContext& context) {
  const std::string token = browsers_token(context);
  return token.empty() ? std::nullopt : holder_of(context.database(), token, Credential::launch);
}

std::string vouched_login(const RequestContext& context) {
  const bool is_heeded = !context.site.trusted_header.empty() && !context.is_api() &&
                         is_loopback(context.request.peer) && context.mount.token.empty() && !launched_person(context);
  const bool has_signed_out = !context.request.cookie(context.site.cookie + signed_out_cookie).empty();
  return is_heeded && !has_signed_out ? std::string(trim(context.request.header(context.site.trusted_header))) : "";
}

std::optional<Person> token_holder(const RequestContext& context) {
  if (const std::string token = bearer_token(context.request); !token.empty())
    return holder_of(context.database(), token, Credential::link);
  const std::string cookie = browsers_token(context);
  if (cookie.empty()) return std::nullopt;
  if (std::optional<Person> launched = launched_person(context); launched || !context.mount.token.empty())
    return launched;
  const std::optional<Person> person = holder_of(context.database(), cookie, Credential::sign_in);
  return person ? person : holder_of(context.database(), cookie, Credential::short_sign_in);
}

std::vector<Enrolment> staff_roles_of(Database& database, const Person& person) {
  std::vector<Enrolment> roles = person.is_staff() ? enrolments_of(database, person.id) : std::vector<Enrolment>{};
  std::erase_if(roles, std::not_fn(&Enrolment::is_active));
  return roles;
}

Person vouched_person(const RequestContext& context, const std::string& login) {
  if (contains(login, "\n"))
    throw HttpError(Status::bad_request, "the request names its user twice", "have the proxy replace that header");
  std::optional<Person> person = find_person(context.database(), Person::Role::staff, login);
  if (!person ||
      (staff_roles_of(context.database(), *person).empty() && !is_administrator(context.database(), person->id)))
    person = vouched_student(context, login);
  if (!person)
    throw HttpError(Status::forbidden, {R"("{}" is not on the roster)", login}, "ask your teacher to add you");
  return *person;
}

void take_students_place(RequestContext& context) {
  const std::string& login = context.mount.viewed_student;
  if (!context.may(Permission::teach, *context.mount.viewed_course)) throw not_found("page");
  if (context.request.method == "POST")
    throw HttpError(Status::forbidden, "you are looking as a student would, so nothing was done");
  const Person unstored{.login = login.empty() ? "a student" : login};
  context.caller = find_person(context.database(), Person::Role::student, login).value_or(unstored);
  context.scope = context.mount.viewed_course;
  context.roles.clear();
  context.is_administrator = context.is_vouched = false;
}

// With no `life`, it ends with the browser.
void set_cookie(const RequestContext& context, HttpResponse& response, std::string_view suffix,
                const std::string& value, std::optional<std::chrono::seconds> life) {
  const Site& site = context.site;
  response.headers.emplace_back(
      "Set-Cookie", fmt::format("{}{}={}; Path={}/{}; HttpOnly; SameSite=Lax{}", site.cookie, suffix, value, site.base,
                                life ? fmt::format("; Max-Age={}", life->count()) : "",
                                site.url.starts_with("https:") ? "; Secure" : ""));
}

std::string remembered_page(const RequestContext& context) {
  const std::string page = context.request.cookie(context.site.cookie + page_cookie);
  const auto is_plain = [](char c) { return is_name_char(c) || contains("/%-.?=&", {&c, 1}); };
  return page.starts_with('/') && !page.starts_with("//") && std::ranges::all_of(page, is_plain) ? page : "/";
}

// `holder` is asked while writing, as a link may just have been replaced.
HttpResponse signed_in(const RequestContext& context, bool is_shared, const Scope& scope,
                       const std::function<Person()>& holder) {
  Database& database = context.database();
  std::string cookie;
  database.write([&] {
    cookie = add_token(database, holder().id, is_shared ? Credential::short_sign_in : Credential::sign_in, scope);
    end_sign_in(database, context.request.cookie(context.site.cookie));
  });
  HttpResponse response = context.redirect(remembered_page(context));
  set_cookie(context, response, "", cookie,
             is_shared ? std::nullopt : std::optional<std::chrono::seconds>(sign_in_life));
  if (remembered_page(context) != "/") set_cookie(context, response, page_cookie, "", 0s);
  return response;
}

}  // namespace

std::optional<Person> vouched_student(const RequestContext& context, const std::string& login) {
  Database& database = context.database();
  std::optional<Person> person = find_person(database, Person::Role::student, login);
  std::vector<std::shared_ptr<AssignmentVersion>> versions;
  std::vector<const ClassList*> lists;
  for (const std::shared_ptr<ServedAssignment>& served : context.site.course.assignments()) {
    versions.push_back(served->current());
    lists.push_back(&versions.back()->list);
  }
  const auto would_join = [&](const ClassList* list) {
    return list->roster() == nullptr && !is_active_in(database, person->id, list->course).has_value();
  };
  if (person && std::ranges::none_of(lists, would_join)) return person;
  try {
    database.write([&] { person = enrol(database, lists, login); });
  } catch (const InputError& error) {
    throw HttpError(Status::forbidden, error.what());
  }
  return person;
}

bool is_on_shared_computer(const RequestContext& context) {
  return holder_of(context.database(), browsers_token(context), Credential::short_sign_in) || launched_person(context);
}

void remember_page(const RequestContext& context, HttpResponse& response) {
  constexpr std::size_t longest = 500;
  if (context.request.method != "GET" || context.is_api() || context.wants_only_the_live_part() ||
      !context.mount.prefix.empty())
    return;
  std::string page = replace_all(percent_encoded(context.path()), "%2F", "/");
  for (const auto& [name, value] : context.request.fields)
    page += fmt::format("{}{}={}", contains(page, "?") ? '&' : '?', percent_encoded(name), percent_encoded(value));
  if (page.size() <= longest) set_cookie(context, response, page_cookie, page, 30min);
}

HttpError not_signed_in(const RequestContext& context) {
  if (context.is_api())
    return {Status::unauthorized, "there is no good token",
            R"(send "Authorization: Bearer TOKEN", with the token that ends your latest link)"};
  if (!context.mount.token.empty())
    return {Status::unauthorized, "you are not signed in", "open the assignment again from your course"};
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
  context.is_vouched = !login.empty();
  context.roles = staff_roles_of(context.database(), *context.caller);
  context.is_administrator = context.caller->is_staff() && is_administrator(context.database(), context.caller->id);
  const std::string bearer = login.empty() ? bearer_token(context.request) : "";
  if (login.empty()) context.scope = scope_of(context.database(), bearer.empty() ? browsers_token(context) : bearer);
  if (bearer.empty()) context.form_token = key_for(context.site.secret, context.caller->id, browsers_token(context));
  if (context.mount.viewed_course) take_students_place(context);
}

std::string calling_worker(const RequestContext& context) {
  return context.path().starts_with("/api/worker/")
             ? worker_with_token(context.database(), bearer_token(context.request))
             : "";
}

bool is_from_staff(const RequestContext& context) {
  const std::string login = vouched_login(context);
  const std::optional<Person> person =
      login.empty() ? token_holder(context) : find_person(context.database(), Person::Role::staff, login);
  return person && person->is_staff();
}

HttpResponse launched_to(const RequestContext& context, const std::string& path, const Person& person,
                         const Scope& scope) {
  Database& database = context.database();
  std::string token;
  database.write([&] { token = add_token(database, person.id, Credential::launch, scope); });
  HttpResponse response = context.redirect(is_in_frame(context.request) ? "/in/" + token + path : path);
  if (!is_in_frame(context.request)) set_cookie(context, response, "", token, std::nullopt);
  return response;
}

bool comes_from_our_pages(const RequestContext& context) {
  if (const std::string from = context.request.header("sec-fetch-site"); !from.empty())
    return from == "same-origin" || from == "none";
  const std::string origin = context.request.header("origin");
  return origin.empty() || origin.ends_with("://" + context.request.header("host")) ||
         origin + context.site.base == context.site.url;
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
  if (context.request.field("out").empty() && !caller_key(context).empty()) identify(context);
  const bool has_signed_out = !context.request.cookie(context.site.cookie + signed_out_cookie).empty();
  const bool leaves = has_signed_out && context.request.field("out") == "proxy";
  return context.page("signin", {{"title", "Sign in"}, {"leave_to", leaves ? context.site.sign_out_url : ""}});
}

HttpResponse post_signin(RequestContext& context) {
  if (!context.site.trusted_header.empty() && !context.request.field("proxy").empty()) {
    HttpResponse response = context.redirect(remembered_page(context));
    set_cookie(context, response, signed_out_cookie, "", 0s);
    set_cookie(context, response, page_cookie, "", 0s);
    return response;
  }
  const std::string token = token_in(context.request.field("token"));
  const auto holder = [&] {
    if (const std::optional<Person> person = holder_of(context.database(), token, Credential::link)) return *person;
    if (token.size() != random_token().size() || token.find_first_not_of("0123456789abcdef") != std::string::npos)
      throw HttpError(Status::unauthorized, "that link is damaged, perhaps by a line break in a mail",
                      "copy the whole of it, and paste it here");
    throw HttpError(Status::unauthorized, "that link is not known, or a newer one has replaced it",
                    "ask your teacher for a new one");
  };
  holder();  // A stranger is not to keep the writers waiting.
  return signed_in(context, !context.request.field("shared").empty(), scope_of(context.database(), token), holder);
}

HttpResponse post_shared(RequestContext& context) {
  if (context.is_vouched || context.form_token.empty() || launched_person(context)) return context.redirect("/");
  return signed_in(context, true, context.scope, [&] {
    const std::optional<Person> person = token_holder(context);
    if (!person) throw not_signed_in(context);
    return *person;
  });
}

HttpResponse post_signout(RequestContext& context) {
  context.database().write([&] { end_sign_in(context.database(), context.request.cookie(context.site.cookie)); });
  HttpResponse response = context.redirect(context.is_vouched ? "/signin?out=proxy" : "/signin");
  set_cookie(context, response, "", "", 0s);
  if (context.is_vouched) set_cookie(context, response, signed_out_cookie, "yes", std::nullopt);
  return response;
}

}  // namespace judge
