#include "intake/ownership.h"

#include "assignment/lateness.h"
#include "base/text/unicode.h"
#include "intake/starter_code.h"

namespace judge {
namespace {

std::vector<const Submitter*> submitters_in(const Download& download) {
  std::vector<const Submitter*> submitters;
  for (const Download::File& file : download.files) {
    if (!file.origin) continue;
    for (const Submitter& submitter : file.origin->submitters) submitters.push_back(&submitter);
  }
  return submitters;
}

Strings times_in(const Download& download) {
  std::set<std::string> times;
  for (const Download::File& file : download.files) {
    if (file.origin && !file.origin->time.empty()) times.insert(file.origin->time);
  }
  return {times.begin(), times.end()};
}

bool could_be_work(const HandedFile& file) {
  return !file.litter && !file.ignored && (file.code || !file.trouble.empty());
}

}  // namespace

class Ownership::Dealer {
 public:
  Dealer(Ownership& made, const Assignment& assignment)
      : made_(made),
        assignment_(assignment),
        matcher_(made.matcher),
        dates_(times_in(made.download), assignment.locale) {}

  void run() {
    for (const Download::File& file : made_.download.files) open(file);
    for (const Decision& decision : assignment_.placements) apply(decision);
    for (const Dealt& file : dealt_) deal(file);
    for (const auto& [key, sender] : senders_) report_doubt(sender);
    for (auto& [student, own] : made_.attempts) {
      std::ranges::stable_sort(own, {}, [&](const Attempt& attempt) {
        return attempt.time ? clock_in(*attempt.time, assignment_.timezone) : std::chrono::seconds::max();
      });
    }
    for (const Decision& extension : assignment_.extensions) made_.extensions[student_for(extension)] = extension.due;
    for (const Decision& adjustment : assignment_.adjustments)
      made_.adjustments[student_for(adjustment)].push_back(&adjustment);
  }

 private:
  using Doubt = StudentMatcher::Match::Doubt;

  // One of the download's submitters.
  struct Sender {
    StudentMatcher::Match match;
    Strings open_uploads;  // Those that hold work which the teacher has not assigned.
    bool has_assigned_file = false;
  };
  struct Dealt {
    const HandedFile* file;
    const Download::File* from;
    std::vector<Sender*> senders;
    std::vector<std::pair<Student, std::optional<std::size_t>>> assigned;  // To whom, and for which problem.
  };

  void open(const Download::File& listed) {
    const Origin origin = listed.origin.value_or(Origin{.name = fs::path(listed.handed.name).filename()});
    if (origin.is_record) return note_record(listed, origin);
    HandedFile named = listed.handed;
    named.name = origin.name;
    if (!named.guessed.empty() && !std::exchange(told_of_guess_, true)) {
      made_.notices.push_back(
          fmt::format(R"(the name of {} is not Unicode, and was read as {}; if it looks wrong, set "encoding")",
                      named.listed, named.guessed));
    }
    const std::vector<Sender*> senders = senders_of(origin);
    for (HandedFile& file : open_handed(std::move(named), assignment_)) {
      dealt_.push_back({&made_.files_.emplace_back(std::move(file)), &listed, senders});
      const std::string path = normalised(dealt_.back().file->listed);
      for (const std::string_view part : split(path, '/')) by_path_part_[std::string(part)].insert(dealt_.size() - 1);
      by_path_part_[normalised(fs::path(origin.name).filename().native())].insert(dealt_.size() - 1);
    }
  }

  // A receipt shows that there was an attempt, even one with no files.
  void note_record(const Download::File& listed, const Origin& origin) {
    made_.fates.push_back({listed.handed.listed, "", "record"});
    for (const Sender* sender : senders_of(origin)) {
      if (sender->match.doubt == Doubt::none) attempt_of(sender->match.students.front(), origin);
    }
  }

  std::vector<Sender*> senders_of(const Origin& origin) {
    std::vector<Sender*> senders;
    for (const Submitter& submitter : origin.submitters) {
      const auto [known, is_new] = senders_.try_emplace({submitter.id, submitter.name, join(submitter.logins, " ")});
      if (is_new) known->second.match = matcher_.identify(submitter);
      senders.push_back(&known->second);
    }
    return senders;
  }

  [[nodiscard]] static bool is_owned_by(const Dealt& file, Student student) {
    return std::ranges::any_of(file.senders,
                               [&](const Sender* sender) { return has(sender->match.students, student); });
  }

  [[nodiscard]] bool has_certain_owner(const Dealt& file) const {
    return !file.senders.empty() && matcher_.people()[file.senders.front()->match.students.front()].entry != nullptr;
  }

