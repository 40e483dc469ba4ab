#include "intake/attempt_selection.h"

#include "intake/problem_names.h"

namespace judge {
namespace {

bool is_dismissed(const HandedFile& file) { return file.litter || file.ignored; }
bool has_code(const Attempt& attempt) {
  return std::ranges::any_of(attempt.files, [](const Attempt::File& file) { return file.handed->code.has_value(); });
}
bool is_in(const HandedFile& file, const Source& source) {
  return file.data && std::ranges::count(source.files, *file.data, &NamedFile::content) > 0;
}

class WorkSelector {
 public:
  WorkSelector(const HandedIn& handed, const Assignment& assignment, const ProblemQueries& queries)
      : assignment_(assignment), queries_(queries), attempts_(handed.attempts), chosen_(assignment.problems.size()) {
    const StudentMatcher::Person& person = handed.person;
    work_ = {.id = person.id,
             .name = person.name,
             .entry = person.entry,
             .has_attempt = !attempts_.empty(),
             .problems = std::vector<std::optional<CountedWork>>(chosen_.size()),
             .adjustments = handed.adjustments,
             .marks = handed.marks,
             .attention = handed.doubts,
             .slip_days = handed.slip_days,
             .group = handed.group};
    if (person.entry != nullptr && person.entry->recorded) recorded_ = *person.entry->recorded;
    is_extended_ = handed.extension.has_value();
    work_.due = is_extended_ ? handed.extension : own_due();
  }

  StudentWork run() {
    if (!attempts_.empty()) work_.lateness = lateness_of(attempts_.back());
    // The latest first, but those past the last day only for want of others.
    for (const bool too_late : {false, true}) {
      for (std::size_t i = attempts_.size(); i-- > 0;) {
        if (lateness_of(attempts_[i]).too_late == too_late && !is_complete()) consider(attempts_[i]);
      }
    }
    for (std::size_t problem = 0; problem < chosen_.size(); ++problem) {
      if (const std::optional<Chosen>& chosen = chosen_[problem]) count(problem, *chosen);
    }
    ask_about_other_files();
    ask_about_record();
    for (const Question& question : questions_) {
      if (is_open(question)) work_.attention.emplace_back(question.item).is_about_work = true;
    }
    record_fates();
    return std::move(work_);
  }

 private:
  struct Chosen {
    ChosenProgram program;
    const Attempt* attempt;
  };

  // A platform may give each student a deadline. The assignment's own is for those who have none.
  [[nodiscard]] std::optional<Timestamp> own_due() const {
    std::optional<Timestamp> own = recorded_.own_due;
    if (!attempts_.empty() && attempts_.back().own_due) own = attempts_.back().own_due;
    return assignment_.due && own ? own : assignment_.due;
  }

  [[nodiscard]] Lateness lateness_of(const Attempt& attempt) const {
    return attempt.time && work_.due ? judge::lateness_of(*attempt.time, *work_.due, assignment_, work_.slip_days)
                                     : Lateness{};
  }

  [[nodiscard]] bool is_decided(std::size_t problem) const {
    return chosen_[problem] || in_question_.contains(problem);
  }
  [[nodiscard]] bool is_complete() const {
    for (std::size_t problem = 0; problem < chosen_.size(); ++problem) {
      if (!is_decided(problem)) return false;
    }
    return true;
  }

  void consider(const Attempt& attempt) {
    MatchedAttempt matched = match_problems(attempt, work_.id, assignment_, queries_);
    considered_.emplace_back(
        &attempt, std::ranges::any_of(matched.programs, [](const auto& program) { return program.has_value(); }));
    std::erase_if(matched.questions,
                  [&](const Question& question) { return question.problem && is_decided(*question.problem); });
    for (std::size_t problem = 0; problem < chosen_.size(); ++problem) {
      if (std::optional<ChosenProgram>& program = matched.programs[problem]; program && !is_decided(problem))
        chosen_[problem] = {std::move(*program), &attempt};
    }
    for (const Question& question : matched.questions) {
      if (question.problem) in_question_.insert(*question.problem);
    }
    append(questions_, matched.questions);
  }

