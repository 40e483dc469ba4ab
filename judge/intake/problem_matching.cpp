#include "intake/problem_matching.h"

#include "intake/problem_names.h"
#include "source/project/imports.h"
#include "source/project/roots.h"

namespace judge {
namespace {

using Strength = ProblemNaming::Strength;

constexpr std::size_t most_readings_tried = 10;

// One way to read an attempt: this program, for this problem.
struct Reading {
  Candidate candidate;
  Strength naming = Strength::none;
  bool is_assigned = false;
  bool placed_by_samples = false;

  [[nodiscard]] bool is_named() const { return is_assigned || naming != Strength::none; }
};
using Readings = std::vector<Reading>;

// It decides nothing, but puts the likelier file in a suggestion.
bool looks_discarded(const std::string& path) {
  return std::ranges::any_of(Strings{"old", "backup", "bak", "draft", "copy"},
                             [&](const std::string& word) { return contains(lower(path), word); });
}

class ProblemMatcher {
 public:
  ProblemMatcher(const Attempt& attempt, const std::string& student, const Assignment& assignment,
                 const ProblemQueries& queries)
      : student_(student),
        assignment_(assignment),
        queries_(queries),
        readings_(assignment.problems.size()),
        others_(readings_.size()) {
    std::map<const HandedFile*, std::size_t> places;
    for (const Attempt::File& file : attempt.files) {
      const HandedFile& handed = *file.handed;
      const auto [place, is_new] = places.emplace(&handed, work_.code.size());
      if (is_new && handed.data) work_.data.push_back({handed.name, *handed.data});
      if (is_new && handed.code) work_.code.push_back(*handed.code);
      if (is_new && handed.code) files_.push_back(&handed);
      if (handed.code && file.problem) assigned_[place->second].insert(*file.problem);
    }
    made_.programs.resize(readings_.size());
  }

  MatchedAttempt run() {
    if (files_.size() > most_source_files) {
      ask(std::nullopt, {0},
          fmt::format("it is one of {} source files, and the limit is {}", files_.size(), most_source_files),
          suggest_points(student_, assignment_.problem_ids(), 0, R"(or "ignore" the folders that are not theirs)"));
      return std::move(made_);
    }
    for (std::size_t problem = 0; problem < readings_.size(); ++problem) find_readings(problem);
    std::set<std::size_t> unplaced = readings_.size() > 1 ? place_nameless() : std::set<std::size_t>{};
    for (Readings& readings : readings_) drop_starter_code(readings);
    for (std::size_t problem = 0; problem < readings_.size(); ++problem) choose(problem);
    for (std::size_t problem = 0; problem < readings_.size(); ++problem) {
      if (readings_[problem].empty()) look_among_others(problem, unplaced);
    }
    ask_about_leftovers(unplaced);
    return std::move(made_);
  }

 private:
  [[nodiscard]] const std::string& id_of(std::size_t problem) const { return assignment_.problems[problem].problem.id; }
  [[nodiscard]] bool is_assigned_to(std::size_t file, std::size_t problem) const {
    return assigned_.contains(file) && assigned_.at(file).contains(problem);
  }

  void find_readings(std::size_t problem) {
    const LanguageTable& languages = assignment_.problems[problem].problem.submissions.languages;
    const auto included = [&](const Language& language) -> const auto& {
      return queries_.provided_files_for(problem, language);
    };
    Readings& readings = readings_[problem];
    for (Candidate& candidate : programs_in(work_, languages, included)) {
      const ProblemNaming naming = problems_named_by(work_.code[candidate.lead].name, assignment_);
      const bool is_assigned =
          std::ranges::any_of(candidate.files, [&](std::size_t file) { return is_assigned_to(file, problem); });
      const bool is_anothers =
          assigned_.contains(candidate.lead) || (!naming.problems.empty() && !has(naming.problems, problem));
      if (is_anothers && !is_assigned) {
        if (!assigned_.contains(candidate.lead) && candidate.is_likely) others_[problem].push_back({candidate});
        continue;
      }
      candidate.is_likely &= languages.allows(*candidate.language);
      const Strength strength = naming.problems == std::vector{problem} ? naming.strength : Strength::none;
      readings.push_back(
          {candidate, candidate.is_driven ? std::max(strength, Strength::folder) : strength, is_assigned});
    }
    keep_best(readings, [&](const Reading& reading) {
      return std::pair(reading.is_assigned, is_assigned_to(reading.candidate.lead, problem));
    });
    // In sos_work.zip, sos.c is the one for sos, and game.c beside it is not named at all.
    const bool has_whole_name = std::ranges::count(readings, Strength::whole_name, &Reading::naming) > 0;
    for (Reading& reading : readings) {
      if (has_whole_name && reading.naming == Strength::folder && !reading.candidate.is_driven)
        reading.naming = Strength::none;
    }
    heed_files_key(problem, readings);
    drop_copies(readings);
  }