  // `assign` names a file by its path in the download, by the end of that, or by a folder or archive that holds it.
  std::vector<Dealt*> files_meant(const std::string& wanted, Student student) {
    std::vector<Dealt*> meant;
    std::vector<Dealt*> from_top;
    for (const std::size_t index : by_path_part_[std::string(split(wanted, '/').back())]) {
      Dealt& file = dealt_[index];
      const std::string path = "/" + normalised(file.file->listed) + "/";
      if (path.starts_with("/" + wanted + "/")) from_top.push_back(&file);
      const bool is_named =
          contains(path, "/" + wanted + "/") || (file.from->origin && normalised(file.from->origin->name) == wanted);
      // A bare name, such as main.cpp, is never that of a file which is another student's for certain.
      if (is_named && (contains(wanted, "/") || !has_certain_owner(file) || is_owned_by(file, student)))
        meant.push_back(&file);
    }
    if (!from_top.empty()) return from_top;
    if (std::ranges::any_of(meant, [&](const Dealt* file) { return is_owned_by(*file, student); }))
      std::erase_if(meant, [&](const Dealt* file) { return !is_owned_by(*file, student); });
    return meant;
  }

  void apply(const Decision& decision) {
    const bool is_new = !made_.download.roster && !matcher_.find(decision.student);
    const Student student = is_new ? matcher_.add({decision.student}) : student_for(decision);
    const std::string wanted =
        normalised(decision.file.ends_with('/') ? decision.file.substr(0, decision.file.size() - 1) : decision.file);
    const std::vector<Dealt*> meant = files_meant(wanted, student);
    if (meant.empty()) {
      throw InputError(decision.place, {R"(the download has no source file "{}")", decision.file},
                       R"(copy its name from the "needs attention" list)");
    }
    if (std::ranges::any_of(meant, [&](const Dealt* file) { return file->senders != meant.front()->senders; }))
      throw InputError(decision.place, {R"(several students have a file "{}")", decision.file},
                       R"(give its whole path, from the "needs attention" list)");
    const bool is_one_file =
        meant.size() == 1 && fs::path(meant.front()->file->listed).extension() == fs::path(wanted).extension();
    if (is_one_file && !could_be_work(*meant.front()->file)) {
      throw InputError(
          decision.place,
          {R"("{}" is not source code in a known language, or is ignored, so it cannot be judged)", decision.file},
          R"(give it its extension in the download, or points with "adjust")");
    }
    for (Dealt* file : meant) {
      file->assigned.emplace_back(student,
                                  is_one_file || assignment_.problems.size() > 1 ? decision.problem : std::nullopt);
      for (Sender* sender : file->senders) sender->has_assigned_file = true;
    }
  }

  void deal(const Dealt& dealt) {
    const HandedFile& file = *dealt.file;
    const Origin origin = dealt.from->origin.value_or(Origin{});
    for (const auto& [student, problem] : dealt.assigned) {
      const bool is_their_upload =
          dealt.senders.size() == 1 && dealt.senders.front()->match.students == std::vector{student};
      attempt_of(student, origin)
          .files.push_back({&file, R"("assign")", true, problem, is_their_upload ? dealt.from->upload : ""});
    }
    bool is_dealt = !dealt.assigned.empty();
    for (Sender* sender : dealt.senders) {
      const StudentMatcher::Match& match = sender->match;
      const bool is_shared =
          match.doubt == Doubt::may_be_group || match.students.size() > 1 || dealt.senders.size() > 1;
      const bool is_stranger = matcher_.people()[match.students.front()].entry == nullptr &&
                               (made_.download.roster || sender->has_assigned_file);
      if (!dealt.assigned.empty() && !is_shared) continue;
      // Someone whose work was all assigned or ignored is not left behind as a student with a README.
      if (is_stranger && !could_be_work(file) && (file.ignored || sender->has_assigned_file)) continue;
      for (const Student student : match.students)
        attempt_of(student, origin)
            .files.push_back({.handed = &file, .evidence = match.evidence, .upload = dealt.from->upload});
      is_dealt = true;
      if (could_be_work(file) && dealt.assigned.empty() && !has(sender->open_uploads, dealt.from->upload))
        sender->open_uploads.push_back(dealt.from->upload);
    }
    if (!is_dealt) report_stray(file, dealt.senders.empty());
  }

