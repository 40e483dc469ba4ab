#include "gradebook/grading.h"

#include "base/log.h"
#include "gradebook/points.h"
#include "gradebook/reference_check.h"
#include "gradebook/similar_work.h"
#include "gradebook/student_rows.h"
#include "judging/free_points.h"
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

// The samples, or else the smallest test. With only unit tests, the first, which is a visible one if any is.
Strings tests_that_tell(const Submission& submission) {
  const Problem& problem = submission.prepared->problem;
  if (problem.tests.empty())
    return submission.tests().all.empty() ? Strings{} : Strings{submission.tests().all.front().name};
  Strings names;
  for (const Test& test : problem.tests) {
    if (test.is_sample()) names.push_back("data/" + test.name + ".in");
  }
  const auto size = [](const Test& test) { return fs::file_size(test.input); };
  return names.empty() ? Strings{"data/" + std::ranges::min_element(problem.tests, {}, size)->name + ".in"} : names;
}

}  // namespace

Grader::Grader(Engine& engine, const Assignment& assignment, Reuse reuse,
               const std::map<std::string, Duration>& time_limits)
    : engine_(engine), assignment_(assignment), reuse_(std::move(reuse)) {
  for (const AssignedProblem& assigned : assignment.problems) {
    const Problem& problem = assigned.problem;
    require_test_data(problem);
    PreparedProblem& prepared = prepared_.emplace_back(
        engine, problem, reuse_,
        time_limits.contains(problem.id) ? std::optional(time_limits.at(problem.id)) : std::nullopt);
    if (problem.scoring && !best_points(prepared)) {
      throw InputError(problem.folder, "its scores have no bound, so they cannot become points",
                       {"set {}", problem.scoring.is_graded() ? R"("range" in data/testdata.yaml)"
                                                              : R"("max_score" in data/secret/test_group.yaml)"});
    }
  }
}

// With one problem there is nothing to go on with, so a mistake in it stops the command.
const std::string& Grader::fault_of(std::size_t problem) {
  const auto find_fault = [&]() -> std::string {
    try {
      prepared_[problem].time_limit();
      return "";
    } catch (const InputError& error) {
      if (prepared_.size() == 1) throw;
      return error.what();
    } catch (const Fault& fault) {
      return fault.what();
    }
  };
  const std::string* fault = nullptr;
  engine_.pool.run([&] { fault = &faults_.get(std::to_string(problem), find_fault); });
  return *fault;
}

std::optional<Duration> Grader::time_limit(std::size_t problem) {
  return fault_of(problem).empty() ? std::optional(prepared_[problem].time_limit()) : std::nullopt;
}

bool Grader::passes_samples(std::size_t problem, const Source& source) {
  PreparedProblem& prepared = prepared_[problem];
  if (!fault_of(problem).empty()) return false;
  const Submission submission{&prepared, source};
  try {
    const Request request{.reuse = reuse_, .extent = Extent::first_failure, .tests = tests_that_tell(submission)};
    return judge_all(engine_, {submission}, request).front().verdict == Verdict::AC;
  } catch (const Fault&) {
    return false;  // Its unit tests cannot be listed, which judging it will report.
  }
}

ProblemQueries Grader::queries() {
  ProblemQueries queries;
  queries.passes_samples = std::bind_front(&Grader::passes_samples, this);
  queries.provided_files_for = [this](std::size_t problem, const Language& language) -> const ProvidedFiles& {
    return prepared_[problem].provided_files(language);
  };
  return queries;
}

Gradebook Grader::open_book(const Ownership& ownership) {
  for (std::size_t problem = 0; problem < prepared_.size() && !ownership.attempts.empty(); ++problem) fault_of(problem);
  Gradebook book = gradebook_of(assignment_, take_in(ownership, assignment_, queries(), engine_.pool));
  warn_about_free_points(book);
  return book;
}

