#include "web/handing_in.h"

#include "base/text/encoding.h"
#include "base/text/unicode.h"
#include "course/decisions.h"
#include "course/store/teams.h"
#include "intake/direct_upload.h"
#include "web/solution_form.h"

namespace judge {
namespace {

constexpr std::size_t longest_file_name = 200;
constexpr Bytes largest_own_input = mebibytes(1);
constexpr std::int64_t most_waiting = 200;  // Of one person.
constexpr std::chrono::seconds double_click = 3s;

using UploadKind = StoredSubmission::Kind;

UploadKind kind_asked_for(const HttpRequest& request, const ServedProblem& served) {
  const std::string asked = request.field("try");
  if (asked.empty()) return UploadKind::graded;
  if (asked != "samples" && asked != "input")
    throw HttpError(Status::bad_request, R"("try" is neither "samples" nor "input")", "leave it out to submit");
  if (asked == "samples" && !served.has_samples()) throw HttpError(Status::bad_request, "this problem has no samples");
  if (asked == "input" && served.own_input == nullptr)
    throw HttpError(Status::bad_request, "this problem takes no input of your own");
  if (asked == "input" && request.field("input").size() > largest_own_input.size())
    throw HttpError(Status::too_large,
                    {"the input is larger than {}, which is the limit", to_string(largest_own_input)},
                    "try a smaller one");
  return asked == "samples" ? UploadKind::samples : UploadKind::own_input;
}

// A path that leads anywhere but down is cut to its last part.
std::string safe_file_name(const std::string& sent) {
  const fs::path path = fs::path(replace_all(decode_name(sent).text, "\\", "/")).lexically_normal();
  std::string name = path.is_absolute() || contains(sent, ":") || has(path, "..") ? path.filename() : path;
  if (name.empty() || name == "." || name == ".." || name.ends_with('/') || name.size() > longest_file_name ||
      printable_line(name) != name)
    throw HttpError(Status::bad_request,
                    {R"(a file cannot be called "{}")", clipped(printable_line(sent), longest_file_name)},
                    "give it a short, plain name");
  return name;
}

void require_distinct_names(const std::vector<NamedFile>& files) {
  std::multiset<std::string> names;
  for (const NamedFile& file : files) names.insert(file.name + "/");
  const auto clash = std::ranges::adjacent_find(
      names, [](const std::string& one, const std::string& next) { return next.starts_with(one); });
  if (clash != names.end())
    throw HttpError(Status::bad_request, {R"(two files are called "{}")", clash->substr(0, clash->size() - 1)},
                    "hand in one of them");
}

// What could never earn a point is refused, and so costs no submission.
void require_a_program(const std::vector<NamedFile>& files, AssignmentVersion& version, std::size_t problem) {
  const LanguageTable& languages = version.assignment.problems[problem].problem.submissions.languages;
  require_distinct_names(files);
  try {
    const Source source =
        program_in_upload(files, version.assignment, problem,
                          std::bind_front(&PreparedProblem::provided_files, &version.grader.prepared(problem)));
    require_distinct_names(source.files);
    if (std::ranges::all_of(source.files, [](const NamedFile& file) { return trim(file.content).empty(); }))
      throw InputError(nowhere, {"{} is empty", source.files.front().name},
                       "save it in your editor, and send it again");
    if (const Language* language = language_of(source, languages); language != nullptr && !languages.allows(*language))
      throw InputError(nowhere, {"{} is not allowed for this problem", language->name},
                       {"use {}", join(languages.allowed_ids(), ", ")});
    PreparedProblem& prepared = version.grader.prepared(problem);
    if (const MissingFiles missing = prepared.files_missing_from(source);
        missing.is_fatal && !prepared.problem.runs_programs())
      throw InputError(nowhere, missing.message);
  } catch (const InputError& error) {
    throw HttpError(Status::bad_request, error.diagnostic.message, error.diagnostic.cure);
  }
}

bool repeats(const StoredSubmission& sent, const StoredSubmission& last, const ServedProblem& served) {
  if (sent.digest != last.digest) return false;
  return last.stage == Stage::waiting ||
         (last.score && served.is_current(last.version) && sent.arrived.utc - last.arrived.utc <= double_click);
}

void require_quota(Database& database, const StoredSubmission& sent, const OnlineRules& rules, StoredSubmissions used) {
  if (count_waiting(database, sent.person) >= most_waiting)
    throw HttpError(Status::too_many, {"{} of your submissions are still waiting", most_waiting},
                    "wait until they are judged", 10s);
  if (!rules.most_submissions && !rules.most_per_hour) return;
  std::erase_if(used, std::not_fn(&StoredSubmission::uses_up_one));
  if (rules.most_submissions && std::ssize(used) >= *rules.most_submissions)
    throw HttpError(Status::too_many,
                    {"you have used your {} for this problem",
                     counted(static_cast<std::size_t>(*rules.most_submissions), "submission")},
                    "you can still try the samples");
  if (!rules.most_per_hour || std::ssize(used) < *rules.most_per_hour) return;
  const auto most = static_cast<std::size_t>(*rules.most_per_hour);
  const std::chrono::seconds wait = used[most - 1].arrived.utc + 1h - sent.arrived.utc;
  const auto minutes = static_cast<std::size_t>(std::chrono::ceil<std::chrono::minutes>(wait).count());
  if (wait > 0s)
    throw HttpError(Status::too_many, {"this problem takes {} an hour", counted(most, "submission")},
                    {"try again in {}", counted(minutes, "minute")}, wait);
}

}  // namespace

SubmissionId hand_in(const RequestContext& context) {
  const AssignmentView own = context.assignment_view();
  AssignmentVersion& version = *own.version;
  const std::size_t problem = context.problem_in(version);
  const ServedProblem& served = version.problems[problem];
  StoredSubmission sent{.person = own.record().person.id,
                        .assignment = version.list.id,
                        .problem = context.parts.at(1),
                        .kind = kind_asked_for(context.request, served),
                        .arrived = context.now()};
  const bool is_limited = !sent.is_trial() && !context.is_staff();
  if (is_limited && own.calendar.is_closed(sent.arrived))
    throw HttpError(Status::forbidden, {"the assignment is closed: it was due {}", own.calendar.due_text()},
                    "ask your teacher for an extension");
  std::vector<NamedFile> files =
      context.request.files.empty() ? typed_files(context, own, problem) : context.request.files;
  for (NamedFile& file : files) file.name = safe_file_name(file.name);
  require_a_program(files, version, problem);
  const std::string input = sent.kind == UploadKind::own_input ? decode_data(context.request.field("input")) : "";
  sent.digest = key_for(files, input);

  Database& database = context.database();
  database.write([&] {
    const StoredSubmissions last = submissions_of(database, sent.person, sent.assignment, sent.problem, sent.kind, 1);
    const bool is_last_still_newest =
        !last.empty() && (sent.is_trial() || last.front().id >= own.record().problems[problem].newest);
    const bool is_repeat = is_last_still_newest && repeats(sent, last.front(), served);
    if (is_limited && !is_repeat)
      require_quota(database, sent, version.assignment.online, own.attempts(database, problem));
    sent.id = is_repeat ? last.front().id : add_submission(database, sent, files, input);
    if (!is_repeat && !sent.is_trial() && !own.record().teammates.empty())
      set_owners(database, sent.id, store_team(database, own.record()));
  });
  context.site.workers.add(sent);
  return sent.id;
}

}  // namespace judge
