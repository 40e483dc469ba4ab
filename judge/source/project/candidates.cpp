#include "source/project/candidates.h"

#include "source/notebook.h"
#include "source/project/use_graph.h"

namespace judge {
namespace {

constexpr std::size_t most_rivals = 4;

// The programs in one language.
class ProgramFinder {
 public:
  ProgramFinder(const std::vector<NamedFile>& files, const Language& language, const ProvidedFiles& provided,
                const LanguageTable& languages)
      : language_(language), frame_(provided) {
    std::vector<const NamedFile*> members;
    for (std::size_t i = 0; i < files.size(); ++i) {
      const Language* own = languages.for_file(files[i].name);
      if (own != nullptr ? own != &language : !has(language.companions, lower_extension(files[i].name))) continue;
      members.push_back(&files[i]);
      places_.push_back(i);
    }
    for (const NamedFile& file : provided.files) {
      if (languages.is_code(file.name)) members.push_back(&file);
    }
    graph_.emplace(std::move(members), places_.size(), language, provided.submit, provided.is_unit);
  }

  std::vector<Candidate> run() {
    const UseGraph& graph = *graph_;
    std::vector<std::size_t> sources;
    for (std::size_t file = 0; file < places_.size(); ++file) {
      if (language_.compiles(graph.name(file))) sources.push_back(file);
    }
    const auto is_asked_for = [&](std::size_t file) {
      return std::ranges::any_of(frame_.submit, [&](const fs::path& wanted) {
        return wanted.filename() == fs::path(without_copy_number(graph.name(file))).filename();
      });
    };
    const bool driven =
        frame_.is_unit || has_driver() || (frame_.takes_folder && std::ranges::any_of(sources, is_asked_for));
    if (driven) {
      add_from(std::nullopt, true);
    } else {
      const std::set<std::size_t> used = used_by_programs();
      for (const std::size_t file : sources) {
        if (!language_.starts_at_a_file() && graph.outline(file).main == Outline::Main::none) continue;
        const bool is_main = language_.starts_at_a_file() ? !used.contains(file) || has_starting_name(graph.name(file))
                                                          : graph.outline(file).main == Outline::Main::certain;
        add_from(file, is_main && !is_test_or_boilerplate(graph.name(file)));
      }
    }
    if (found_.empty() && !places_.empty() && (driven || !sources.empty())) {
      const std::size_t lead = places_[sources.empty() ? 0 : sources.front()];
      found_.push_back({.language = &language_, .lead = lead, .files = lead_first(places_, lead), .is_likely = false});
    }
    return std::move(found_);
  }

 private:
  [[nodiscard]] bool has_driver() const {
    const auto is_own = [this](std::size_t file) { return file < places_.size(); };
    for (std::size_t file = places_.size(); file < graph_->size(); ++file) {
      const bool starts = language_.starts_at_a_file() ? has_starting_name(graph_->name(file)) ||
                                                             std::ranges::any_of(graph_->imported_by(file), is_own)
                                                       : graph_->outline(file).main != Outline::Main::none;
      if (starts) return true;
    }
    return false;
  }

  [[nodiscard]] std::set<std::size_t> used_by_programs() const {
    std::set<std::size_t> used;
    for (std::size_t file = 0; file < places_.size(); ++file) {
      if (is_test_or_boilerplate(graph_->name(file)) && fs::path(graph_->name(file)).stem() != "__init__") continue;
      for (const std::size_t imported : graph_->imported_by(file)) used.insert(imported);
    }
    return used;
  }

  void add_from(std::optional<std::size_t> start, bool is_likely) {
    const UseGraph::Reach first = graph_->reach(start, std::nullopt);
    add(first.files, start, is_likely);
    for (std::size_t i = 0; i < std::min(first.rivals.size(), most_rivals); ++i)
      add(graph_->reach(start, first.rivals[i]).files, start, is_likely);
  }

  void add(const std::set<std::size_t>& reached, std::optional<std::size_t> start, bool is_likely) {
    Candidate candidate{
        .language = &language_, .has_entry = start.has_value(), .is_likely = is_likely, .is_driven = !start};
    std::optional<std::size_t> lead = start;
    for (std::size_t file = 0; file < places_.size(); ++file) {
      const bool used = reached.contains(file);
      const bool could_join = !language_.builds_folders && !graph_->starts_a_linked_program(file) &&
                              !is_test_or_boilerplate(graph_->name(file));
      if (used) candidate.files.push_back(places_[file]);
      if (used || could_join) candidate.widest.push_back(places_[file]);
      if (used && !lead && language_.compiles(graph_->name(file))) lead = file;
    }
    if (candidate.files.empty()) return;
    candidate.lead = lead ? places_[*lead] : candidate.files.front();
    candidate.files = lead_first(candidate.files, candidate.lead);
    candidate.widest = lead_first(candidate.widest, candidate.lead);
    found_.push_back(std::move(candidate));
  }

  static std::vector<std::size_t> lead_first(std::vector<std::size_t> files, std::size_t lead) {
    std::stable_partition(files.begin(), files.end(), [lead](std::size_t file) { return file == lead; });
    return files;
  }

  const Language& language_;
  const ProvidedFiles& frame_;
  std::vector<std::size_t> places_;  // Of the graph's first files, which are the student's, in the whole list.
  std::optional<UseGraph> graph_;
  std::vector<Candidate> found_;
};

}  // namespace

bool has_starting_name(const fs::path& file) {
  return has(Strings{"__main__", "main", "index"}, lower(fs::path(without_copy_number(file)).stem().native()));
}

std::vector<Candidate> programs_among(const std::vector<NamedFile>& files, const LanguageTable& languages,
                                      const ProvidedFilesFor& provided_files_for) {
  std::set<const Language*> spoken;
  for (const NamedFile& file : files) spoken.insert(languages.for_file(file.name));
  const bool only_headers = spoken == std::set<const Language*>{nullptr};
  std::vector<Candidate> found;
  for (const Language& language : languages.all()) {
    const bool may_take_headers =
        only_headers && found.empty() && !language.companions.empty() && languages.allows(language);
    if (spoken.contains(&language) || may_take_headers)
      append(found, ProgramFinder(files, language, provided_files_for(language), languages).run());
  }
  // A notebook beside a program is most often its draft.
  const auto is_program = [&](const Candidate& one) {
    return one.is_likely && !is_from_notebook(files[one.lead].content);
  };
  if (std::ranges::any_of(found, is_program)) {
    for (Candidate& candidate : found) candidate.is_likely = is_program(candidate);
  }
  return found;
}

}  // namespace judge