std::pair<std::vector<Submission>, std::vector<ProblemGrade*>> Grader::work_in(Gradebook& book) {
  std::pair<std::vector<Submission>, std::vector<ProblemGrade*>> work;
  for (std::size_t i = 0; i < prepared_.size(); ++i) {
    const std::string* fault = nullptr;
    for (StudentRow& student : book.students) {
      ProblemGrade& mark = student.marks[i];
      if (!mark.has_work()) continue;
      if (fault == nullptr) fault = &fault_of(i);
      if (!fault->empty()) {
        mark.result = {.student = student.id,
                       .problem = book.problems[i].id,
                       .submission = mark.source.name,
                       .verdict = Verdict::JE,
                       .message = *fault};
        continue;
      }
      work.first.push_back({&prepared_[i], mark.source});
      work.second.push_back(&mark);
    }
  }
  return work;
}

void Grader::explain(Gradebook& book, Request request, const ExplainOptions& options) {
  request.reuse = reuse_;
  const auto [submissions, marks] = work_in(book);
  std::vector<Result> results;
  results.reserve(marks.size());
  for (ProblemGrade* mark : marks) results.push_back(std::move(*mark->result));
  explain_all(engine_, submissions, results, request, options);
  for (std::size_t i = 0; i < marks.size(); ++i) marks[i]->result = std::move(results[i]);
}

Gradebook Grader::grade_student(const HandedIn& handed, const Request& request) {
  Gradebook book = gradebook_of(assignment_, {.students = {select_work(handed, assignment_, queries())}});
  grade(book, request);
  explain(book, request);
  return book;
}

std::vector<Result> Grader::judge(const std::vector<Submission>& submissions, Request request) {
  const bool is_fresh = request.reuse.fresh;
  request.reuse = reuse_;
  request.reuse.fresh |= is_fresh;
  request.extent = assignment_.scoring == Scoring::all_or_nothing ? Extent::for_verdict : Extent::for_points;
  std::vector<Result> results = judge_all(engine_, submissions, request);
  for (Result& result : results) apply_scoring(result, assignment_.scoring);
  return results;
}

void Grader::grade(Gradebook& book, Request request) {
  const auto [submissions, judged] = work_in(book);
  std::vector<Result> results = judge(submissions, std::move(request));
  for (std::size_t i = 0; i < judged.size(); ++i) judged[i]->result = std::move(results[i]);
  book.isolation = engine_.sandbox.isolation();
  for (std::size_t i = 0; i < prepared_.size(); ++i)
    book.problems[i].starter_code = starter_code_of(prepared_[i].problem);
  check_the_tests(book);
  if (prepared_.size() > 1)
    engine_.pool.for_each(book.students.size(), [&](std::size_t i) { ask_about_swap(book.students[i]); });
  give_points(book);
}

void Grader::warn_about_free_points(Gradebook& book) {
  for (std::size_t i = 0; i < prepared_.size(); ++i) {
    try {
      const auto warning = fault_of(i).empty() ? free_points(prepared_[i], assignment_.scoring) : std::nullopt;
      if (warning) book.notices.push_back(prepared_[i].problem.id + ": " + warning->advice());
    } catch (const Fault& fault) {
      log_detail(fault.what());  // The students' results show it.
    }
  }
}

// A file's name chose its problem, but the names of two files may have been mixed up.
void Grader::ask_about_swap(StudentRow& student) {
  const auto may_be_misnamed = [](const ProblemGrade& mark) {
    return !mark.chosen_file.empty() && !mark.adjusted && mark.result && mark.result->verdict != Verdict::AC &&
           mark.result->verdict != Verdict::JE;
  };
  if (std::ranges::count_if(student.marks, may_be_misnamed) < 2) return;
  std::vector<std::size_t> failing;
  for (std::size_t i = 0; i < student.marks.size(); ++i) {
    if (may_be_misnamed(student.marks[i]) && !passes_samples(i, student.marks[i].source)) failing.push_back(i);
  }
  for (const std::size_t named : failing) {
    const ProblemGrade& mark = student.marks[named];
    for (const std::size_t other : failing) {
      if (other == named || !passes_samples(other, mark.source)) continue;
      const std::string& id = prepared_[other].problem.id;
      student.attention.push_back(
          {mark.chosen_file, student.id,
           fmt::format("it fails the samples of {}, which it is named for, but passes those of {}",
                       prepared_[named].problem.id, id),
           suggest_assign({mark.chosen_file}, student.id, id, "or the problem that it is named for"), true});
    }
  }
}

