#include "classroom/grading.h"

#include "judging/scoring.h"
#include "problem/programs.h"

namespace judge {
namespace {

void add_scoring_rules(const Group& group, Hasher& hasher) {
  hasher.add(fmt::format("{} {} {} {} {} {} {} {}", group.name, static_cast<int>(group.aggregation), group.most,
                         group.least, group.accept_score, group.reject_score, group.stops_at_rejection,
                         group.custom_grader));
  hasher.add(group.grader_flags).add(group.required_groups);
  for (const Group& inner : group.groups) add_scoring_rules(inner, hasher);
}

}  // namespace

Grader::Grader(Engine& engine, const Assignment& assignment) : engine_(engine), assignment_(assignment) {
  for (const AssignedProblem& assigned : assignment.problems) {
    const Problem& problem = assigned.problem;
    require_test_data(problem);
    Examiner& examiner = examiners_.emplace_back(engine, problem);
    if (problem.scoring && !best_points(examiner)) {
      throw InputError(
          "{}: its scores have no bound, so they cannot become points; set {}", problem.folder.string(),
          problem.legacy_groups ? R"("range" in data/testdata.yaml)" : R"("max_score" in data/secret/test_group.yaml)");
    }
  }
}

void Grader::grade(Gradebook& book, const JudgingOptions& options) {
  std::vector<Entry> entries;
  for (const StudentRow& student : book.students) {
    for (std::size_t i = 0; i < student.marks.size(); ++i) {
      const Mark& mark = student.marks[i];
      if (!mark.source.empty()) entries.push_back({&examiners_[i], {mark.submission, mark.source}});
    }
  }
  std::vector<Result> results = judge_all(engine_, entries, options);
  book.isolation = engine_.sandbox.isolation();
  auto next = results.begin();
  for (StudentRow& student : book.students) {
    for (std::size_t i = 0; i < student.marks.size(); ++i) {
      Mark& mark = student.marks[i];
      mark.points = mark.adjusted.value_or(0);
      if (mark.source.empty()) continue;
      Result& result = mark.result.emplace(std::move(*next++));
      result.student = student.id;
      if (!result.points) result.score = share_passed(result, assignment_.scoring);
      if (result.points && assignment_.scoring == Scoring::all_or_nothing)
        result.score = std::floor(result.score + 1e-9);
      if (result.verdict == Verdict::JE) mark.notes.emplace_back("judge error");
      if (mark.adjusted) continue;
      mark.points = result.verdict == Verdict::JE
                        ? std::nullopt
                        : std::optional(result.score * book.problems[i].points * mark.share_kept);
    }
  }
  doubt_the_answers(book);
}

// A wrong answer file fails every right student, and nothing in their results would show it.
void Grader::doubt_the_answers(Gradebook& book) {
  for (std::size_t i = 0; i < examiners_.size(); ++i) {
    Examiner& examiner = examiners_[i];
    const auto is_wrong = [&](const StudentRow& student) {
      return student.marks[i].result && student.marks[i].result->verdict == Verdict::WA;
    };
    if (std::ranges::none_of(book.students, is_wrong) || examiner.accepted().empty()) continue;
    const Example& own = *examiner.accepted().front();
    const Result result = judge_all(engine_, {{&examiner, load_example(own, examiner.problem)}},
                                    {.explain = false, .stop_at_failure = true})
                              .front();
    if (result.verdict != Verdict::WA) continue;
    book.notices.push_back(fmt::format(
        "{}: its own solution, {}, is wrong on {} too, so that test's answer may be wrong; run `judge verify` on it",
        examiner.problem.id, own.name, result.tests.back().name));
  }
}

Digest Grader::digest() {
  Hasher hasher;
  hasher.add(static_cast<int>(assignment_.scoring));
  for (Examiner& examiner : examiners_) {
    const Problem& problem = examiner.problem;
    hasher.add(examiner.time_limit()).add(problem.languages.allowed_ids()).add(problem.spec.canonical());
    for (std::size_t i = 0; i < problem.tests.size(); ++i)
      hasher.add(problem.tests[i].name).add(examiner.test_digest(i));
    for (const Language& language : problem.languages.all()) {
      const Preparation empty = examiner.prepare({.files = {{"any", ""}}, .language = language.id});
      hasher.add(empty.recipe ? empty.recipe->digest() : "");
    }
    if (!problem.grader.empty()) hasher.add(examiner.program_digest(problem.grader));
    add_scoring_rules(problem.data, hasher);
  }
  return hasher.digest();
}

}  // namespace judge
