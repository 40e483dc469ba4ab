#include "intake/single_submission.h"

#include "base/text/unicode.h"

namespace judge {
namespace {

std::optional<Roster> roster_sharing(const Origin& origin, Platform platform, const Assignment& assignment) {
  if (assignment.roster.empty()) return std::nullopt;
  RosterClues clues{.platform = platform, .locale = assignment.locale};
  for (const Submitter& submitter : origin.submitters) clues.ids.insert(folded(submitter.id));
  return Roster::read(Sheet::load(assignment.roster, assignment.encoding), clues);
}

// Its members are matched as they would be in a whole class.
std::optional<Timestamp> latest_extension(const Origin& origin, Platform platform, const Assignment& assignment) {
  if (assignment.extensions.empty()) return std::nullopt;
  const std::optional<Roster> roster = roster_sharing(origin, platform, assignment);
  StudentMatcher matcher(roster ? &*roster : nullptr, platform, {});
  std::vector<Timestamp> deadlines;
  for (const Submitter& submitter : origin.submitters) {
    const Student student = matcher.identify(submitter).students.front();
    const auto own = std::ranges::find(assignment.extensions, student,
                                       [&](const Decision& extension) { return matcher.find(extension.student); });
    deadlines.push_back(own != assignment.extensions.end() ? own->due : origin.own_due.value_or(*assignment.due));
  }
  return std::ranges::max(deadlines, {}, [&](const Timestamp& due) { return end_in(due, assignment.timezone); });
}

}  // namespace

SingleSubmission::SingleSubmission(const fs::path& folder, const Origin& origin, Platform platform,
                                   const Assignment& assignment)
    : handed{.person = {origin.submitters.front().id, origin.submitters.front().name},
             .attempts = {{.own_due = origin.own_due}},
             .extension = latest_extension(origin, platform, assignment)} {
  for (HandedFile& file : list_files(folder, {}, assignment.encoding, 1))
    append(files_, open_handed(std::move(file), assignment));
  Attempt& attempt = handed.attempts.front();
  if (!origin.time.empty()) attempt.time = parse_timestamp(origin.time);
  for (const HandedFile& file : files_) attempt.files.push_back({&file, "the platform says so"});
}

}  // namespace judge
