#include "gradebook/autograde.h"

#include "assignment/lateness.h"
#include "base/log.h"
#include "gradebook/grading.h"
#include "gradebook/pages/pages.h"
#include "intake/single_submission.h"
#include "lms/gradescope.h"

namespace judge {
namespace {

std::unique_ptr<Engine> best_engine() {
  try {
    return std::make_unique<Engine>(EngineOptions{});
  } catch (const Fault& fault) {
    if (Sandbox::user_for(Author::student) == 0) throw;
    log_warning(fmt::format("submissions run as an unprivileged user, with no other isolation: {}", fault.what()));
    return std::make_unique<Engine>(EngineOptions{.isolation = Isolation::none});
  }
}

}  // namespace

void autograde(const fs::path& root) {
  make_folders(root / "results");
  fs::remove(root / "results/results.json");
  // Without isolation, this is all that keeps a submission from the answers and from its own score.
  for (const char* folder : {"source", "results"}) fs::permissions(root / folder, fs::perms::owner_all);
  const GradescopeRun run = GradescopeRun::read(root / "submission_metadata.json");
  const Assignment assignment = Assignment::load(root / "source/assignment.yaml");
  const SingleSubmission work(root / "submission", run.origin, Platform::gradescope, assignment);
  const std::unique_ptr<Engine> engine = best_engine();
  const Gradebook book = Grader(*engine, assignment, {}).grade_student(work.handed);
  if (book.has_judge_error()) throw Fault("{}", summary_text(book, {}));

  const StudentRow& student = book.students.front();
  const Lateness& lateness = student.lateness;
  Strings remarks{lateness.too_late ? "This came past the last day, so any earlier score stands." : lateness.note()};
  for (const Attention& item : student.attention) {
    if (item.is_about_work) remarks.push_back(item.file + ": " + item.reason);
  }
  Json results{{"score", lateness.too_late ? run.earlier_score : rounded(student.total())},
               {"output", trim(join(remarks, "\n"))},
               {"output_format", "text"},
               {"stdout_visibility", "hidden"}};
  for (std::size_t i = 0; i < book.problems.size(); ++i) {
    const ProblemGrade& mark = student.marks[i];
    results["tests"].push_back({{"name", book.problems[i].name},
                                {"score", rounded(mark.points)},
                                {"max_score", book.problems[i].points},
                                {"output", mark_text(mark, book.problems[i].points, book.feedback)},
                                {"output_format", "text"},
                                {"status", mark.result && mark.result->verdict == Verdict::AC ? "passed" : "failed"}});
  }
  publish_file(root / "results/results.json", dump(results) + "\n");
}

}  // namespace judge