  // Where the assignment's `files` names one of the student's, no program that lacks it comes into question.
  void heed_files_key(std::size_t problem, Readings& readings) const {
    if (assignment_.problems[problem].files.empty()) return;
    std::vector<std::size_t> named;
    for (std::size_t file = 0; file < files_.size(); ++file) {
      const ProblemNaming naming = problems_named_by(work_.code[file].name, assignment_);
      if (naming.problems == std::vector{problem} && naming.strength > Strength::folder && !assigned_.contains(file))
        named.push_back(file);
    }
    std::erase_if(readings, [&](const Reading& reading) {
      const std::vector<std::size_t>& files = reading.candidate.widest;
      return !named.empty() && !reading.is_assigned && std::ranges::find_first_of(files, named) == files.end();
    });
    keep_best(readings, [&](const Reading& reading) {
      const std::vector<std::size_t>& files = reading.candidate.files;
      return reading.is_assigned || std::ranges::find_first_of(files, named) != files.end();
    });
  }

  [[nodiscard]] bool is_starter_code(const Reading& reading) const {
    const std::optional<std::string>& root = reading.candidate.root;
    for (std::size_t file = 0; file < files_.size() && root; ++file) {
      if (work_.code[file].name.starts_with(*root) && !files_[file]->is_starter) return false;
    }
    return !reading.is_assigned &&
           std::ranges::all_of(reading.candidate.files, [&](std::size_t file) { return files_[file]->is_starter; });
  }

  // It stays only if nothing else is as well named.
  void drop_starter_code(Readings& readings) const {
    const auto rank = [&](const Reading& reading) { return std::pair(reading.naming, !is_starter_code(reading)); };
    std::pair<Strength, bool> best{Strength::none, false};
    for (const Reading& reading : readings) {
      if (reading.candidate.is_likely || reading.naming > Strength::folder) best = std::max(best, rank(reading));
    }
    std::erase_if(readings, [&](const Reading& reading) { return is_starter_code(reading) && rank(reading) < best; });
  }

  void drop_copies(Readings& readings) const {
    std::ranges::stable_sort(readings, std::greater(), [&](const Reading& reading) {
      return std::tuple(reading.candidate.is_likely, rank_of(reading),
                        !looks_discarded(work_.code[reading.candidate.lead].name));
    });
    std::set<std::multiset<std::string>> seen;
    std::erase_if(readings, [&](const Reading& reading) {
      if (reading.candidate.is_whole_folder) return !seen.insert({"/", *reading.candidate.root}).second;
      std::multiset<std::string> texts;
      for (const std::size_t file : reading.candidate.files) texts.insert(work_.code[file].text);
      return !seen.insert(std::move(texts)).second;
    });
  }

  [[nodiscard]] std::pair<Strength, bool> rank_of(const Reading& reading) const {
    return {reading.naming, has_starting_name(work_.code[reading.candidate.lead].name)};
  }

  [[nodiscard]] bool passes(std::size_t problem, const Candidate& candidate) const {
    return queries_.passes_samples(problem, source_of(problem, candidate));
  }

  [[nodiscard]] Source source_of(std::size_t problem, const Candidate& candidate) const {
    if (std::ranges::all_of(work_.code, &std::string::empty, &SavedFile::eight_bit))
      return assemble(work_, candidate, candidate.files);
    return assemble(work_.read_as(assignment_.problems[problem].problem.submissions.encoding), candidate,
                    candidate.files);
  }