  void report_stray(const HandedFile& file, bool is_nobodys) {
    const bool matters = is_nobodys && !file.litter && !file.ignored;
    const char* const harmless = file.litter ? "litter" : (file.ignored ? "ignored" : "unused");
    made_.fates.push_back({file.listed, "", matters ? "attention" : harmless});
    if (!matters) return;
    made_.strays.push_back({file.listed, "", file.trouble.empty() ? "its name does not tell whose it is" : file.trouble,
                            suggest_ignore({file.listed}, file.code ? R"(or "assign" it to its student)" : "")});
    if (could_be_work(file)) made_.unplaced.push_back({.uploads = {file.listed}, .is_whole_submission = false});
  }

  void report_doubt(const Sender& sender) {
    const StudentMatcher::Match& match = sender.match;
    if (match.doubt == Doubt::none || sender.open_uploads.empty()) return;
    if (match.doubt != Doubt::not_enrolled)
      made_.unplaced.push_back({sender.open_uploads, match.proposed, match.doubt == Doubt::may_be_group});
    if (match.doubt == Doubt::anonymous) return tell_of_anonymity();
    const std::string& id = matcher_.people()[match.students.front()].id;
    Strings proposed;
    for (const Student student : match.proposed) {
      const StudentMatcher::Person& person = matcher_.people()[student];
      proposed.push_back(person.name.empty() ? person.id : fmt::format("{} ({})", person.id, person.name));
    }
    Attention item{sender.open_uploads.front(), id};
    if (match.doubt == Doubt::may_be_group) {
      item.reason =
          "it is filed under a name that is not this student's, so it may be a group's, and the download lists no "
          "other members";
      item.suggestion = suggest_assign(sender.open_uploads, id, "", "and the same for each other member");
    } else if (!proposed.empty()) {
      item.reason = fmt::format("it could be the work of {}, and is graded apart until you say whose it is",
                                join(proposed, " or "));
      item.suggestion =
          suggest_assign(sender.open_uploads, matcher_.people()[match.proposed.front()].id, "", "if it is theirs");
    } else {
      item.reason = "this student is not on the roster, so is graded but not uploaded";
      item.suggestion = suggest_assign(sender.open_uploads, id, "",
                                       "to leave it so; or name its student, or each member of its group");
    }
    made_.doubts[match.students.front()].push_back(std::move(item));
  }

  void tell_of_anonymity() {
    const std::string notice =
        "the download is anonymous and no gradebook export holds its ids, so the work is graded under those ids and "
        "cannot "
        "be uploaded; enter the grades by those ids, or download again once the names are shown";
    if (!has(made_.notices, notice)) made_.notices.push_back(notice);
  }

  Attempt& attempt_of(Student student, const Origin& origin) {
    Attempt fresh{.own_due = origin.own_due, .marked_late = origin.marked_late, .hides_earlier = origin.hides_earlier};
    try {
      if (!origin.time.empty()) fresh.time = dates_.read(origin.time);
    } catch (const InputError& error) {
      fresh.unreadable_time = error.what();
    }
    const RosterEntry* entry = matcher_.people()[student].entry;
    if (origin.time.empty() && entry != nullptr && entry->recorded) {
      fresh.time = entry->recorded->time;
      fresh.marked_late |= entry->recorded->marked_late;
    }
    std::vector<Attempt>& own = made_.attempts[student];
    const auto known = std::ranges::find_if(own, [&](const Attempt& attempt) {
      return attempt.time == fresh.time && attempt.unreadable_time == fresh.unreadable_time;
    });
    Attempt& attempt = known != own.end() ? *known : own.emplace_back(fresh);
    attempt.marked_late |= fresh.marked_late;
    return attempt;
  }

  // The student whom an entry of the assignment file means.
  [[nodiscard]] Student student_for(const Decision& decision) const {
    const std::optional<Student> student = matcher_.find(decision.student);
    if (student) return *student;
    Strings ids;
    for (const StudentMatcher::Person& person : matcher_.people()) ids.push_back(person.id);
    const std::optional<std::string> meant = nearest(decision.student, ids);
    throw InputError(
        decision.place, {R"(there is no student "{}")", decision.student},
        meant ? fmt::format(R"(did you mean "{}"?)", *meant) : "use an id from the first column of grades.csv");
  }

