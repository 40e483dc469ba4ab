#include "classroom/attempts.h"

#include "classroom/sorting.h"

namespace judge {
namespace {

// In a flat folder, "alice_sos.cpp" is alice's.
void drop_problem_from_id(Submitter& submitter, const Assignment& assignment) {
  for (const AssignedProblem& assigned : assignment.problems) {
    const std::string id = lower(assigned.problem.id);
    for (const std::string separator : {"_", "-", " ", "."}) {
      const std::size_t rest = submitter.id.size() - std::min(id.size() + 1, submitter.id.size());
      if (rest > 0 && lower(submitter.id).ends_with(separator + id)) return submitter.id.resize(rest);
      if (rest > 0 && lower(submitter.id).starts_with(id + separator)) submitter.id.erase(0, id.size() + 1);
    }
  }
}

// `assign` names a file by its path in the download, by the end of that, or by a folder or archive that holds it.
bool is_meant(const Decision& decision, const HandedFile& file, const Origin& origin) {
  const std::string wanted = "/" + decision.file + (decision.file.ends_with('/') ? "" : "/");
  return contains("/" + file.listed + "/", wanted) || decision.file == origin.name;
}

}  // namespace

Intake::Intake(const Assignment& assignment, const fs::path& download)
    : directory(assignment.roster), assignment_(assignment) {
  const TempDir scratch;
  std::vector<HandedFile> listed = list_download(download, scratch.path());
  if (listed.empty())
    throw InputError("{}: there are no files in it; give the folder or archive of submissions", download.string());
  Recognition found = recognise(listed, !fs::is_directory(download), [&](const std::string& folder) {
    const auto is_own_work = [&](const HandedFile& file) {
      const fs::path inner = file.name.substr(std::min(folder.size() + 1, file.name.size()));
      return file.litter ||
             (inner.has_filename() && std::ranges::any_of(assignment.problems, [&](const AssignedProblem& assigned) {
                return same_ignoring_case(inner.begin()->stem().native(), assigned.problem.id);
              }));
    };
    return directory.is_on_roster(folder) || std::ranges::all_of(listed, is_own_work);
  });
  platform = found.platform;
  for (std::size_t i = 0; i < listed.size(); ++i) {
    std::optional<Origin>& origin = found.origins[i];
    if (!origin) continue;
    for (Submitter& submitter : origin->submitters) {
      if (platform == Platform::plain && !contains(listed[i].name, "/") && !directory.is_on_roster(submitter.id))
        drop_problem_from_id(submitter, assignment);
      directory.expect(submitter);
    }
  }
  for (std::size_t i = 0; i < listed.size(); ++i) take(listed[i], found.origins[i]);

  for (const Decision& decision : assignment.placements) {
    const std::set<std::string>& owners = assigned_files_[&decision];
    if (owners.empty())
      throw InputError(R"({}: the download has no source file "{}"; copy its name from the "needs attention" list)",
                       decision.place, decision.file);
    if (owners.size() > 1)
      throw InputError(R"({}: several students have a file "{}"; give its whole path, from the "needs attention" list)",
                       decision.place, decision.file);
  }
  for (auto& [student, list] : attempts) {
    std::ranges::stable_sort(list, {}, [&](const Attempt& attempt) {
      return attempt.time ? clock_in(*attempt.time, assignment.timezone) : std::chrono::seconds::max();
    });
    passed_over.erase(student);
  }
}

void Intake::flag(const std::string& file, const std::string& student, const std::string& reason) {
  if (student.empty() || flagged_.emplace(student, reason).second) attention.push_back({file, student, reason});
}

void Intake::take(const HandedFile& listed, const std::optional<Origin>& known) {
  const Origin origin = known.value_or(Origin{.name = fs::path(listed.name).filename()});
  HandedFile named = listed;
  std::tie(named.name, named.restored, named.serial) = std::tuple(origin.name, origin.restored, origin.serial);
  std::vector<const HandedFile*> opened;
  if (origin.is_record) {
    fates.push_back({listed.listed, "", "record"});
  } else {
    for (HandedFile& file : open_handed(named, assignment_.problems.front().problem.languages))
      opened.push_back(&files.emplace_back(std::move(file)));
  }
  const Directory::Match match = owners_of(origin, opened);
  const std::size_t before = opened.size();
  const bool shared = match.may_be_group || match.students.size() > 1;
  std::erase_if(opened, [&](const HandedFile* file) { return settle(*file, origin, match.students) && !shared; });

  const bool moved = opened.size() < before &&
                     std::ranges::none_of(opened, [](const HandedFile* file) { return file->code.has_value(); });

  for (const HandedFile* file : match.students.empty() || moved ? opened : std::vector<const HandedFile*>{}) {
    fates.push_back({file->listed, "", file->litter ? "litter" : (moved ? "unused" : "attention")});
    if (!file->litter && !moved)
      flag(file->listed, "", !file->trouble.empty() ? file->trouble : "its name does not tell whose it is");
  }
  for (const std::size_t student : match.students) {
    const Directory::Person& person = directory.people()[student];
    if (person.entry == nullptr) passed_over.insert(student);
    if (moved) continue;
    append(attempt_of(student, origin, listed.listed).files, opened);
    if (!origin.is_record) flag_doubts(listed.listed, person, match, origin);
  }
}

void Intake::flag_doubts(const std::string& listed, const Directory::Person& person, const Directory::Match& match,
                         const Origin& origin) {
  const auto is_theirs = [&](const auto& entry) { return entry.second.contains(origin.submitters.front().id); };
  Strings candidates;
  for (const std::size_t candidate : match.candidates) candidates.push_back(directory.people()[candidate].id);
  in_doubt.insert(match.candidates.begin(), match.candidates.end());
  if (!candidates.empty()) {
    flag(listed, person.id,
         fmt::format("it could be the work of {}; it is graded apart until you assign it", join(candidates, " or ")));
  } else if (match.may_be_group && std::ranges::none_of(assigned_files_, is_theirs)) {
    flag(listed, person.id,
         "it is filed under another name, so it may be a group's; the download lists no other members, so assign it to "
         "each");
  } else if (person.entry == nullptr && assignment_.roster) {
    flag(listed, person.id,
         "this student is not on the roster, so is graded but not in upload.csv; if it is a group, assign each of its "
         "files to each member");
  }
}

Directory::Match Intake::owners_of(const Origin& origin, const std::vector<const HandedFile*>& opened) {
  Directory::Match all;
  for (const Submitter& submitter : origin.submitters) {
    // A loose README or PDF beside the students' files is not a student, unless the roster says so.
    const bool stray = platform == Platform::plain && opened.size() == 1 &&
                       opened.front()->listed.ends_with(origin.name) && opened.front()->trouble.empty() &&
                       !opened.front()->code && origin.name.starts_with(submitter.id + ".") &&
                       !contains("/" + opened.front()->listed, "/" + submitter.id + "/");
    if (stray && !directory.is_on_roster(submitter.id)) continue;
    const Directory::Match match = directory.identify(submitter, platform);
    append(all.students, match.students);
    append(all.candidates, match.candidates);
    all.may_be_group |= match.may_be_group;
  }
  return all;
}

// Gives the file to the students that `assign` names for it. Returns whether there are any.
bool Intake::settle(const HandedFile& file, const Origin& origin, const std::vector<std::size_t>& owners) {
  bool given = false;
  for (const Decision& decision : assignment_.placements) {
    const bool whole_name = ("/" + file.listed).ends_with("/" + decision.file) || decision.file == origin.name;
    if (!is_meant(decision, file, origin) || (!file.code && !whole_name)) continue;
    const std::size_t student = assignment_.roster || directory.find(decision.student)
                                    ? student_for(decision)
                                    : directory.add({decision.student});
    // A bare name, such as main.cpp, means the student's own file of that name if they are not the only one to have it.
    const bool elsewhere = !owners.empty() && !has(owners, student) &&
                           directory.people()[owners.front()].entry != nullptr &&
                           !file.listed.starts_with(decision.file) && !contains(decision.file, "/");
    if (elsewhere) continue;
    if (!file.code)
      throw InputError(
          R"({}: "{}" is not source code in a known language, so it cannot be judged; give it its extension in the download, or points with "adjust")",
          decision.place, decision.file);
    assigned_files_[&decision].insert(origin.submitters.empty() ? file.listed : origin.submitters.front().id);
    Attempt& attempt = attempt_of(student, origin, file.listed);
    if (decision.problem && (whole_name || assignment_.problems.size() > 1)) attempt.settled[&file] = *decision.problem;
    attempt.files.push_back(&file);
    given = true;
  }
  return given;
}

Attempt& Intake::attempt_of(std::size_t student, const Origin& origin, const std::string& listed) {
  const Directory::Person& person = directory.people()[student];
  const std::string& written = origin.time.empty() && person.entry != nullptr && platform == Platform::moodle
                                   ? person.entry->submitted
                                   : origin.time;
  std::optional<Timestamp> time;
  try {
    if (!written.empty() && written != "-") time = parse_timestamp(written);
  } catch (const InputError&) {
    if (assignment_.due || platform != Platform::moodle)
      flag(listed, person.id,
           fmt::format(R"(its time, "{}", cannot be read, so it is not counted as late or as a later attempt)",
                       written));
  }
  std::vector<Attempt>& list = attempts[student];
  const auto known = std::ranges::find(list, time, &Attempt::time);
  Attempt& attempt = known != list.end() ? *known : list.emplace_back(Attempt{time});
  attempt.marked_late |= origin.marked_late || (person.entry != nullptr && person.entry->marked_late);
  return attempt;
}

std::size_t Intake::student_for(const Decision& decision) const {
  if (const std::optional<std::size_t> student = directory.find(decision.student)) return *student;
  Strings ids;
  for (const Directory::Person& person : directory.people()) ids.push_back(person.id);
  const std::optional<std::string> meant = nearest(decision.student, ids);
  throw InputError(
      R"({}: there is no student "{}"; {})", decision.place, decision.student,
      meant ? fmt::format(R"(did you mean "{}"?)", *meant) : "use an id from the first column of grades.csv");
}

}  // namespace judge
