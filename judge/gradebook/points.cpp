#include "gradebook/points.h"

#include "gradebook/missing_package.h"
#include "gradebook/reference_check.h"
#include "gradebook/upload.h"
#include "source/project/assembly.h"

namespace judge {
namespace {

std::string earned_by(const Result& result, double share) {
  const bool would_earn = result.points ? *result.points > 0 && result.groups.back().most
                                        : result.skipped > 0 || share_passed(result, Scoring::tests) > 0;
  if (share == 0 && would_earn) return "The problem is all or nothing, and not every test passed";
  if (result.points)
    return fmt::format("The tests earn {} of {}", decimal(*result.points),
                       decimal(result.groups.back().most.value_or(*result.points / std::max(share, 1e-9))));
  const bool has_samples =
      std::ranges::any_of(result.tests, [](const TestResult& test) { return test.name.starts_with("sample/"); });
  return fmt::format("The tests earn {}%{}", decimal(100 * share),
                     has_samples && share < 1 ? " (samples carry no points)" : "");
}

std::vector<PointsStep> parts_of(const Result& result) {
  if (result.tests.empty()) return {};
  double left = result.earned;
  std::vector<PointsStep> parts{{earned_by(result, left), left}};
  for (const Deduction& deduction : result.deductions) {
    const double taken = deduction.is_certain ? std::min(left, deduction.cost) : 0;
    if (taken > 0)
      parts.push_back(
          {deduction.place.file.empty() ? "A check fails" : "A check fails at " + deduction.place.text(), -taken});
    left -= taken;
  }
  return parts;
}

void set_points(ProblemGrade& mark, double most) {
  const bool is_broken = mark.result && mark.result->verdict == Verdict::JE;
  const bool waits = mark.has_work() && !mark.result;
  if (is_broken || waits) mark.notes.emplace_back(waits ? "not judged yet" : "judge error");
  mark.points = points_of(mark, most).total;
}

// On a faster machine, or another day, it might pass.
void note_close_calls(ProblemGrade& mark) {
  constexpr double close = 1.2;
  if (!mark.result) return;
  for (const TestResult& test : mark.result->tests) {
    const Duration limit = mark.result->allowance.cpu_limit(test.time_limit.value_or(mark.result->time_limit));
    if (test.verdict == Verdict::TLE && test.near_limit && test.cpu > limit && test.cpu <= scaled(limit, close))
      return mark.notes.push_back(fmt::format("TLE within 20% of the limit on {}", test.name));
  }
}

// What an autograder's points are out of. Its tests alone have both a score and a worth.
std::optional<double> out_of(const ProblemGrade& mark) {
  const auto is_reported = [](const TestResult& test) { return test.score && test.worth; };
  const bool is_autograded = mark.result && mark.result->points && std::ranges::any_of(mark.result->tests, is_reported);
  return is_autograded ? mark.result->groups.back().most : std::nullopt;
}

// Why points that were lost may be the machine's or the problem's doing; empty if nothing suggests that.
std::string fault_of_ours(const ProblemGrade& mark, const ProblemColumn& problem, double full_marks) {
  const Result& result = *mark.result;
  if (!result.tests.empty() && result.tests.front().mismatch == Mismatch::no_report)
    return result.tests.front().message;
  if (!result.tests.empty() && result.tests.front().mismatch == Mismatch::unproven)
    return "it earns nothing, and there is no accepted solution to show that the autograder works on this machine";
  if (!result.tests.empty() && result.tests.front().mismatch == Mismatch::other_tests)
    return "the autograder's report has tests that may not be yours, such as their own";
  if (const std::optional<double> most = out_of(mark); most && *most < full_marks - 1e-9)
    return fmt::format(R"(the autograder marks it out of {}, and others out of {}; state "points" in judge.yaml)",
                       decimal(*most), decimal(full_marks));
  for (const SolutionFailures& failures : problem.solution_failures) {
    if (const Strings tests = costly_failures(result, failures); !tests.empty())
      return fmt::format("it fails {}, but so does the problem's own solution", join(tests, ", "));
  }
  if (result.earned < 1 && std::ranges::count(result.tests, Mismatch::unseen_prompt, &TestResult::mismatch) > 0)
    return "its output holds the answer, but it prints nothing until it has read its input, so any prompts in it "
           "cannot be told and left out";
  const bool lacks_a_file = std::ranges::count(result.hints, Hint::Kind::missing_file, &Hint::kind) > 0;
  const std::string package = result.earned < 1 && !lacks_a_file ? missing_package(result, mark.source.files) : "";
  if (contains(result.message, "No such file or directory") && (package.empty() || package.starts_with("***")) &&
      std::ranges::any_of(mark.source.files, is_build_file, &NamedFile::name))
    return "its build lacks a file or a folder, which may be our doing, as hidden files and empty folders are not kept";
  if (package.empty()) return {};
  return fmt::format(
      "it needs {}, which is not installed where it ran or among its files; if that is allowed, install it and "
      "grade with --fresh, or on a server have it judged again",
      package);
}

// Raises what the result shows could be our doing and not the student's.
void ask_about_result(StudentRow& student, const ProblemGrade& mark, const ProblemColumn& problem, double full_marks) {
  if (!mark.result || mark.adjusted || mark.result->verdict == Verdict::JE) return;
  const Result& result = *mark.result;
  if (const std::string fault = fault_of_ours(mark, problem, full_marks); !fault.empty()) {
    student.attention.push_back(
        {mark.source.name, student.id, fault,
         suggest_points(student.id, {result.problem}, mark.points.value_or(0), "or as many as it earns"), false,
         Attention::Kind::result});
  }
  if (const auto test = std::ranges::find(result.tests, Mismatch::only_alone, &TestResult::mismatch);
      test != result.tests.end()) {
    student.attention.push_back(
        {mark.source.name, student.id,
         fmt::format(
             "{} passes alone, which is counted, but fails after the tests before it; their code may keep state "
             "that it should not",
             test->name),
         suggest_points(student.id, {result.problem}, mark.points.value_or(0),
                        "or fewer if that is a mistake of theirs"),
         false, Attention::Kind::result});
  }
  const bool is_broken = result.verdict == Verdict::CE || result.verdict == Verdict::RTE;
  const std::optional<Attention>& doubt = is_broken && !mark.if_zero ? mark.if_broken : mark.if_zero;
  const bool is_asked_about = std::ranges::any_of(
      student.attention, [](const Attention& item) { return item.kind != Attention::Kind::unmarked; });
  if (result.score == 0 && result.deductions.empty() && doubt && !is_asked_about) student.attention.push_back(*doubt);
  for (const Deduction& deduction : result.deductions) {
    if (deduction.is_certain) continue;
    student.attention.push_back(
        {mark.source.name, student.id,
         deduction.reason + "; nothing is taken, as the program may have defined that name itself",
         suggest_points(student.id, {result.problem}, mark.points.value_or(0),
                        fmt::format("or {}% less if it breaks the rule", decimal(100 * deduction.cost))),
         false, Attention::Kind::result, deduction.place.line});
  }
  const auto limited = std::ranges::find_if(result.tests, &TestResult::level_limited);
  if (limited == result.tests.end()) return;
  student.attention.push_back(
      {mark.source.name, student.id,
       fmt::format("on {}, this machine's sandbox refused {}, which a program may fairly do; grade it where `judge "
                   "doctor` shows namespaces",
                   limited->name, limited->texts->refused),
       suggest_points(student.id, {result.problem}, mark.points.value_or(0), "or as many as it earns"), false,
       Attention::Kind::result});
}

}  // namespace

Points points_of(const ProblemGrade& grade, double most) {
  std::vector<ScoredAttempt> attempts;
  if (grade.has_work() || grade.result) attempts.push_back({.share_kept = grade.share_kept});
  if (grade.result && grade.result->verdict != Verdict::JE) {
    attempts.front().score = grade.result->score;
    attempts.front().parts = parts_of(*grade.result);
  }
  return points_for(attempts, {most}, {grade.adjusted, grade.added});
}

void apply_scoring(Result& result, Scoring scoring) {
  if (!result.points) result.set_earned(share_passed(result, scoring));
  if (result.points && scoring == Scoring::all_or_nothing) result.set_earned(std::floor(result.earned + 1e-9));
}

void give_points(Gradebook& book) {
  std::vector<double> full_marks(book.problems.size());
  for (const StudentRow& student : book.students) {
    for (std::size_t i = 0; i < student.marks.size(); ++i)
      full_marks[i] = std::max(full_marks[i], out_of(student.marks[i]).value_or(0));
  }
  for (StudentRow& student : book.students) {
    for (std::size_t i = 0; i < student.marks.size(); ++i) {
      ProblemGrade& mark = student.marks[i];
      if (mark.result) mark.result->student = student.id;

      set_points(mark, book.problems[i].points);
      note_close_calls(mark);
      ask_about_result(student, mark, book.problems[i], full_marks[i]);
    }
    settle_upload(student, book);
  }
}

}  // namespace judge
