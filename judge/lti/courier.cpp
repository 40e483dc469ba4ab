#include "lti/courier.h"

#include <thread>

#include "base/log.h"
#include "course/hosted/course_copy.h"

namespace judge {
namespace {

constexpr std::chrono::seconds between_readings = 15min;
constexpr std::chrono::seconds after_a_refusal = 6h;
constexpr std::chrono::seconds longest_backoff = 10min;
constexpr std::size_t scores_in_a_round = 200;

std::chrono::seconds backoff_after(std::int64_t failures) {
  return std::min(std::chrono::seconds(std::int64_t{1} << std::min<std::int64_t>(failures, 20)), longest_backoff);
}

std::string iso_time(std::chrono::seconds utc) { return replace_all(Timestamp{utc}.text(), " ", "T") + ".000+00:00"; }

HttpCall score_call(const LineItem& item, const OwedScore& score, std::chrono::seconds stamp) {
  // Any other gradingProgress would erase the platform's grade.
  Json body{{"userId", score.subject},      {"scoreGiven", score.points},      {"scoreMaximum", score.most},
            {"timestamp", iso_time(stamp)}, {"activityProgress", "Completed"}, {"gradingProgress", "FullyGraded"}};
  if (!score.points) {
    body.erase("scoreGiven");
    body.update({{"activityProgress", "Initialized"}, {"gradingProgress", "NotReady"}});
  }
  // Canvas would count each score as an attempt, and take late delivery for late work.
  Json& for_canvas = body["https://canvas.instructure.com/lti/submission"] = {{"new_submission", false}};
  if (score.handed_in > 0s) body["submission"]["submittedAt"] = for_canvas["submitted_at"] = iso_time(score.handed_in);
  std::string url = item.url;
  url.insert(std::min(url.find('?'), url.size()), "/scores");
  return {.url = url, .headers = {"Content-Type: application/vnd.ims.lis.v1.score+json"}, .body = dump(body)};
}

}  // namespace

void Courier::read_lists(const LtiPlatform& platform, const PlatformCourse& tie) {
  Database& database = served_.database();
  Strings troubles;
  database.write([&] { read_again_at(database, tie, Moment::now().utc + 1min, tie.trouble); });
  const std::chrono::seconds planned = find_tie(database, tie).value_or(tie).next_reading;
  try {
    for (const Json& item : services_.line_items_of(platform, tie)) {
      const std::shared_ptr<ServedAssignment> meant =
          assignment_or_copy(served_, tie.course, text_of(item, "resourceId"));
      if (meant && text_of(item, "tag") == "judge")
        database.write([&] { store_line_item(database, tie, text_of(item, "id"), meant->id); });
    }
  } catch (const Fault& fault) {
    troubles.push_back(fmt::format("its columns cannot be read: {}", fault.what()));
  }
  try {
    const std::vector<Identity> members = services_.members_of(platform, tie);
    if (!members.empty()) database.write([&] { take_members(served_, tie, members); });
  } catch (const Error& error) {
    troubles.push_back(fmt::format("its members cannot be read: {}", error.what()));
  }
  database.write([&] {
    const bool is_asked_for = find_tie(database, tie).value_or(tie).next_reading != planned;
    if (!is_asked_for)
      read_again_at(database, tie, troubles.empty() ? Moment::now().utc + between_readings : planned,
                    join(troubles, "; "));
  });
  looked_at_.clear();
}

void Courier::look_for_new_grades(const PlatformCourse& tie, const LineItem& item) {
  Database& database = served_.database();
  const std::shared_ptr<ServedAssignment> served = served_.find(item.assignment);
  if (!served || served->listed.course != tie.course) return update_outbox(database, item, {});
  const std::shared_ptr<AssignmentVersion> version = served->current();
  // Deadlines pass by themselves, so the minute counts too.
  const Digest facts =
      key_for(database.number("SELECT sum(revision) + count(*) FROM people"),
              reinterpret_cast<std::uintptr_t>(version.get()), Moment::now().utc / 1min,
              database.number("SELECT sum(student) FROM identities WHERE context = ? AND is_active", tie.id));
  if (looked_at_[item.id] == facts) return;
  version->served->check_reference_solution();
  update_outbox(database, item, grades_for_platform(database, *version, tie));
  looked_at_[item.id] = facts;
}

std::chrono::seconds Courier::send(const LtiPlatform& platform, const LineItem& item, OwedScore score) {
  Database& database = served_.database();
  const std::optional<std::chrono::seconds> stamp = take_stamp(database, score);
  if (!stamp) return {};
  HttpResponse response{Status::unavailable};
  try {
    response = services_.call(platform, "lti-ags/scope/score", score_call(item, score, *stamp));
    score.reason = answer_in_words(response);
  } catch (const Fault& fault) {
    score.reason = fault.what();
  }
  const int status = static_cast<int>(response.status);
  const bool is_throttled = response.status == Status::too_many ||
                            (response.status == Status::forbidden && contains(lower(response.body), "rate limit"));
  const bool is_down = is_throttled || status >= 500 || response.status == Status::unauthorized;
  // Moodle answers 409 to a score that is not newer than its own.
  const bool may_pass = is_down || response.status == Status::conflict || status == 408;
  score.state =
      status / 100 == 2 ? OwedScore::State::sent : (may_pass ? OwedScore::State::waiting : OwedScore::State::refused);
  note_try(database, score, may_pass ? backoff_after(score.tries) : after_a_refusal);
  failures_ = is_down ? failures_ + 1 : 0;
  const std::chrono::seconds asked(parse_number<int>(response.header("retry-after")).value_or(0));
  return is_down ? std::min(std::max(asked, std::min<std::chrono::seconds>(backoff_after(failures_ - 1), 1min)),
                            longest_backoff)
                 : 0s;
}

void Courier::run() {
  for (std::chrono::seconds rest{};; std::this_thread::sleep_for(std::exchange(rest, 0s) + 500ms)) {
    try {
      Database& database = served_.database();
      const std::optional<LtiPlatform> platform = find_platform(database, platform_);
      if (!platform) return;
      for (const PlatformCourse& tie : platform_courses(database)) {
        if (tie.platform != platform_) continue;
        if (tie.next_reading <= Moment::now().utc) read_lists(*platform, tie);
        for (const LineItem& item : line_items_in(database, tie)) {
          look_for_new_grades(tie, item);
          std::vector<OwedScore> due = scores_to_send(database, item);
          std::ranges::stable_sort(due, {}, &OwedScore::tries);  // One that always fails is not to hold up the rest.
          for (std::size_t i = 0; i < std::min(due.size(), scores_in_a_round) && rest == 0s; ++i)
            rest = send(*platform, item, due[i]);
        }
      }
    } catch (const std::exception& error) {
      log_warning(error.what());
      rest = 5s;
    }
  }
}

void start_couriers(ServedCourses& served) {
  static std::set<std::int64_t> started;
  for (const LtiPlatform& platform : all_platforms(served.database())) {
    if (started.insert(platform.id).second)
      std::thread([&served, id = platform.id] { Courier(served, id).run(); }).detach();
  }
}

}  // namespace judge
