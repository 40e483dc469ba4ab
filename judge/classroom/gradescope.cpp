#include "classroom/gradescope.h"

#include "base/encoding.h"
#include "base/log.h"
#include "classroom/enrolment.h"
#include "classroom/grading.h"
#include "classroom/lateness.h"
#include "classroom/pages.h"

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

Lateness lateness_in(const Json& metadata, const Assignment& assignment) {
  if (!assignment.due || !metadata.contains("created_at")) return {};
  Timestamp due = *assignment.due;
  for (const Decision& extension : assignment.extensions) {
    for (const Json& user : metadata.value("users", Json::array())) {
      if (user.value("sid", Json()) == extension.student || user.value("email", Json()) == extension.student)
        due = extension.due;
    }
  }
  return lateness_of(parse_timestamp(metadata.at("created_at").get<std::string>()), due, assignment);
}

// The score of the latest earlier attempt. Gradescope gives it as a number or as a string.
double earlier_score(const Json& metadata) {
  const Json earlier = metadata.value("previous_submissions", Json::array());
  const auto latest = std::ranges::max_element(earlier, {}, [](const Json& attempt) {
    return clock_in(parse_timestamp(attempt.at("submission_time").get<std::string>()), "");
  });
  const Json score = latest == earlier.end() ? Json() : latest->value("score", Json());
  return parse_number<double>(score.is_string() ? score.get<std::string>() : dump(score)).value_or(0);
}

}  // namespace

void autograde(const fs::path& root) {
  make_folders(root / "results");
  fs::remove(root / "results/results.json");
  // Without isolation, this is all that keeps a submission from the answers and from its own score.
  for (const char* folder : {"source", "results"}) fs::permissions(root / folder, fs::perms::owner_all);
  const fs::path metadata_file = root / "submission_metadata.json";
  const Json metadata = fs::exists(metadata_file) ? Json::parse(read_text(metadata_file)) : Json::object();
  Assignment assignment = Assignment::load(root / "source/assignment.yaml");
  const Lateness lateness = lateness_in(metadata, assignment);
  assignment.extensions.clear();
  assignment.due.reset();

  const TempDir download;
  make_folders(download / "you");
  fs::copy(root / "submission", download / "you", fs::copy_options::recursive | fs::copy_options::skip_symlinks);
  Gradebook book = enrol(assignment, download.path());
  if (book.students.size() != 1)
    throw Fault("the submission looks like a download of a whole class; hand in your own files only");
  for (Mark& mark : book.students.front().marks) mark.share_kept = lateness.share_kept;
  const std::unique_ptr<Engine> engine = best_engine();
  Grader(*engine, assignment).grade(book, {});
  const StudentRow& student = book.students.front();
  if (book.has_judge_error()) throw Fault("{}", summary_text(book, {}));

  Strings remarks{lateness.too_late ? "This came past the last day, so any earlier score stands." : lateness.note()};
  for (const Attention& item : book.attention)
    remarks.push_back(item.file.substr(std::min<std::size_t>(item.file.size(), 4)) + ": " + item.reason);
  Json results{{"score", lateness.too_late ? earlier_score(metadata) : rounded(student.total())},
               {"output", trim(join(remarks, "\n"))},
               {"output_format", "text"},
               {"stdout_visibility", "hidden"}};
  for (std::size_t i = 0; i < book.problems.size(); ++i) {
    const Mark& mark = student.marks[i];
    results["tests"].push_back({{"name", book.problems[i].name},
                                {"score", rounded(mark.points)},
                                {"max_score", book.problems[i].points},
                                {"output", mark_text(mark, book.feedback)},
                                {"output_format", "text"},
                                {"status", mark.result && mark.result->verdict == Verdict::AC ? "passed" : "failed"}});
  }
  publish_file(root / "results/results.json", dump(results) + "\n");
}

}  // namespace judge