  void count(std::size_t problem, const Chosen& chosen) {
    const Attempt& attempt = *chosen.attempt;
    CountedWork& counted =
        work_.problems[problem].emplace(CountedWork{chosen.program.source, attempt.time, lateness_of(attempt)});
    if (!chosen.program.is_assigned) counted.chosen_file = chosen.program.files.front()->listed;
    if (!chosen.program.note.empty()) counted.notes.push_back(chosen.program.note);
    const bool has_later = std::any_of(&attempt + 1, attempts_.data() + attempts_.size(), [&](const Attempt& later) {
      return lateness_of(later).too_late && has_code(later);
    });
    if (has_later && !counted.lateness.too_late)
      counted.notes.emplace_back("a later attempt came past the last day and does not count");
    for (const HandedFile* file : chosen.program.files) {
      const SubmissionRules& rules = assignment_.problems[problem].problem.submissions;
      const Language& language = *rules.languages.named(counted.source.language);
      if (const auto notice = file->code ? guess_notice(file->code->read_as(rules.encoding), language) : std::nullopt)
        work_.notices.push_back(file->listed + ": " + *notice);
    }
    if (!work_.has_points_for(problem)) doubt_our_choice(problem, chosen, counted);
    if (!work_.has_points_for(problem) && !chosen.program.is_assigned) ask_about_later_attempt(problem, chosen);
    if (work_.has_points_for(problem) || work_.has_days_for(problem)) return;
    const std::string& lead = chosen.program.files.front()->listed;
    if (counted.lateness.too_late && attempt.hides_earlier)
      ask_once(
          {lead, work_.id, "it came past the last day, and the download lacks their earlier attempts",
           suggest_points(work_.id, {assignment_.problems[problem].problem.id}, 0, "or what an earlier one earns")});
    if (!attempt.time && attempt.marked_late) ask_about_late_mark(lead, counted);
    if (attempt.time && work_.due && !is_extended_) compare_lateness(lead, counted.lateness);
    const std::string& unreadable = attempt.unreadable_time.empty() && !(is_extended_ && attempt.time)
                                        ? recorded_.unreadable
                                        : attempt.unreadable_time;
    if (!unreadable.empty() && assignment_.punishes_lateness())
      ask_once({lead, work_.id, "no penalty is taken, as a date is unclear: " + unreadable,
                suggest_days_late(work_.id, 0, "or as many as it was")});
    if (!chosen.program.is_assigned && std::ranges::any_of(attempts_, [&](const Attempt& other) {
          return &other != &attempt && !other.unreadable_time.empty();
        }))
      ask_once({lead, work_.id, "there are several attempts, and their times cannot all be read",
                suggest_assign({lead}, work_.id, assignment_.problems[problem].problem.id, "if this is the latest")});
  }

  void ask_about_later_attempt(std::size_t problem, const Chosen& chosen) {
    const auto is_empty = [&](const Attempt& later) { return later.files.empty() && !lateness_of(later).too_late; };
    if (std::none_of(chosen.attempt + 1, attempts_.data() + attempts_.size(), is_empty)) return;
    const std::string& lead = chosen.program.files.front()->listed;
    work_.attention.push_back(
        {lead, work_.id, "a later attempt has no files, and may be text typed into the platform",
         suggest_assign({lead}, work_.id, assignment_.problems[problem].problem.id, "if this one counts")});
  }

  void ask_about_late_mark(const std::string& file, CountedWork& counted) {
    const std::string extension =
        is_extended_ && work_.due ? fmt::format(" (there is an extension to {})", work_.due->text()) : "";
    counted.notes.push_back("marked late, but with no time, so no penalty" + extension);
    if (!assignment_.punishes_lateness()) return;
    ask_once({file, work_.id, "it is marked late, but the platform gives no time, so no penalty is taken" + extension,
              suggest_days_late(work_.id, is_extended_ ? 0 : 1, "or as many as it was")});
  }

  // A wrong zone or deadline in the assignment shows as a difference from the platform.
  void compare_lateness(const std::string& file, const Lateness& ours) {
    if (!recorded_.days_late || assignment_.grace > 0s || ours.hours > 0 || ours.slip_days > 0) return;
    const std::int64_t theirs = std::clamp(ours.days, recorded_.days_late->first, recorded_.days_late->second);
    if (lateness_after(theirs, assignment_).share_kept == ours.share_kept) return;
    const auto in_words = [](std::int64_t days) {
      return days == 0 ? "on time" : counted(static_cast<std::size_t>(days), "day") + " late";
    };
    ask_once({file, work_.id,
              fmt::format(R"(by the assignment it is {}, but by the worksheet's status {}; check "due" and "timezone")",
                          in_words(ours.days), in_words(theirs)),
              suggest_days_late(work_.id, theirs, "or as many as it was")});
  }

