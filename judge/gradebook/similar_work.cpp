#include "gradebook/similar_work.h"

#include "base/log.h"
#include "report/listing.h"
#include "similarity/comparison.h"

namespace judge {
namespace {

constexpr double least_share_listed = 0.05;
constexpr double least_share_shown = 0.5;
constexpr std::size_t most_pairs_listed = 5000;  // Or one for each program, if that is more.
constexpr std::size_t most_pairs_shown = 30;
constexpr std::size_t most_with_a_rare_output = 3;

struct ComparedWork {
  std::string id;
  std::string name;
  std::vector<NamedFile> files;
  const StudentRow* student = nullptr;  // Null if it is of an earlier term.
  const FailingInput* failure = nullptr;
};
using WorkByLanguage = std::map<std::string, std::vector<ComparedWork>>;

void add_work(ComparedWork work, const LanguageTable& languages, WorkByLanguage& all) {
  std::erase_if(work.files, [&](const NamedFile& file) { return !languages.is_code(file.name); });
  const Language* language = language_of({.files = work.files}, languages);
  all[language == nullptr || language->id == "c" ? "cpp" : language->id].push_back(std::move(work));
}

// A results folder has sources/PROBLEM/LANGUAGE/STUDENT. Any other has PROBLEM/STUDENT, or else the students at its
// top.
void add_earlier_term(const fs::path& term, const std::string& problem, const LanguageTable& languages,
                      WorkByLanguage& all) {
  std::vector<fs::path> folders = visible_entries(term / "sources" / problem);
  if (!fs::exists(term / "results.json")) folders = {fs::is_directory(term / problem) ? term / problem : term};
  for (const fs::path& folder : folders) {
    for (const fs::path& entry : visible_entries(folder)) {
      const std::string id = full_path(term).filename() / entry.filename();
      try {
        if (fs::is_directory(entry) || languages.is_code(entry))
          add_work({id, id, load_source(entry, Role::submission, languages).files}, languages, all);
      } catch (const InputError& error) {
        log_warning(fmt::format("not compared: {}", error.what()));
      }
    }
  }
}

WorkByLanguage work_for(const Gradebook& book, std::size_t problem) {
  const LanguageTable languages = LanguageTable::load();
  WorkByLanguage all;
  std::set<Digest> teams_work;
  for (const StudentRow& student : book.students) {
    const ProblemGrade& mark = student.marks[problem];
    const bool is_wrong = mark.result && mark.result->verdict == Verdict::WA && mark.result->first_failure;
    if (mark.has_work() &&
        (student.group.empty() || teams_work.insert(key_for(student.group, mark.source.files)).second))
      add_work({student.id, student.shown_name(), mark.source.files, &student,
                is_wrong ? &*mark.result->first_failure : nullptr},
               languages, all);
  }
  for (const std::string& term : book.earlier_terms) add_earlier_term(term, book.problems[problem].id, languages, all);
  return all;
}

std::string rare_output_of(const ComparedWork& one, const ComparedWork& other, const std::vector<ComparedWork>& all) {
  const auto prints_it = [&](const ComparedWork& work) {
    return work.failure != nullptr && work.failure->test == one.failure->test && work.failure->got == one.failure->got;
  };
  const bool is_shared = one.failure != nullptr && !trim(one.failure->got).empty() && prints_it(other);
  return is_shared && std::cmp_less_equal(std::ranges::count_if(all, prints_it), most_with_a_rare_output)
             ? one.failure->test
             : "";
}

void add_evidence(SimilarPair& made, const Comparison::Pair& pair, const Comparison& comparison,
                  const std::vector<ComparedWork>& works) {
  const std::vector<Fingerprint> shared = comparison.shared_by(pair);
  made.same_wrong_output = rare_output_of(works[pair.one], works[pair.other], works);
  made.sides[0].files = works[pair.one].files;
  made.sides[1].files = works[pair.other].files;
  for (SimilarPair::Side& side : made.sides) {
    for (const NamedFile& file : side.files)
      side.matching_lines.push_back(lines_with(shared, file.content, syntax_of(file.name)));
  }
}

std::vector<SimilarPair> pairs_among(const std::vector<ComparedWork>& works, const ProblemColumn& problem) {
  const auto with_files = std::ranges::find_if(works, [](const ComparedWork& work) { return !work.files.empty(); });
  if (with_files == works.end()) return {};
  const Syntax& syntax = syntax_of(with_files->files.front().name);
  std::vector<std::vector<Fingerprint>> prints;
  prints.reserve(works.size());
  for (const ComparedWork& work : works) prints.push_back(fingerprints_of(work.files, syntax));
  const Comparison comparison(std::move(prints), fingerprints_of(problem.starter_code, syntax));
  std::vector<Comparison::Pair> pairs = comparison.pairs(least_share_listed);
  std::erase_if(pairs, [&](const Comparison::Pair& pair) {
    const StudentRow* one = works[pair.one].student;
    const StudentRow* other = works[pair.other].student;
    return one == nullptr || (other != nullptr && !one->group.empty() && one->group == other->group);
  });
  std::ranges::stable_sort(pairs, std::greater(), &Comparison::Pair::share);
  pairs.resize(std::min(pairs.size(), std::max(most_pairs_listed, works.size())));
  std::vector<SimilarPair> found;
  for (const Comparison::Pair& pair : pairs) {
    const ComparedWork& one = works[pair.one];
    const ComparedWork& other = works[pair.other];
    found.push_back({problem.id,
                     {{{one.id, one.name}, {other.id, other.name}}},
                     pair.share,
                     comparison.is_short(pair.one) || comparison.is_short(pair.other)});
    if (found.size() <= most_pairs_shown && pair.share >= least_share_shown)
      add_evidence(found.back(), pair, comparison, works);
  }
  return found;
}

}  // namespace

void find_similar_work(Gradebook& book) {
  book.similar.clear();
  for (std::size_t problem = 0; problem < book.problems.size(); ++problem) {
    for (const auto& [language, works] : work_for(book, problem))
      append(book.similar, pairs_among(works, book.problems[problem]));
  }
  std::ranges::stable_sort(book.similar, std::greater(), &SimilarPair::share);
}

std::vector<NamedFile> starter_code_of(const Problem& problem) {
  std::vector<NamedFile> files;
  for (const fs::path& folder : {problem.folder / "attachments", problem.folder / "include"}) {
    for (const fs::path& file : fs::is_directory(folder) ? files_below(folder) : std::vector<fs::path>{}) {
      if (problem.submissions.languages.is_code(file))
        files.push_back({file, SavedFile::of(file, read_file(folder / file), problem.submissions.encoding).text});
    }
  }
  return files;
}

}  // namespace judge
