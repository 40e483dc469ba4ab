#include "course/stored_class.h"
#include "course/packages.h"

namespace judge {
namespace {

constexpr std::size_t judged_at_once = 500;

Database frozen_view(const ServerFolder& folder) {
  Database database = folder.connect();
  database.run_script("BEGIN");
  return database;
}

// Throws InputError if the files would not be graded as the server grades them. Returns the course that it was served
// in.
std::string checked_course(Database& database, const ServerFolder& folder, const std::string& given,
                           const Assignment& assignment) {
  for (const AssignedProblem& assigned : assignment.problems) {
    const std::optional<Package> served =
        last_served_package(database, folder, assignment.id, full_path(assigned.path).filename());
    if (const std::string loss = served ? loss_between(*served, {"", assigned.path}) : ""; !loss.empty())
      throw InputError(assigned.path, {"it has lost {} since it was served", loss},
                       "restore that, or accept the new version on the server");
  }
  if (!given.empty()) return given;
  const ServedUnder served = served_under(database, assignment.id);
  if (served.took_term_rules)
    throw InputError(
        nowhere,
        {R"({} was served with the slip days or accommodations of the course "{}")", assignment.id, served.course},
        "give the course's file");
  if ((served.took_roster && assignment.roster.empty()) || (served.took_timezone && assignment.timezone.empty()))
    throw InputError(
        nowhere, {R"({} was served with the roster or the time zone of the course "{}")", assignment.id, served.course},
        "give the course's file, or add those keys to the assignment");
  return served.course;
}

}  // namespace

StoredClass::StoredClass(const fs::path& folder, const std::string& course, const Assignment& assignment)
    : folder_(folder),
      database_(frozen_view(folder_)),
      list_(assignment, checked_course(database_, folder_, course, assignment), database_),
      members_(list_.members(database_)) {
  Strings stored;
  for (const auto& [id, problem] : problems_with_work(database_)) {
    if (!has(stored, id)) stored.push_back(id);
  }
  if (course.empty() && !stored.empty() && !has(stored, list_.id))
    throw InputError(folder, {R"(nobody has handed in work for "{}", only for {})", list_.id, join(stored, ", ")},
                     R"(give the assignment the "id" that it was served under)");
}

StoredSubmissions StoredClass::attempts_of(const ListedStudent& member, std::size_t problem) {
  return StudentRecord{.person = member.person, .teammates = list_.teammates(database_, member.person)}.attempts(
      database_, list_.assignment, problem);
}

Gradebook StoredClass::open_book(Grader& grader) {
  std::vector<StudentRecord> records;
  records.reserve(members_.size());
  for (const ListedStudent& member : members_) {
    Scores unknown;  // So that the book does not depend on how far a server has got.
    for (std::size_t problem = 0; problem < list_.assignment.problems.size(); ++problem) {
      for (const StoredSubmission& attempt : attempts_of(member, problem)) unknown[attempt.id];
    }
    records.push_back(record_of(database_, list_, member, unknown));
  }
  Gradebook book = book_of(database_, list_, records, &grader);
  append(book.notices, notices_of_lost_work(database_, list_));
  grader.warn_about_free_points(book);
  return book;
}

Digest StoredClass::digest() {
  return key_for(list_.assignment.online.counts,
                 database_.number("SELECT max(id) FROM submissions WHERE assignment = ? AND kind = 0", list_.id));
}

void StoredClass::choose_best(Gradebook& book, Grader& grader, const Progress& progress) {
  if (list_.assignment.online.counts != Counts::best) return;
  std::vector<std::pair<SubmissionId, std::size_t>> attempts;
  Scores scores;
  for (const StudentRow& row : book.students) {
    for (std::size_t problem = 0; problem < book.problems.size(); ++problem) {
      for (const StoredSubmission& attempt : attempts_of(members_[row.position], problem)) {
        scores[attempt.id];
        if (grader.fault_of(problem).empty()) attempts.emplace_back(attempt.id, problem);
      }
    }
  }
  for (std::size_t next = 0; next < attempts.size();) {
    progress(next, attempts.size());
    std::vector<Submission> batch;
    std::vector<SubmissionId> ids;
    for (; next < attempts.size() && batch.size() < judged_at_once; ++next) {
      const auto [id, problem] = attempts[next];
      try {
        batch.push_back({&grader.prepared(problem), stored_source(database_, list_, grader, id, problem)});
        ids.push_back(id);
      } catch (const InputError&) {
        continue;  // It has no score, and is a JE if it could be the best.
      }
    }
    const std::vector<Result> results = grader.judge(batch);
    for (std::size_t i = 0; i < ids.size(); ++i) {
      if (results[i].verdict != Verdict::JE) scores[ids[i]] = results[i].score;
    }
  }
  for (StudentRow& row : book.students) {
    const StudentRecord record = record_of(database_, list_, members_[row.position], scores);
    StudentRow chosen = std::move(book_of(database_, list_, {&record, 1}, &grader).students.front());
    row.marks = std::move(chosen.marks);
    row.attention = std::move(chosen.attention);
  }
}

}  // namespace judge
