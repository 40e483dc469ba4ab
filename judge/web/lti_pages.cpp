#include "web/lti_pages.h"

#include "course/hosted/course_copy.h"
#include "course/store/vouchers.h"
#include "lti/outbox.h"
#include "web/identity.h"

namespace judge {
namespace {

constexpr std::chrono::seconds placing_life = 2h;

// Each login has its own, as several may be under way in one browser.
std::string login_cookie(const Site& site, const std::string& state) {
  return site.cookie + "-lti-" + digest_of(state).substr(0, 12);
}

bool is_own_login(const RequestContext& context, const std::string& state) {
  const Digest wanted = digest_of(context.site.launches.proof_for(state));
  return digest_of(context.request.cookie(login_cookie(context.site, state))) == wanted ||
         (digest_of(context.request.field("proof")) == wanted && is_in_frame(context.request) &&
          comes_from_our_pages(context));
}

// In a frame there may be no cookies, so a script keeps the proof in the frame's name, and sends it back.
HttpResponse step_in_frame(const RequestContext& context, Json view) {
  view["title"] = "Signing in";
  for (const auto& [name, value] : context.request.fields) view["sent"].push_back({{"name", name}, {"value", value}});
  return context.page("lti_step", view);
}

std::string landing_for(const Person& person, const AssignmentVersion* version) {
  if (version == nullptr) return "/";
  const Assignment& assignment = version->assignment;
  if (person.is_staff()) return assignment_path(assignment.id);
  const bool is_plain = assignment.problems.size() == 1 && !assignment.online.duration && !assignment.teams;
  return is_plain
             ? assignment_path(assignment.id) + "/problems/" + percent_encoded(assignment.problems.front().problem.id)
             : "/#" + percent_encoded(assignment.id);
}

HttpResponse enter_by(const RequestContext& context, const Launch& launch) {
  ServedCourses& served = context.site.course;
  Database& database = context.database();
  const Identity who = launch.identity();
  if (launch.is_deep_linking() && who.role != Identity::Role::teacher)
    throw HttpError(Status::forbidden, "only a teacher can add an assignment");
  std::optional<PlatformCourse> tie = find_tie(database, launch.context());
  if (!tie && who.role != Identity::Role::teacher)
    throw HttpError(Status::forbidden, "this course is not set up here yet", "ask your teacher to open this link");
  const auto meant =
      tie ? assignment_or_copy(served, tie->course, text_of(launch.claim("custom"), "assignment")) : nullptr;
  const std::shared_ptr<AssignmentVersion> version = meant ? meant->current() : nullptr;
  const std::string voucher = !tie || launch.is_deep_linking() ? random_token() : "";
  std::optional<Person> person;
  database.write([&] {
    if (tie) tie = store_tie(database, launch.context());
    person = tie ? admit(served, *tie, who) : staff_person_for(database, launch.platform, who);
    if (const std::string item = text_of(launch.grade_service(), "lineitem"); version && !item.empty())
      store_line_item(database, *tie, item, meant->id);
    if (version && person && !person->is_staff() && launch.own_due())
      take_own_due(database, *version, *person, *launch.own_due());
    if (person && !voucher.empty())
      add_voucher(database, Voucher::launch, voucher,
                  dump({{"person", person->id}, {"platform", launch.platform.id}, {"claims", launch.claims}}),
                  placing_life);
  });
  if (!person)
    throw HttpError(Status::forbidden,
                    who.role == Identity::Role::none || who.is_staff()
                        ? "you have no part in this course"
                        : "the judge is not sure which of the course's students you are",
                    "tell your teacher");
  return launched_to(context, voucher.empty() ? landing_for(*person, version.get()) : "/lti/place?launch=" + voucher,
                     *person, person->is_staff() ? Scope() : tie->course);
}

}  // namespace

HttpResponse get_lti_keys(RequestContext& context) {
  Json keys = Json::array();
  for (const Json& key : signing_keys(context.database())) keys.push_back(public_part_of(key));
  return json_response({{"keys", keys}});
}

HttpResponse get_lti_register(RequestContext& context) {
  Database& database = context.database();
  const HttpRequest& request = context.request;
  const std::string key = request.field("key");
  const auto origin = [&] {
    const std::optional<std::string> named = voucher_value(database, Voucher::registration, key);
    if (!named)
      throw HttpError(Status::forbidden, "this address has been used, or is too old",
                      "make a new one on the judge's page Administration");
    return *named;
  };
  try {
    const LtiPlatform platform = register_with(origin(), request.field("openid_configuration"),
                                               request.field("registration_token"), context.site.url);
    database.write([&] {
      origin();
      end_voucher(database, key);
      store_platform(database, platform);
    });
  } catch (const HttpError&) {
    throw;
  } catch (const Error& error) {
    throw HttpError(Status::bad_request, {"the platform was not registered: {}", error.what()});
  }
  return context.page("lti_step", {{"title", "Registered"}, {"is_registered", true}});
}

HttpResponse any_lti_login(RequestContext& context) {
  const Site& site = context.site;
  Launches::Login login;
  try {
    login = site.launches.begin(context.database(), context.request);
  } catch (const InputError& error) {
    throw HttpError(Status::bad_request, error.what());
  }
  const std::string proof = site.launches.proof_for(login.state);
  if (is_in_frame(context.request))
    return step_in_frame(context, {{"state", login.state}, {"proof", proof}, {"go_to", login.address}});
  const std::string cookie =
      fmt::format("{}={}; Path={}/lti/; Max-Age=600; HttpOnly{}", login_cookie(site, login.state), proof, site.base,
                  site.url.starts_with("https:") ? "; SameSite=None; Secure" : "");
  return {.status = Status::found, .headers = {{"Location", login.address}, {"Set-Cookie", cookie}}};
}

HttpResponse post_lti_launch(RequestContext& context) {
  const HttpRequest& request = context.request;
  const std::string state = request.field("state");
  try {
    if (!request.field("error").empty())
      throw InputError(nowhere,
                       {"the platform says {} {}", request.field("error"), request.field("error_description")});
    if (is_own_login(context, state))
      return enter_by(context, context.site.launches.accept(context.database(), state, request.field("id_token")));
    if (is_in_frame(request) && !request.fields.contains("proof")) return step_in_frame(context, {{"state", state}});
    throw InputError(nowhere, "its login did not begin in this browser");
  } catch (const InputError& error) {
    throw HttpError(Status::forbidden, {"the launch is refused, as {}", error.what()},
                    "open the link in your course again");
  }
}

}  // namespace judge