  // A program whose name does not tell goes to the one problem whose samples it passes. Returns those left over.
  std::set<std::size_t> place_nameless() {
    std::set<std::size_t> claimed;
    for (const Readings& readings : readings_) {
      for (const Reading& reading : readings) {
        if (reading.is_named()) claimed.insert(reading.candidate.files.begin(), reading.candidate.files.end());
      }
    }
    std::map<std::size_t, std::set<std::size_t>> passed;  // By lead.
    for (std::size_t problem = 0; problem < readings_.size(); ++problem) {
      std::size_t tried = 0;
      for (Reading& reading : readings_[problem]) {
        if (reading.is_named() || claimed.contains(reading.candidate.lead)) continue;
        std::set<std::size_t>& problems = passed[reading.candidate.lead];
        reading.placed_by_samples = ++tried <= most_readings_tried && passes(problem, reading.candidate);
        if (reading.placed_by_samples) problems.insert(problem);
      }
    }
    for (Readings& readings : readings_) {
      std::erase_if(readings, [&](const Reading& reading) {
        return !reading.is_named() && (!reading.placed_by_samples || passed[reading.candidate.lead].size() > 1);
      });
    }
    std::set<std::size_t> unplaced;
    for (const auto& [lead, problems] : passed) {
      if (problems.empty()) unplaced.insert(lead);
      if (problems.size() < 2) continue;
      const auto lacking =
          std::ranges::find_if(problems, [&](std::size_t problem) { return readings_[problem].empty(); });
      ask(std::nullopt, {lead}, "its name does not tell which problem it is for, and it passes the samples of several",
          suggest_assign({files_[lead]->listed}, student_,
                         id_of(lacking != problems.end() ? *lacking : *problems.begin())));
    }
    return unplaced;
  }

  void choose(std::size_t problem) {
    Readings likely = readings_[problem];
    keep_best(likely, [](const Reading& reading) { return reading.candidate.is_likely; });
    if (likely.empty()) return;
    Readings others(readings_[problem].begin() + std::ssize(likely), readings_[problem].end());
    if (likely.size() > most_readings_tried)
      keep_best(likely, [&](const Reading& reading) { return rank_of(reading); });
    if (likely.size() > most_readings_tried) return hesitate(problem, likely, "there are too many to try");
    others.resize(std::min(others.size(), most_readings_tried));
    for (const Reading& reading : likely) {
      if (reading.candidate.widest.size() <= reading.candidate.files.size()) continue;
      others.push_back(reading);
      others.back().candidate.files = reading.candidate.widest;
    }
    if (likely.size() == 1 && others.empty()) return take(problem, likely.front(), false);

    const auto passing_of = [&](Readings readings) {
      std::erase_if(readings, [&](const Reading& reading) { return !passes(problem, reading.candidate); });
      return readings;
    };
    Readings passing = passing_of(likely);
    const bool is_the_only_one = likely.size() == 1 && passing.size() == 1;
    if (passing.empty()) passing = passing_of(others);
    if (passing.size() > 1) return hesitate(problem, passing, "more than one passes the samples");
    if (passing.empty())
      return likely.size() == 1 ? take(problem, likely.front(), false)
                                : hesitate(problem, likely, "none passes the samples");
    take(problem, passing.front(), !is_the_only_one);
    ask_about_later_copy(problem, passing.front(), likely);
  }

  // The samples prefer sum.py, but "sum (1).py" may be the student's last word, or another part of the work.
  void ask_about_later_copy(std::size_t problem, const Reading& taken, const Readings& readings) {
    for (const Reading& reading : readings) {
      for (const std::size_t copy : reading.candidate.files) {
        const std::string& later = work_.code[copy].name;
        const auto first = std::ranges::find_if(taken.candidate.files, [&](std::size_t file) {
          const std::string& name = work_.code[file].name;
          return without_copy_number(later) == without_copy_number(name) &&
                 std::pair(later.size(), later) > std::pair(name.size(), name);
        });
        if (first == taken.candidate.files.end() || has(taken.candidate.files, copy)) continue;
        return ask(problem, {*first, copy},
                   fmt::format(
                       "{} is graded, as it alone passes the samples, but the number in {} may mean that it came later",
                       work_.code[*first].name, later),
                   *first == taken.candidate.lead ? suggest_assign({files_[*first]->listed}, student_, id_of(problem))
                                                  : suggest_ignore({files_[copy]->listed}));
      }
    }
  }

