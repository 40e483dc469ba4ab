#include "web/routes.h"

#include "web/api.h"
#include "web/assets.h"
#include "web/identity.h"
#include "web/staff_actions.h"
#include "web/staff_pages.h"
#include "web/student_pages.h"

namespace judge {
namespace {

std::optional<Strings> blanks_in(std::string_view path, std::string_view pattern) {
  const std::vector<std::string_view> given = split(path, '/');
  const std::vector<std::string_view> wanted = split(pattern, '/');
  if (given.size() != wanted.size()) return std::nullopt;
  Strings blanks;
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    const bool is_blank = lower(wanted[i]) != wanted[i];
    if (is_blank) blanks.emplace_back(given[i]);
    if (!is_blank && given[i] != wanted[i]) return std::nullopt;
  }
  return blanks;
}

}  // namespace

const std::vector<Route>& routes() {
  static const std::vector<Route> all{
      {"GET", "/health", Access::anyone, get_health},
      {"GET", "/assets/NAME", Access::anyone, get_asset},
      {"GET", "/signin", Access::anyone, get_signin},
      {"POST", "/signin", Access::anyone, post_signin},
      {"POST", "/signout", Access::member, post_signout},

      {"GET", "/", Access::member, get_home},
      {"GET", "/assignments/A/problems/P", Access::member, get_problem},
      {"GET", "/assignments/A/problems/P/handouts/N", Access::member, get_handout},
      {"POST", "/assignments/A/problems/P/submissions", Access::member, post_submission},
      {"GET", "/submissions/ID", Access::member, get_submission},
      {"GET", "/submissions/ID/files/N", Access::member, get_submitted_file},

      {"GET", "/queue", Access::staff, get_queue},
      {"GET", "/changes", Access::staff, get_changes},
      {"GET", "/assignments/A", Access::staff, get_gradebook},
      {"GET", "/assignments/A/student", Access::staff, get_student},
      {"GET", "/assignments/A/report", Access::staff, get_report},
      {"GET", "/assignments/A/grades.csv", Access::staff, get_grades},
      {"GET", "/assignments/A/upload.csv", Access::staff, get_upload},
      {"GET", "/assignments/A/feedback.zip", Access::staff, get_feedback},
      {"POST", "/assignments/A/extension", Access::staff, post_extension},
      {"POST", "/assignments/A/mark", Access::staff, post_mark},
      {"POST", "/assignments/A/link", Access::staff, post_link},
      {"POST", "/assignments/A/regrade", Access::staff, post_regrade},

      {"GET", "/api/assignments", Access::member, api_assignments},
      {"POST", "/api/assignments/A/problems/P/submissions", Access::member, api_submit},
      {"GET", "/api/submissions/ID", Access::member, api_submission},
      {"GET", "/api/assignments/A/grades.csv", Access::staff, get_grades}};
  return all;
}

const Route& route_for(RequestContext& context) {
  const std::string path = context.path();
  const std::string method = context.request.method == "HEAD" ? "GET" : context.request.method;
  std::string_view other_method;
  for (const Route& route : routes()) {
    std::optional<Strings> blanks = blanks_in(path, route.path);
    if (blanks) other_method = route.method;
    if (!blanks || route.method != method) continue;
    context.parts = std::move(*blanks);
    return route;
  }
  if (other_method.empty()) throw not_found("page");
  throw HttpError(Status::wrong_method, {"this address takes only {}", other_method});
}

}  // namespace judge