void Grader::check_the_tests(Gradebook& book) {
  for (std::size_t i = 0; i < prepared_.size(); ++i) {
    PreparedProblem& prepared = prepared_[i];
    const auto someone_gets = [&](const std::vector<Verdict>& verdicts) {
      return std::ranges::any_of(book.students, [&](const StudentRow& student) {
        return student.marks[i].result && has(verdicts, student.marks[i].result->verdict);
      });
    };
    using enum Verdict;
    if (!someone_gets({WA, RTE, TLE, MLE, OLE}) || prepared.accepted().empty()) continue;
    const InputRules& inputs = prepared.problem.inputs;
    if (someone_gets({WA}) && !inputs.grammar && inputs.validators.empty() && !prepared.problem.tests.empty() &&
        prepared.problem.checking.is_batch())
      log_warning(prepared.problem.id +
                  ": to show students the smallest failing input, run `judge infer --write` on it once, and look the "
                  "grammar over");
    book.problems[i].solution_failures = solution_failures(i);
    for (const SolutionFailures& failures : book.problems[i].solution_failures)
      book.notices.push_back(notice_of(failures, prepared.problem.id));
  }
}

const std::vector<SolutionFailures>& Grader::solution_failures(std::size_t problem) {
  const std::vector<SolutionFailures>* failures = nullptr;
  engine_.pool.run([&] {
    failures =
        &solution_failures_.get(std::to_string(problem), [&] { return check_reference_solution(prepared_[problem]); });
  });
  return *failures;
}

Digest Grader::digest() {
  Hasher hasher;
  for (std::size_t index = 0; index < prepared_.size(); ++index) hasher.add(digest(index));
  return hasher.digest();
}

Digest Grader::digest(std::size_t index) {
  PreparedProblem& prepared = prepared_[index];
  const Problem& problem = prepared.problem;
  Hasher hasher;
  hasher.add(assignment_.scoring)
      .add(time_limit(index).value_or(Duration{}))
      .add(problem.submissions.languages.allowed_ids())
      .add(problem.scoring.model)
      .add(problem.scoring.lower_is_better)
      .add(problem.checks)
      .add(problem.limits.code)
      .add(prepared.rules());
  for (std::size_t i = 0; i < problem.tests.size(); ++i)
    hasher.add(problem.tests[i].name).add(prepared.tests.digest(i));
  for (const Language& language : problem.submissions.languages.all())
    hasher.add(prepared.prepare({.files = {{"any", ""}}, .language = language.id}).digest());
  if (!problem.scoring.grader.empty()) hasher.add(prepared.prepared_tool(problem.scoring.grader).digest());
  for (const Suite& suite : problem.unit_tests) hasher.add(suite.visible).add(suite.files);
  add_scoring_rules(problem.data, hasher);
  for (const PointGroup& group : problem.scoring.groups) hasher.add(group.written.canonical());
  return hasher.digest();
}

Digest Grader::digest_without_languages(std::size_t index) {
  PreparedProblem& prepared = prepared_[index];
  const Problem& problem = prepared.problem;
  Hasher hasher;
  hasher.add(key_for(assignment_.scoring, time_limit(index).value_or(Duration{}), problem.scoring.model,
                     problem.scoring.lower_is_better, problem.checks, problem.limits.code, prepared.rules()));
  for (std::size_t i = 0; i < problem.tests.size(); ++i)
    hasher.add(problem.tests[i].name).add(prepared.tests.digest(i));
  if (!problem.scoring.grader.empty()) hasher.add(prepared.prepared_tool(problem.scoring.grader).digest());
  add_scoring_rules(problem.data, hasher);
  for (const PointGroup& group : problem.scoring.groups) hasher.add(group.written.canonical());
  if (problem.autograder)
    hasher.add(problem.autograder)
        .add(prepared.accepted().empty() ? "" : prepared.prepared_solution(*prepared.accepted().front()).digest());
  return hasher.digest();
}

}  // namespace judge