  [[nodiscard]] bool is_graded(std::size_t file) const {
    return std::ranges::any_of(made_.programs, [&](const std::optional<ChosenProgram>& program) {
      return program && has(program->files, files_[file]);
    });
  }

  // A problem has no work. A program that is named for another one may yet be meant for it, as sum2.py may for prod.
  void look_among_others(std::size_t problem, std::set<std::size_t>& unplaced) {
    Readings spare = others_[problem];
    spare.resize(std::min(spare.size(), most_readings_tried));
    Readings passing;
    for (const Reading& reading : spare) {
      const std::size_t lead = reading.candidate.lead;
      const bool is_used = is_graded(lead);
      if (is_used && passes_its_own(lead)) continue;
      if (!passes(problem, reading.candidate)) {
        if (!is_used && !has(asked_, lead) && !is_copy_of_graded(lead)) unplaced.insert(lead);
      } else if (is_used || has(asked_, lead)) {
        ask(problem, {lead},
            fmt::format("it is named for another problem, but passes the samples of {}", id_of(problem)),
            suggest_assign({files_[lead]->listed}, student_, id_of(problem)));
      } else {
        passing.push_back(reading);
      }
    }
    if (passing.size() > 1) hesitate(problem, passing, "more than one passes the samples");
    if (passing.size() == 1) take(problem, passing.front(), true);
    readings_[problem] = passing;
  }

  [[nodiscard]] bool passes_its_own(std::size_t file) const {
    for (std::size_t problem = 0; problem < readings_.size(); ++problem) {
      const std::optional<ChosenProgram>& program = made_.programs[problem];
      if (program && has(program->files, files_[file]) && queries_.passes_samples(problem, program->source))
        return true;
    }
    return false;
  }

  [[nodiscard]] bool is_copy_of_graded(std::size_t file) const {
    for (std::size_t other = 0; other < files_.size(); ++other) {
      if (work_.code[other].text == work_.code[file].text && is_graded(other)) return true;
    }
    return false;
  }

  void take(std::size_t problem, const Reading& reading, bool samples_decided) {
    const Candidate& candidate = reading.candidate;
    const bool is_all_there_is = candidate.files.size() == files_.size() && files_.size() > 1;
    if (is_starter_code(reading) && reading.naming <= Strength::folder && !is_all_there_is && !candidate.is_driven) {
      return ask(problem, {candidate.lead}, "most students handed in this very file, so it may be starter code",
                 suggest_assign({files_[candidate.lead]->listed}, student_, id_of(problem), "or the file that counts"));
    }
    ChosenProgram& chosen = made_.programs[problem].emplace(ChosenProgram{.source = source_of(problem, candidate)});
    for (const std::size_t file : candidate.files) chosen.files.push_back(files_[file]);
    for (std::size_t file = 0; file < files_.size() && candidate.root; ++file) {
      if (work_.code[file].name.starts_with(*candidate.root) && !has(candidate.files, file))
        chosen.files.push_back(files_[file]);
    }
    chosen.is_folder = candidate.root.has_value();
    chosen.is_assigned = reading.is_assigned;
    const ProvidedFiles& provided = queries_.provided_files_for(problem, *candidate.language);
    chosen.has_problems_files = !provided.files.empty();
    std::set<std::string> names_given;
    for (const HandedFile* file : chosen.files) names_given.insert(fs::path(file->name).filename());
    chosen.is_as_asked = chosen.is_folder ||
                         (names_given == std::set(provided.submit.begin(), provided.submit.end()) &&
                          std::ranges::any_of(assignment_.problems[problem].problem.examples, &Example::is_accepted));
    if (samples_decided || reading.placed_by_samples) {
      chosen.evidence = fmt::format("it alone passes the samples of {}", id_of(problem));
      Strings names;
      for (const HandedFile* file : chosen.files) names.push_back(fs::path(file->name).filename());
      names.front() = chosen.source.name;
      chosen.note = fmt::format("{} was graded, as it alone passes the samples", join(names, " with "));
    } else if (reading.is_assigned) {
      chosen.evidence = fmt::format(R"("assign" gives it to {})", id_of(problem));
    } else {
      chosen.evidence = reading.is_named() ? fmt::format("its name is for {}", id_of(problem))
                                           : "it is the only program, for the only problem";
    }
  }