  void doubt_our_choice(std::size_t problem, const Chosen& chosen, CountedWork& counted) const {
    const ChosenProgram& program = chosen.program;
    Strings left_out;
    bool earlier_has_more = false;
    for (const Attempt& attempt : attempts_) {
      for (const Attempt::File& file : attempt.files) {
        const HandedFile& handed = *file.handed;
        if (is_dismissed(handed) || is_graded(handed) || handed.is_starter ||
            (!handed.code && is_project_file(handed.name)))
          continue;
        const auto has_its_name = [&](const HandedFile* graded) { return graded->name == handed.name; };
        if (&attempt == chosen.attempt) left_out.push_back(fs::path(handed.name).filename());
        earlier_has_more |= handed.code && std::ranges::none_of(program.files, has_its_name);
      }
    }
    const auto item = [&](const std::string& reason) {
      return Attention{program.files.front()->listed, work_.id, reason,
                       suggest_points(work_.id, {assignment_.problems[problem].problem.id}, 0, "if the zero is right"),
                       true};
    };
    constexpr std::size_t most_named = 5;
    left_out.resize(std::min(left_out.size(), most_named));
    if (!left_out.empty() && !program.is_assigned)
      counted.if_zero = item("it earns nothing, and it was built without " + join(left_out, ", "));
    if (left_out.empty() && earlier_has_more && !program.is_assigned)
      counted.if_zero = item("it earns nothing, and it was built without the files of their other attempts");
    for (const Attempt::File& file : chosen.attempt->files) {
      if (!is_dismissed(*file.handed) && is_build_file(file.handed->name) && !program.is_folder)
        counted.if_zero = item(fmt::format("it earns nothing, and its {} was not used to build it",
                                           fs::path(file.handed->name).filename().string()));
    }
    const bool is_put_together = (program.files.size() > 1 || program.has_problems_files) && !program.is_as_asked;
    if (is_put_together || earlier_has_more || !left_out.empty())
      counted.if_broken = item("it does not build or start, which could come from how its files were put together");
  }

  [[nodiscard]] bool is_graded(const HandedFile& file) const {
    return std::ranges::any_of(chosen_, [&](const std::optional<Chosen>& chosen) {
      return chosen && (has(chosen->program.files, &file) || is_in(file, chosen->program.source));
    });
  }

  // A file that is not graded may still be the student's solution. Empty if there is no cause to think so.
  [[nodiscard]] std::string doubt_about(const HandedFile& file, const Attempt& attempt, bool has_program) const {
    if (!file.trouble.empty()) return file.trouble;
    const std::vector<std::size_t> lacking = work_.lacking();
    const std::vector<std::size_t> named = problems_named_by(fs::path(file.name).filename(), assignment_).problems;
    const bool is_for_lacking =
        named.empty() ? !lacking.empty() : std::ranges::find_first_of(named, lacking) != named.end();
    if (!file.code) {
      const bool may_be_solution = !is_project_file(file.name) && (is_for_lacking || !has_code(attempt));
      return may_be_solution ? "it is not source code in a known language" : "";
    }
    const bool is_wanted = has_program ? is_for_lacking && !named.empty() : !lacking.empty();
    return questions_.empty() && is_wanted ? "it starts no program, and no program is seen to use it" : "";
  }

  void ask_about_other_files() {
    for (const auto& [attempt, has_program] : considered_) {
      for (const Attempt::File& file : attempt->files) {
        const HandedFile& handed = *file.handed;
        if (is_dismissed(handed) || is_graded(handed)) continue;
        const std::string reason = doubt_about(handed, *attempt, has_program);
        if (!reason.empty())
          questions_.push_back(
              {{handed.listed, work_.id, reason, suggest_ignore({handed.listed}, R"(or give points with "adjust")")}});
      }
    }
  }

  void ask_about_record() {
    const auto graded =
        std::ranges::find_if(chosen_, [](const std::optional<Chosen>& chosen) { return chosen.has_value(); });
    if (graded != chosen_.end()) return ask_about_draft();
    const bool is_ignored = std::ranges::any_of(attempts_, [](const Attempt& attempt) {
      return std::ranges::any_of(attempt.files, [](const Attempt::File& file) { return file.handed->ignored; });
    });
    const bool is_recorded = recorded_.exists && work_.entry->grade.empty();
    if (!questions_.empty() || is_ignored || (attempts_.empty() && !is_recorded)) return;
    const bool has_file = !attempts_.empty() && !attempts_.back().files.empty();
    questions_.push_back({{has_file ? attempts_.back().files.front().handed->listed : "", work_.id,
                           attempts_.empty() ? "the worksheet records a submission, but the download has no file of it"
                                             : "the submission holds no source code",
                           suggest_points(work_.id, assignment_.problem_ids(), 0, "or as many as it earns")}});
  }

