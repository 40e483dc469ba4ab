#include "web/source_view.h"

#include "base/text/unicode.h"
#include "course/store/judgings.h"

namespace judge {

Json sources_view(Database& database, AssignmentVersion& version, SubmissionId id, std::size_t problem,
                  const std::optional<Result>& result, std::vector<LineNote> notes) {
  Source source;
  try {
    source = stored_source(database, version.list, version.grader, id, problem);
  } catch (const InputError&) {
    source = {};  // Its result says why, and its files can still be saved.
  }
  if (auto judged = judged_files_of(database, id)) source.files = std::move(*judged);
  for (const Hint& hint : result ? result->hints : std::vector<Hint>{})
    notes.push_back({hint.place.file, hint.place.line, hint.text, true});
  for (const Deduction& deduction : result ? result->deductions : std::vector<Deduction>{})
    notes.push_back({deduction.place.file, deduction.place.line, deduction.reason, true});
  Json files = Json::array();
  std::size_t room = 200'000;  // For all the files together.
  for (const NamedFile& file : source.files) {
    if (has(source.data, file.name) || room == 0) continue;
    const NamedFile shown{file.name, clipped(file.content, room)};
    room -= std::min(room, shown.content.size());
    files.push_back({{"file", file.name}, {"html", listing_html(shown, notes)}});
  }
  return files;
}

}  // namespace judge
