#include "course/store/judgings.h"

#include "base/store/store.h"
#include "judging/result_json.h"

namespace judge {
namespace {

const std::string counting_judging = " FROM judgings WHERE submission = ? ORDER BY is_error, id DESC LIMIT 1";

bool move_on(Database& database, const StoredSubmission& submission, Stage next) {
  return database.number("UPDATE submissions SET stage = ? WHERE id = ? AND stage = ? RETURNING id", next,
                         submission.id, submission.stage) != 0;
}

}  // namespace

std::string stored_json(const Result& result) {
  Json json = result;
  json["alternative"] = result.alternative;
  return dump(json);
}

Result result_in(const std::string& stored) {
  const Json json = Json::parse(stored);
  auto result = json.get<Result>();
  result.alternative = json.value("alternative", std::optional<std::size_t>());
  return result;
}

bool add_judging(Database& database, const StoredSubmission& submission, const Judging& judging, Stage next) {
  if (!move_on(database, submission, next)) return false;
  const Result& result = judging.result;
  const bool is_error = result.verdict == Verdict::JE;
  if (!is_error || !submission.score)
    database.run("UPDATE submissions SET verdict = ?, score = ?, version = ? WHERE id = ?", code_of(result.verdict),
                 is_error ? std::nullopt : std::optional(result.score), judging.version, submission.id);
  // A JE is tried again for as long as it lasts, and only its latest cause is of use.
  if (is_error) database.run("DELETE FROM judgings WHERE submission = ? AND is_error", submission.id);
  const std::string packed = pack_files(judging.files);
  const bool is_the_upload = judging.files.empty() || packed == pack_files(files_of(database, submission.id));
  database.run("INSERT INTO judgings VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", submission.id, Moment::now().utc.count(),
               is_error, judging.version, Blob{is_the_upload ? std::string_view() : packed}, stored_json(result),
               judging.machine);
  return true;
}

bool add_explanation(Database& database, const StoredSubmission& submission, const Result& explained) {
  if (!move_on(database, submission, Stage::done)) return false;
  database.run("UPDATE judgings SET json = ? WHERE id = (SELECT id" + counting_judging + ")", stored_json(explained),
               submission.id);
  database.run("UPDATE submissions SET verdict = verdict WHERE id = ?", submission.id);  // Its triggers move revisions.
  return true;
}

std::optional<Result> result_of(Database& database, SubmissionId id) {
  Query rows = database.query("SELECT json" + counting_judging, id);
  if (!rows.next()) return std::nullopt;
  return result_in(rows.text(0));
}

std::optional<std::vector<NamedFile>> judged_files_of(Database& database, SubmissionId id) {
  Query rows = database.query("SELECT files IS NULL OR is_error, files" + counting_judging, id);
  if (!rows.next() || rows.integer(0) != 0) return std::nullopt;
  return rows.text(1).empty() ? files_of(database, id) : unpack_files(rows.text(1));
}

std::string machine_of(Database& database, SubmissionId id) {
  Query rows = database.query("SELECT machine" + counting_judging, id);
  return rows.next() ? rows.text(0) : "";
}

std::string last_error_of(Database& database, SubmissionId id) {
  Query rows = database.query(
      "SELECT is_error, json_extract(json, '$.message') FROM judgings WHERE submission = ? ORDER BY id DESC LIMIT 1",
      id);
  return rows.next() && rows.integer(0) != 0 ? rows.text(1) : "";
}

void adopt_released_versions(Database& database, std::string_view assignment, std::string_view problem,
                             const std::function<Digest()>& released,
                             const std::map<std::string, Digest>& by_language) {
  const std::string own = " WHERE assignment = ? AND problem = ? AND ";
  const auto has_any = [&](const std::string& condition, const auto&... values) {
    return database.number("SELECT id FROM submissions" + own + condition + " LIMIT 1", assignment, problem,
                           values...) != 0;
  };
  if (!has_any("version != '' AND version NOT LIKE '%:%'")) return;
  const Digest old = released();
  if (!has_any("version = ?", old)) return;
  database.write([&] {
    for (const auto& [language, version] : by_language)
      database.run("UPDATE submissions SET version = ?" + own +
                       "version = ? AND ? = (SELECT coalesce(json_extract(json, "
                       "'$.language'), '') FROM judgings WHERE submission = submissions.id)",
                   version, assignment, problem, old, language);
  });
}

}  // namespace judge
