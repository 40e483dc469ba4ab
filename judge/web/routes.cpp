#include "web/routes.h"

#include "web/api.h"
#include "web/assets.h"
#include "web/contest_pages.h"
#include "web/course_setup.h"
#include "web/draft_pages.h"
#include "web/identity.h"
#include "web/lti_pages.h"
#include "web/marking.h"
#include "web/metrics.h"
#include "web/regrade_requests.h"
#include "web/staff_actions.h"
#include "web/staff_pages.h"
#include "web/student_form.h"
#include "web/student_pages.h"
#include "web/team_pages.h"
#include "web/term_pages.h"
#include "web/worker_api.h"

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
      {"GET", "/health", Permission::none, get_health},
      {"GET", "/assets/NAME", Permission::none, get_asset},
      {"GET", "/signin", Permission::none, get_signin},
      {"POST", "/signin", Permission::none, post_signin},
      {"GET", "/lti/jwks", Permission::none, get_lti_keys},
      {"GET", "/lti/register", Permission::none, get_lti_register},
      {"GET", "/lti/login", Permission::none, any_lti_login},
      {"POST", "/lti/login", Permission::none, any_lti_login},
      {"POST", "/lti/launch", Permission::none, post_lti_launch},
      {"GET", "/lti/place", Permission::study, get_lti_place},
      {"POST", "/lti/place", Permission::study, post_lti_place},
      {"POST", "/signout", Permission::study, post_signout},
      {"POST", "/shared", Permission::study, post_shared},

      {"GET", "/", Permission::study, get_home},
      {"GET", "/assignments/A/problems/P", Permission::study, get_problem},
      {"GET", "/assignments/A/problems/P/handouts/N", Permission::study, get_handout},
      {"POST", "/assignments/A/problems/P", Permission::study, post_submission},
      {"POST", "/assignments/A/problems/P/submissions", Permission::study, post_submission},
      {"GET", "/assignments/A/problems/P/submissions", Permission::study, get_problem_again},
      {"GET", "/submissions/ID", Permission::study, get_submission},
      {"GET", "/submissions/ID/files/N", Permission::study, get_submitted_file},
      {"POST", "/assignments/A/start", Permission::study, post_start},
      {"POST", "/assignments/A/team", Permission::study, post_team},
      {"GET", "/assignments/A/requests", Permission::study, get_requests},
      {"POST", "/assignments/A/requests", Permission::study, post_request},
      {"GET", "/assignments/A/scoreboard", Permission::study, get_scoreboard},
      {"GET", "/assignments/A/questions", Permission::study, get_questions},
      {"POST", "/assignments/A/questions", Permission::study, post_question},
      {"GET", "/assignments/A/event-feed.ndjson", Permission::teach, get_event_feed},
      {"GET", "/api/contests/A/scoreboard", Permission::study, api_scoreboard},
      {"GET", "/api/contests/A/event-feed", Permission::study, api_event_feed},
      {"GET", "/courses/C", Permission::study, get_term},

      {"GET", "/queue", Permission::mark, get_queue},
      {"GET", "/changes", Permission::mark, get_changes},
      {"GET", "/assignments/A", Permission::mark, get_gradebook},
      {"GET", "/assignments/A/student", Permission::mark, get_student},
      {"POST", "/assignments/A/student", Permission::mark, post_student},
      {"GET", "/assignments/A/marking", Permission::mark, get_marking},
      {"POST", "/assignments/A/marking/show", Permission::mark, post_show_work},
      {"POST", "/assignments/A/marking/save", Permission::mark, post_marking_step},
      {"POST", "/assignments/A/publish", Permission::teach, post_publish},
      {"GET", "/courses/C/grades.csv", Permission::teach, get_term_grades},
      {"GET", "/courses/C/upload.csv", Permission::teach, get_term_upload},
      {"GET", "/assignments/A/report", Permission::teach, get_report},
      {"GET", "/assignments/A/grades.csv", Permission::teach, get_grades},
      {"GET", "/assignments/A/upload.csv", Permission::teach, get_upload},
      {"GET", "/assignments/A/feedback.zip", Permission::teach, get_feedback},
      {"POST", "/assignments/A/extension", Permission::teach, post_extension},
      {"POST", "/assignments/A/mark", Permission::mark, post_mark},
      {"POST", "/assignments/A/link", Permission::teach, post_link},
      {"POST", "/assignments/A/regrade", Permission::teach, post_regrade},
      {"POST", "/assignments/A/accept", Permission::teach, post_accept},
      {"POST", "/assignments/A/same", Permission::teach, post_same_person},
      {"POST", "/submissions/ID/rejudge", Permission::teach, post_rejudge},

      {"GET", "/admin", Permission::administer, get_admin},
      {"POST", "/admin", Permission::administer, post_admin},
      {"POST", "/courses", Permission::open_course, post_course},
      {"GET", "/courses/C/setup", Permission::teach, get_setup},
      {"POST", "/courses/C/setup", Permission::teach, post_setup},
      {"GET", "/courses/C/roster", Permission::teach, get_roster},
      {"POST", "/courses/C/roster", Permission::teach, post_roster},
      {"GET", "/courses/C/platform", Permission::teach, get_platform},
      {"POST", "/courses/C/platform", Permission::teach, post_platform},
      {"GET", "/courses/C/as", Permission::teach, get_as_student},
      {"GET", "/courses/C/files.zip", Permission::teach, get_course_files},
      {"GET", "/courses/C/drafts/A", Permission::teach, get_draft},
      {"POST", "/courses/C/drafts/A", Permission::teach, post_draft},
      {"GET", "/courses/C/drafts/A/problem", Permission::teach, get_typed_problem},
      {"POST", "/courses/C/drafts/A/problem", Permission::teach, post_typed_problem},
      {"POST", "/courses/C/drafts/A/preview", Permission::teach, post_preview},

      {"GET", "/metrics", Permission::administer, get_metrics},
      {"POST", "/api/worker/beat", Permission::work, post_beat},
      {"GET", "/api/worker/jobs/ID", Permission::work, get_order},
      {"GET", "/api/worker/jobs/ID/package", Permission::work, get_package_list},
      {"GET", "/api/worker/jobs/ID/package/N", Permission::work, get_package_file},
      {"POST", "/api/worker/jobs/ID/result", Permission::work, post_job_result},
      {"GET", "/api/assignments", Permission::study, api_assignments},
      {"POST", "/api/assignments/A/problems/P/submissions", Permission::study, api_submit},
      {"GET", "/api/submissions/ID", Permission::study, api_submission},
      {"POST", "/api/assignments/A/start", Permission::study, post_start},
      {"POST", "/api/assignments/A/publish", Permission::teach, post_publish},
      {"GET", "/api/courses/C/grades.csv", Permission::teach, get_term_grades},
      {"GET", "/api/assignments/A/grades.csv", Permission::teach, get_grades}};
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
