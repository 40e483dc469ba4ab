#pragma once

#include <csignal>

#include "http/client.h"
#include "testing/course.h"

namespace judge {

// Asks until it holds, and fails the test if it never does.
testing::AssertionResult eventually(const std::function<bool()>& holds);

// A real `judge serve` on a free port of this machine. It is killed if it is still running at the end.
class ServerProcess {
 public:
  // Returns once it has said where it listens. What it logs goes to server.log.
  ServerProcess(const Workspace& space, const Command& command);

  // Returns the exit code.
  int stop(int signal = SIGTERM);
  [[nodiscard]] pid_t pid() const { return process_->pid(); }

  std::string printed;
  std::string url;

 private:
  Fd output_;
  std::optional<Child> process_;
};

struct Answer : HttpResponse {
  [[nodiscard]] int code() const { return static_cast<int>(status); }
  [[nodiscard]] Json json() const { return Json::parse(body); }
};

// The Course as hw.yaml on a server, with the students "one" and "two" on its roster, and "teacher" on its staff.
class Served : public Course {
 protected:
  Served();

  // `keys` are added to the assignment.
  void serve(const std::string& keys = "", const Strings& flags = {});
  // On the same port as before.
  void start(const Strings& flags = {});
  // Serves this course file in place of hw.yaml, with the same three people.
  void serve_course(const std::string& file, const Strings& flags = {});
  // Returns once the server has read it.
  void reassign(const std::string& keys);
  // The token of a new link.
  [[nodiscard]] std::string invite(const std::string& flag, const std::string& who, const Strings& more = {}) const;

  // Asks again if it has asked too fast, so that a refusal never passes for the page.
  [[nodiscard]] Answer get(const std::string& path, const std::string& token) const;
  [[nodiscard]] Answer post(const std::string& path, const std::string& token, HttpRequest::Values fields,
                            const std::vector<NamedFile>& files = {}) const;
  [[nodiscard]] Answer upload(const std::string& token, const std::vector<NamedFile>& files,
                              const HttpRequest::Values& fields = {}) const;
  // To "twice", made unlike any before it. Returns its id.
  std::int64_t submit(const std::string& token, const std::string& source);
  [[nodiscard]] Json state_of(std::int64_t id, const std::string& token) const;
  // Waits for it.
  Json result_of(std::int64_t id, const std::string& token) const;  // NOLINT(modernize-use-nodiscard)
  Json judged(const std::string& token, const std::string& source) { return result_of(submit(token, source), token); }
  // What the teacher posts must be taken.
  void act(const std::string& action, const HttpRequest::Values& fields) const;
  // "id=total" for each row of the server's grades.csv.
  [[nodiscard]] std::string live_totals() const;
  void expect_grade_to_agree() const;

  std::optional<ServerProcess> server;
  std::string url;
  std::string one;
  std::string two;
  std::string teacher;

 private:
  std::string served_ = "hw.yaml";
  int made_ = 0;
};

// A route's path for the problem "twice" of "hw", and for the course "other".
std::string filled_path(std::string_view pattern, std::int64_t submission);

// As an assignment file has it, in UTC.
std::string time_from_now(std::chrono::seconds later);

}  // namespace judge
