#pragma once

#include <semaphore>

#include "course/hosted/grade_changes.h"

namespace judge {

// The judge's work on drafts: its own commands on each problem, and then whose grade would change. It runs in the
// background and stores nothing but the problems' files, so after a restart it just starts again. Any thread may use
// it.
class DraftChecks {
 public:
  enum class Task { adopt, write_answers, infer_grammar, add_tests, add_catching_tests, verify, plant_bugs };
  struct Step {
    enum class State { waiting, running, passed, failed };

    Task task;
    State state = State::waiting;
    std::string output;

    [[nodiscard]] bool is_over() const { return state >= State::passed; }
    [[nodiscard]] bool writes() const { return task < Task::verify; }
  };
  struct Outlook {
    Digest signature;  // Of the files that it is for.
    bool is_ready = false;
    std::string mistake;  // Why the draft cannot be published.
    std::vector<GradeChange> changes;
  };

  explicit DraftChecks(ServedCourses& served) : served_(served) {}

  // These two start the work, if the files have changed since it was last done.
  std::vector<Step> steps_for(const Draft& draft, const std::string& problem);
  Outlook outlook_for(const Draft& draft);
  // Does this task, and then checks the problem again.
  void ask_for(Task task, const Draft& draft, const std::string& problem);

 private:
  struct Check {
    Digest signature;
    std::vector<Step> steps;
  };

  void start(const Draft& draft, const std::string& problem, const std::vector<Task>& tasks);
  void run(const Draft& draft, const std::string& problem, const std::shared_ptr<Check>& check);
  bool keep_files(const Draft& draft, const std::string& problem, const fs::path& copy, Check& check);

  ServedCourses& served_;
  std::counting_semaphore<> checking_{2};
  std::mutex comparing_;
  std::mutex mutex_;
  std::map<fs::path, std::shared_ptr<Check>> checks_;
  std::map<fs::path, Outlook> outlooks_;
};

}  // namespace judge