  // Until the teacher says, the one that is best named is graded, if one is.
  void hesitate(std::size_t problem, const Readings& readings, std::string_view why) {
    const Reading& first = readings.front();
    if (rank_of(first) > rank_of(readings[1])) take(problem, first, false);
    std::vector<std::size_t> named{first.candidate.lead};
    Strings extra;
    for (const Reading& reading : readings) {
      if (!has(named, reading.candidate.lead) && named.size() < most_readings_tried)
        named.push_back(reading.candidate.lead);
      for (const std::size_t file : reading.candidate.files) {
        if (!has(first.candidate.files, file) && !has(extra, files_[file]->listed))
          extra.push_back(files_[file]->listed);
      }
    }
    const bool differ_in_lead = named.size() > 1;
    const std::string& lead = files_[first.candidate.lead]->listed;
    ask(problem, named,
        differ_in_lead
            ? fmt::format("it is one of {} programs that could be for {}, and {}", readings.size(), id_of(problem), why)
            : fmt::format("it can be built in {} ways, with or without {}, and {}", readings.size(), join(extra, ", "),
                          why),
        differ_in_lead && !first.is_assigned
            ? suggest_assign({lead}, student_, id_of(problem), "or the one that counts")
            : suggest_ignore(extra));
  }

  [[nodiscard]] bool is_part_of_another(std::size_t file) const {
    const auto uses_it = [&](const Reading& reading) {
      return reading.candidate.lead != file && has(reading.candidate.files, file);
    };
    return std::ranges::any_of(readings_,
                               [&](const Readings& readings) { return std::ranges::any_of(readings, uses_it); });
  }

  // They matter only while some problem has no work.
  void ask_about_leftovers(const std::set<std::size_t>& unplaced) {
    const auto lacking = std::ranges::find_if(readings_, &Readings::empty);
    if (lacking == readings_.end()) return;
    const auto problem = static_cast<std::size_t>(lacking - readings_.begin());
    for (const std::size_t lead : unplaced) {
      if (is_graded(lead) || has(asked_, lead) || is_part_of_another(lead)) continue;
      ask(std::nullopt, {lead}, "its name does not tell which problem it is for, and it passes the samples of none",
          suggest_assign({files_[lead]->listed}, student_, id_of(problem), R"(or "ignore" it)"));
    }
  }

  void ask(std::optional<std::size_t> problem, const std::vector<std::size_t>& files, const std::string& reason,
           const std::string& suggestion) {
    append(asked_, files);
    for (const std::size_t file : files)
      made_.questions.push_back({{files_[file]->listed, student_, reason, suggestion}, problem});
  }

  const std::string& student_;
  const Assignment& assignment_;
  const ProblemQueries& queries_;
  Work work_;
  std::vector<const HandedFile*> files_;                   // Of `work_.code`,
  std::map<std::size_t, std::set<std::size_t>> assigned_;  // and the problems that the teacher gives each to.
  std::vector<Readings> readings_;                         // By problem, the likeliest first.
  std::vector<Readings> others_;                           // By problem: the programs that are named for another.
  std::vector<std::size_t> asked_;
  MatchedAttempt made_;
};

}  // namespace

MatchedAttempt match_problems(const Attempt& attempt, const std::string& student, const Assignment& assignment,
                              const ProblemQueries& queries) {
  return ProblemMatcher(attempt, student, assignment, queries).run();
}

}  // namespace judge
