#pragma once

// Each time that a submission is judged adds a judging. The latest that is not a JE counts, and its verdict and score
// are copied into the submission's row.

#include "course/store/submissions.h"

namespace judge {

struct Judging {
  Result result;
  Digest version;
  std::vector<NamedFile> files;  // As they were picked from the upload, and decoded.
  std::string machine;           // A worker's name. Empty for the server.
};

// A whole Result as text, and back.
std::string stored_json(const Result& result);
Result result_in(const std::string& stored);

// These two store nothing, and return false, if the submission has left the stage that it was in.
bool add_judging(Database& database, const StoredSubmission& submission, const Judging& judging, Stage next);
// The same result, with what explains it.
bool add_explanation(Database& database, const StoredSubmission& submission, const Result& explained);

// Of the judging that counts, or else of the last JE.
std::optional<Result> result_of(Database& database, SubmissionId id);
std::string machine_of(Database& database, SubmissionId id);
// Nothing if it has no judging, or one from before these were stored.
std::optional<std::vector<NamedFile>> judged_files_of(Database& database, SubmissionId id);
// Empty unless its last judging is a JE.
std::string last_error_of(Database& database, SubmissionId id);

// Server data 1 gave a problem one version for all languages. Those that equal `released`, which is called only if
// there are any, become the version for their own language.
void adopt_released_versions(Database& database, std::string_view assignment, std::string_view problem,
                             const std::function<Digest()>& released, const std::map<std::string, Digest>& by_language);

}  // namespace judge
