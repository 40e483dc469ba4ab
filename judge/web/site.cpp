#include "web/site.h"

#include "base/log.h"
#include "course/hosted/problem_upload.h"
#include "course/store/vouchers.h"
#include "web/identity.h"
#include "web/routes.h"
#include "web/seen_submission.h"

namespace judge {
namespace {

constexpr int requests_per_second = 100;
constexpr int largest_burst = 1000;
constexpr Bytes largest_worker_body = mebibytes(64);
constexpr Bytes largest_body_of_a_stranger = kibibytes(256);

Strings framing_origins(const Site& site) {
  try {
    Strings origins = voucher_values(site.course.database(), Voucher::registration);
    for (const LtiPlatform& platform : all_platforms(site.course.database())) append(origins, platform.origins);
    return origins;
  } catch (const Fault&) {
    return {};  // The page that reports it needs a policy too.
  }
}

// Only a launch, and the pages that it leads to, may stand in a frame, and only in a registered platform's.
std::string content_policy(const RequestContext& context) {
  const bool may_be_framed = context.path().starts_with("/lti/") || !context.mount.token.empty();
  const Strings platforms = may_be_framed ? framing_origins(context.site) : Strings{};
  return fmt::format(
      "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; font-src data:; connect-src "
      "'self'; "
      "form-action {}; base-uri 'none'; frame-ancestors {}",
      trim("'self' " + join(platforms, " ")), platforms.empty() ? "'none'" : join(platforms, " "));
}

std::string path_in(const std::string& url) {
  const std::size_t slash = url.find('/', url.find("//") + 2);
  return slash == std::string::npos ? "" : url.substr(slash);
}

std::string folder_secret(Database& database) {
  if (setting(database, "secret").empty()) database.write([&] { set_setting(database, "secret", random_token()); });
  return setting(database, "secret");
}

HttpResponse guarded(const RequestContext& context, HttpResponse response) {
  if (std::ranges::count(response.headers, "Cache-Control", &Headers::value_type::first) == 0)
    response.headers.emplace_back("Cache-Control", "no-store");
  append(response.headers, {{"Content-Security-Policy", content_policy(context)},
                            {"Referrer-Policy", "same-origin"},
                            {"X-Content-Type-Options", "nosniff"}});
  return response;
}

HttpResponse refusal(const RequestContext& context, const HttpError& error) {
  const Json view{{"title", error.status == Status::unauthorized ? "Sign in" : "That did not work"},
                  {"error", as_sentence(error.what())},
                  {"code", context.request.field("code")}};
  HttpResponse response =
      context.wants_json()
          ? json_response({{"error", error.what()}})
          : context.page(error.status == Status::unauthorized && context.mount.token.empty() ? "signin" : "refusal",
                         view);
  response.status = error.status;
  if (error.status == Status::unauthorized) remember_page(context, response);
  if (error.status == Status::unauthorized) response.headers.emplace_back("WWW-Authenticate", "Bearer");
  if (error.retry_after > 0s) response.headers.emplace_back("Retry-After", std::to_string(error.retry_after.count()));
  return response;
}

// Our own faults name the server's files, so only its log and its staff are told.
HttpResponse answered(Site& site, const HttpRequest& request,
                      const std::function<HttpResponse(RequestContext&)>& answer) {
  RequestContext context{site, request};
  try {
    return guarded(context, answer(context));
  } catch (const HttpError& error) {
    return guarded(context, refusal(context, error));
  } catch (const std::exception& error) {
    log_warning(error.what());
    const std::string what = request.method == "POST" ? "the server could not store it" : "the server could not answer";
    return guarded(
        context,
        refusal(context, {Status::unavailable, what,
                          context.may(Permission::teach) ? error.what() : "try again soon, and tell your teacher"}));
  }
}

HttpResponse dispatch(RequestContext& context) {
  const Route& route = route_for(context);
  if (route.permission == Permission::work) {
    if (calling_worker(context).empty())
      throw HttpError(Status::unauthorized, "this is no worker's token, or it has been ended",
                      "make one with `judge invite --worker NAME`");
    return route.handle(context);
  }
  if (route.permission != Permission::none) {
    identify(context);
    if (contains(route.path, "/assignments/A") || contains(route.path, "/contests/A"))
      context.enter(context.served()->listed.course);
    if (contains(route.path, "/courses/C")) context.enter(context.named_course());
    if (contains(route.path, "/submissions/ID")) context.enter(course_of_submission(context));
    if (!context.may(route.permission))
      throw HttpError(Status::forbidden,
                      route.permission == Permission::administer
                          ? "this is only for an administrator"
                          : (context.is_staff() ? "this is only for a teacher" : "this is only for the staff"));
  }
  const bool is_from_a_platform = route.permission == Permission::none && route.path.starts_with("/lti/");
  if (context.request.method == "POST" && !is_from_a_platform) require_own_form(context);
  return route.handle(context);
}

Bytes largest_body_of(const RequestContext& context) {
  try {
    if (!calling_worker(context).empty()) return largest_worker_body;
    const bool is_package = context.request.field("do") == "upload" && context.path().starts_with("/courses/");
    return is_package && is_from_staff(context) ? largest_package_upload : largest_http_body;
  } catch (const Fault&) {
    return largest_http_body;
  }
}

std::optional<HttpError> objection(Site& site, const HttpRequest& request) {
  const RequestContext context{site, request};
  if (request.method != "POST" && (context.path() == "/health" || context.path().starts_with("/assets/")))
    return std::nullopt;
  if (!calling_worker(context).empty()) return std::nullopt;
  const std::string known = caller_key(context);
  const std::string address =
      request.peer + (is_loopback(request.peer) ? " for " + request.header("x-real-ip").substr(0, 64) : "");
  if (!site.rate.allows(known.empty() ? address : known))
    return HttpError(Status::too_many, {"there are more than {} requests a second from you", requests_per_second},
                     "wait a moment", 1s);
  const bool may_be_large =
      !request.header("transfer-encoding").empty() ||
      parse_number<std::int64_t>(request.header("content-length")) > largest_body_of_a_stranger.count;
  return known.empty() && may_be_large ? std::optional(not_signed_in(context)) : std::nullopt;
}

}  // namespace

Site::Site(ServedCourses& served, Workers& judging, std::string address, const std::string& trusted,
           std::string sign_out)
    : course(served),
      workers(judging),
      url(std::move(address)),
      base(path_in(url)),
      trusted_header(lower(trusted)),
      sign_out_url(std::move(sign_out)),
      secret(folder_secret(course.database())),
      cookie("judge-" + digest_of(secret).substr(0, 8)),
      rate(requests_per_second, largest_burst) {}

HttpHandlers Site::handlers() {
  const auto refuse = [this](const HttpRequest& request, const HttpError& error) {
    const RequestContext context{*this, request};
    return guarded(context, refusal(context, error));
  };
  const auto screen = [this, refuse](const HttpRequest& request) -> std::optional<HttpResponse> {
    try {
      const std::optional<HttpError> error = objection(*this, request);
      return error ? std::optional(refuse(request, *error)) : std::nullopt;
    } catch (const Fault&) {
      return std::nullopt;  // Answering it meets the same fault, and reports it.
    }
  };
  return {screen, [this](const HttpRequest& request) { return answered(*this, request, dispatch); }, refuse,
          [this](const HttpRequest& request) {
            return largest_body_of({*this, request});
          }};
}

}  // namespace judge