  Ownership& made_;
  const Assignment& assignment_;
  StudentMatcher& matcher_;
  const DateReader dates_;
  std::map<Strings, Sender> senders_;
  std::vector<Dealt> dealt_;
  std::map<std::string, std::set<std::size_t>> by_path_part_;  // Places in `dealt_`.
  bool told_of_guess_ = false;
};

HandedIn Ownership::of(Student student) const {
  HandedIn handed{matcher.people()[student]};
  if (attempts.contains(student)) handed.attempts = attempts.at(student);
  if (doubts.contains(student)) handed.doubts = doubts.at(student);
  if (extensions.contains(student)) handed.extension = extensions.at(student);
  if (adjustments.contains(student)) handed.adjustments = adjustments.at(student);
  if (marks.contains(student)) handed.marks = marks.at(student);
  if (accommodations_.contains(student)) handed.grant(accommodations_.at(student), assignment_);
  const auto spent = assignment_.slip_days_spent.find(handed.person.id);
  handed.slip_days = assignment_.course.slip_days - (spent == assignment_.slip_days_spent.end() ? 0 : spent->second);
  if (assignment_.teams.is_by_roster && handed.person.entry != nullptr)
    handed.group = case_folded(handed.person.entry->group);
  return handed;
}

std::vector<Student> Ownership::teammates_of(Student student) const {
  const RosterEntry* entry = matcher.people()[student].entry;
  std::vector<Student> mates;
  for (auto [at, end] = groups_.equal_range(entry == nullptr ? "" : case_folded(entry->group)); at != end; ++at) {
    if (at->second != student) mates.push_back(at->second);
  }
  return mates;
}

void HandedIn::grant(const Accommodation& granted, const Assignment& assignment) {
  time_factor = granted.time;
  if (granted.days.count() == 0 || !assignment.due || assignment.online.duration) return;
  const Timestamp due = days_after(*assignment.due, granted.days, assignment);
  extension = later_of(extension.value_or(due), due, assignment);
}

void HandedIn::join(const HandedIn& mate, const Assignment& assignment) {
  if (mate.extension) extension = later_of(extension.value_or(*assignment.due), *mate.extension, assignment);
  marks.items.insert(mate.marks.items.begin(), mate.marks.items.end());
  const auto is_same = [](const Attempt& one, const Attempt& other) {
    return std::ranges::equal(one.files, other.files, [](const Attempt::File& left, const Attempt::File& right) {
      return left.handed == right.handed ||
             (left.handed->code && right.handed->code && left.handed->code->text == right.handed->code->text);
    });
  };
  for (const Attempt& attempt : mate.attempts) {
    const auto is_dismissed = [](const Attempt::File& file) { return file.handed->ignored || file.handed->litter; };
    if (std::ranges::all_of(attempt.files, is_dismissed)) continue;
    std::erase_if(attempts, [&](const Attempt& own) { return std::ranges::all_of(own.files, is_dismissed); });
    if (std::ranges::any_of(attempts,
                            [&](const Attempt& own) { return is_same(own, attempt) && own.time == attempt.time; }))
      continue;
    if (!attempts.empty() && !attempt.files.empty() && !(attempt.time && attempts.back().time)) {
      const std::string& file = attempt.files.front().handed->listed;
      doubts.push_back({file, person.id, "their team has handed in different work, and nothing shows which came last",
                        suggest_ignore({file}, "or the other")});
    }
    attempts.push_back(attempt);
  }
  std::ranges::stable_sort(attempts, {}, [&](const Attempt& attempt) {
    return attempt.time ? clock_in(*attempt.time, assignment.timezone) : std::chrono::seconds::max();
  });
}

Ownership::Ownership(const Assignment& assignment, Download from)
    : download(std::move(from)),
      matcher(download.roster ? &*download.roster : nullptr, download.platform, submitters_in(download)),
      assignment_(assignment) {
  for (const std::string& id : download.known) {
    const std::optional<Student> found = matcher.find(id);
    if (!found || matcher.people()[*found].entry == nullptr) matcher.add({id});
  }
  Dealer(*this, assignment).run();
  const std::set<const HandedFile*> starter_code = starter_code_in(attempts);
  for (HandedFile& file : files_) file.is_starter = starter_code.contains(&file);
  marks = read_marks(assignment, matcher);
  for (const auto& [id, granted] : assignment.course.accommodations) {
    const std::optional<Student> student = matcher.find(id);
    if (student) accommodations_[*student] = granted;
    if (!student)
      notices.push_back(
          fmt::format(R"(the course gives "{}" an accommodation, but there is no such student here)", id));
  }
  for (Student student = 0; student < matcher.people().size() && assignment.teams.is_by_roster; ++student) {
    const RosterEntry* entry = matcher.people()[student].entry;
    if (entry != nullptr && !entry->group.empty()) groups_.emplace(case_folded(entry->group), student);
  }
  if (assignment.teams.is_by_roster && groups_.empty())
    assignment.file["teams"].fail("nobody on the roster is in a group", R"(add a column "group" to it)");
  download.scratch.clear();
  std::vector<Download::File>().swap(download.files);
}

}  // namespace judge