  void ask_about_draft() {
    for (std::size_t problem = 0; problem < chosen_.size() && !recorded_.draft_status.empty(); ++problem) {
      const std::optional<Chosen>& chosen = chosen_[problem];
      if (!chosen) continue;
      const HandedFile* lead = chosen->program.files.front();
      const auto is_accepted = [&](const Attempt::File& file) { return file.handed == lead && file.is_assigned; };
      if (std::ranges::any_of(chosen->attempt->files, is_accepted)) continue;
      questions_.push_back(
          {{lead->listed, work_.id,
            fmt::format(R"(its status is "{}", so it may be a draft that was never handed in)", recorded_.draft_status),
            suggest_assign({lead->listed}, work_.id, assignment_.problems[problem].problem.id,
                           R"(to count it; "ignore" it to leave it out)")},
           problem});
    }
  }

  void ask_once(Attention item) {
    if (std::ranges::count(work_.attention, item.reason, &Attention::reason) == 0)
      work_.attention.push_back(std::move(item));
  }

  // Points from the teacher settle a problem's questions, and a loose file's once no problem lacks work and points.
  [[nodiscard]] bool is_open(const Question& question) const {
    if (question.problem) return !work_.has_points_for(*question.problem);
    return !work_.lacking().empty() || std::ranges::none_of(work_.adjustments, [](const Decision* decision) {
      return decision->points.has_value();
    });
  }

  void record_fates() {
    std::set<const HandedFile*> seen;
    for (const Attempt& attempt : attempts_) {
      const bool counts = std::ranges::any_of(
          chosen_, [&](const std::optional<Chosen>& chosen) { return chosen && chosen->attempt == &attempt; });
      for (const Attempt::File& file : attempt.files) {
        if (seen.insert(file.handed).second)
          work_.files.push_back(fate_of(file, attempt, counts || &attempt == &attempts_.back()));
      }
    }
  }

  [[nodiscard]] FileFate fate_of(const Attempt::File& file, const Attempt& attempt, bool is_current) const {
    const HandedFile& handed = *file.handed;
    FileFate fate{handed.listed, work_.id, handed.code && !is_current ? "superseded" : "unused",
                  "whose: " + file.evidence};
    if (attempt.time) fate.evidence += "; when: the platform records " + attempt.time->text();
    if (is_dismissed(handed)) fate.fate = handed.litter ? "litter" : "ignored";
    if (std::ranges::count(work_.attention, handed.listed, &Attention::file) > 0) fate.fate = "attention";
    if (is_graded(handed)) fate.fate = "graded";
    for (const std::optional<Chosen>& chosen : chosen_) {
      if (!chosen || !has(chosen->program.files, &handed)) continue;
      const bool leads = chosen->program.files.front() == &handed;
      fate.evidence += "; which: " + (leads ? chosen->program.evidence : chosen->program.source.name + " uses it");
    }
    return fate;
  }

  const Assignment& assignment_;
  const ProblemQueries& queries_;
  const std::vector<Attempt>& attempts_;
  RecordedAttempt recorded_;
  bool is_extended_ = false;  // By the assignment file.
  StudentWork work_;
  std::vector<std::optional<Chosen>> chosen_;
  std::set<std::size_t> in_question_;
  std::vector<std::pair<const Attempt*, bool>> considered_;  // And whether it holds a program.
  std::vector<Question> questions_;
};

}  // namespace

bool StudentWork::has_points_for(std::size_t problem) const {
  return std::ranges::any_of(
      adjustments, [&](const Decision* decision) { return decision->points && decision->problem == problem; });
}

std::optional<std::int64_t> StudentWork::days_for(std::size_t problem) const {
  for (const Decision* decision : adjustments) {
    if (decision->days_late && decision->problem.value_or(problem) == problem) return decision->days_late;
  }
  return std::nullopt;
}

bool StudentWork::has_days_for(std::size_t problem) const {
  return std::ranges::any_of(adjustments, [&](const Decision* decision) {
    return decision->days_late && decision->problem.value_or(problem) == problem;
  });
}

std::vector<std::size_t> StudentWork::lacking() const {
  std::vector<std::size_t> lacked;
  for (std::size_t problem = 0; problem < problems.size(); ++problem) {
    if (!problems[problem] && !has_points_for(problem)) lacked.push_back(problem);
  }
  return lacked;
}

StudentWork select_work(const HandedIn& handed, const Assignment& assignment, const ProblemQueries& queries) {
  return WorkSelector(handed, assignment, queries).run();
}

}  // namespace judge
