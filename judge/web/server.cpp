#include "web/server.h"

#include "base/log.h"
#include "course/invitations.h"
#include "course/store/enrolments.h"
#include "lti/courier.h"

namespace judge {
namespace {

Listener safe_listener(const ServerOptions& options) {
  if (options.engine.isolation == Isolation::none)
    throw InputError(nowhere,
                     "with no sandbox, a submitted program could read every student's work and the secret tests",
                     "leave out --isolation none");
  if (options.only_workers && options.nats_url.empty())
    throw InputError(nowhere, "with --only-workers, nothing would be judged", "add --nats URL");
  if (!options.url.empty()) checked_url(options.url);
  if (!options.sign_out_url.empty() && !options.sign_out_url.starts_with("http://") &&
      !options.sign_out_url.starts_with("https://"))
    throw InputError(nowhere, "--sign-out-url is not an address", "write it as https://login.example.edu/logout");
  Listener listener = Listener::open(options.listen);
  if (!options.trusted_header.empty() && !listener.is_local)
    throw InputError(nowhere, {"anybody who reaches {} could send the header of --trust-header", options.listen},
                     "listen on 127.0.0.1 or on unix:PATH, behind the proxy");
  return listener;
}

// A link is printed only while there is nobody whose work it could give away, as what is printed is often logged.
std::string way_in(ServedCourses& course, const ServerOptions& options, const std::string& url) {
  Database& database = course.database();
  std::vector<Person> staff = people_in_role(database, Person::Role::staff);
  std::erase_if(staff, [](const Person& person) { return person.login == first_look_name; });
  if (!staff.empty()) return "";
  if (options.paths.empty()) {
    std::string token;
    database.write([&] {
      const Person first = add_person(database, Person::Role::staff, "administrator");
      make_administrator(database, first.id, true);
      token = add_token(database, first.id, Credential::link);
    });
    return fmt::format("Open this link to sign in as the administrator. Keep it, as it is printed only now:\n{}\n",
                       link_for(url, token));
  }
  if (course.has_roster() || !options.trusted_header.empty() ||
      !people_in_role(database, Person::Role::student).empty())
    return "To sign in as one of the staff, make yourself a link: judge invite, with the same files and --data, and "
           "--staff NAME\n";
  std::string token;
  database.write([&] {
    const Person first = add_person(database, Person::Role::staff, first_look_name);
    token = add_token(database, first.id, Credential::link);
    make_administrator(database, first.id, true);
    for (const auto& served : course.assignments())
      set_enrolment(database, first.id, {served->listed.course, CourseRole::teacher});
  });
  return fmt::format("Open this link to sign in, as one of the staff:\n{}\n", link_for(url, token));
}

std::string remembered_url(ServedCourses& course, const ServerOptions& options, const Listener& listener) {
  std::string url = !options.url.empty()   ? checked_url(options.url)
                    : listener.url.empty() ? "http://localhost"
                                           : listener.url;
  if (setting(course.database(), "url") != url)
    course.database().write([&] { set_setting(course.database(), "url", url); });
  return url;
}

// One at a time, so that they leave the engine's other threads to the students.
void check_reference_solutions(const std::vector<std::shared_ptr<ServedProblems>>& assignments) {
  static std::mutex turn;
  const std::scoped_lock lock(turn);
  for (const std::shared_ptr<ServedProblems>& problems : assignments) problems->check_reference_solution();
}

}  // namespace

Server::Server(const ServerOptions& options)
    : listener_(safe_listener(options)),
      course_(options.paths, options.data, options.engine),
      url_(remembered_url(course_, options, listener_)),
      greeting_(fmt::format(
          "Serving {} at {}{}\n{}", counted(course_.assignments().size(), "assignment"), url_,
          url_ == listener_.url ? "" : ", listening on " + (listener_.url.empty() ? options.listen : listener_.url),
          way_in(course_, options, url_))),
      workers_(course_, options.only_workers ? 0 : options.engine.jobs, options.nats_url),
      site_(course_, workers_, url_, options.trusted_header, options.sign_out_url) {
  if (!listener_.is_local && !url_.starts_with("https:"))
    log_warning(
        "other machines can connect without TLS, so links and work can be read on the way; put a proxy in front");
  course_.runs_submissions = !options.only_workers;
  http_.emplace(std::move(listener_.socket), site_.handlers());
  workers_.start();
  start_couriers(course_);
}

// Looking takes a small share of the time, however many files there are.
void Server::follow_files() {
  for (std::chrono::steady_clock::duration pause = 1s;;) {
    std::this_thread::sleep_for(pause);
    const auto start = std::chrono::steady_clock::now();
    try {
      if (course_.follow_listing()) workers_.resume();
      std::vector<std::shared_ptr<ServedProblems>> unchecked;
      for (const std::shared_ptr<ServedAssignment>& served : course_.assignments()) {
        workers_.refresh(*served, ServedAssignment::Reload::also_to_retry);
        if (const auto problems = served->current()->served; !problems->is_reference_checked.test_and_set())
          unchecked.push_back(problems);
      }
      if (!unchecked.empty()) std::thread(check_reference_solutions, std::move(unchecked)).detach();
      course_.tidy_up();
      start_couriers(course_);
    } catch (const std::exception& error) {
      log_warning(error.what());
    }
    pause = std::clamp<std::chrono::steady_clock::duration>((std::chrono::steady_clock::now() - start) * 20, 500ms, 3s);
  }
}

void Server::stop() {
  workers_.stop();
  http_.reset();
  try {
    course_.database().run("PRAGMA wal_checkpoint(TRUNCATE)");
  } catch (const Fault& fault) {
    log_detail(fault.what());  // The log stays beside the database, and nothing is lost.
  }
}

}  // namespace judge
