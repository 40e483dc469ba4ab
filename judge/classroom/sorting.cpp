#include "classroom/sorting.h"

#include <set>

#include "base/unicode.h"

namespace judge {
namespace {

using HandedFiles = std::vector<const HandedFile*>;

// Whether `id` is a word of `name`, or a run of its words: "sos" in "HW3_SOS (1)" and "mySos", but not in "isosceles".
bool loosely_names(const std::string& name, const std::string& id) {
  Strings words(1);
  for (std::size_t i = 0; i < name.size(); ++i) {
    const char c = name[i];
    const char before = i > 0 ? name[i - 1] : ' ';
    const bool is_break = static_cast<unsigned char>(c) < 0x80 && !is_letter(c) && !is_digit(c);
    if (is_break || is_digit(c) != is_digit(before) || (c != lower(c) && before == lower(before))) words.emplace_back();
    words.back() += c;
  }
  const std::string wanted = folded(id);
  for (std::size_t first = 0; first < words.size(); ++first) {
    std::string run;
    for (std::size_t last = first; last < words.size() && run.size() < wanted.size(); ++last)
      run += folded(words[last]);
    if (run == wanted) return true;
  }
  return false;
}

bool is_main_function_at(std::string_view code, std::size_t at) {
  return (at == 0 || !is_name_char(code[at - 1])) && trim(code.substr(at + 4)).starts_with('(');
}

// Whether the file starts a program, as opposed to helping another file.
bool starts_program(const HandedFile& file, const HandedFiles& all, const LanguageTable& languages) {
  const Language* language = languages.for_file(file.name);
  if (language == nullptr || !file.code) return false;
  if (all.size() == 1) return true;
  const std::string stem = fs::path(file.restored.empty() ? file.name : file.restored).stem();
  const bool used = std::ranges::any_of(all, [&](const HandedFile* other) {
    const auto uses = [&](const std::string& lead) {
      const std::string_view text = other->code ? std::string_view(*other->code) : "";
      const std::size_t at = text.find(lead + stem);
      const std::size_t end = at + lead.size() + stem.size();
      return at != std::string_view::npos && end < text.size() && !is_name_char(text[end]);
    };
    return other != &file && std::ranges::any_of(Strings{"import ", "from ", "mod ", "'./", "\"./"}, uses);
  });
  if (language->entry == EntryRule::python || language->entry == EntryRule::main) return !used;
  const std::string code = code_only(*file.code);
  for (std::size_t at = 0; (at = code.find("main", at)) != std::string::npos; ++at) {
    if (is_main_function_at(code, at)) return true;
  }
  return false;
}

class Sorter {
 public:
  Sorter(const HandedFiles& files, const Assignment& assignment)
      : files_(files),
        assignment_(assignment),
        languages_(assignment.problems.front().problem.languages),
        starts_(assignment.problems.size()) {
    sorting_.problems.resize(starts_.size());
  }

  Sorting run(const std::map<const HandedFile*, std::size_t>& settled) {
    HandedFiles nameless;
    HandedFiles helpers;
    for (const HandedFile* file : files_) {
      if (settled.contains(file)) continue;
      if (!starts_program(*file, files_, languages_)) {
        helpers.push_back(file);
      } else if (const std::vector<std::size_t> named = named_by(*file); named.size() == 1) {
        starts_[named.front()].push_back(file);
      } else {
        nameless.push_back(file);
      }
    }
    for (std::size_t problem = 0; problem < starts_.size(); ++problem) prefer_own_name(problem, nameless);
    for (const auto& [file, problem] : settled) {
      append(sorting_.superseded, std::exchange(starts_[problem], {}));
      sorting_.problems[problem].files.push_back(file);
    }
    if (starts_.size() == 1 && !settled.empty()) append(sorting_.superseded, std::exchange(nameless, {}));
    if (starts_.size() == 1 && starts_.front().empty()) starts_.front() = std::exchange(nameless, {});
    for (std::size_t problem = 0; problem < starts_.size(); ++problem) choose(problem);
    for (const HandedFile* file : nameless) leave(file, "its name does not tell which problem it is for");
    for (const HandedFile* file : helpers) place_helper(file);
    return sorting_;
  }

 private:
  [[nodiscard]] std::vector<std::size_t> named_by(const HandedFile& file) const {
    const std::vector<std::size_t> named = problems_named_by(file.name, assignment_);
    return named.size() == 1 || file.restored.empty() ? named : problems_named_by(file.restored, assignment_);
  }

  void leave(const HandedFile* file, std::string reason) { sorting_.unmatched.emplace_back(file, std::move(reason)); }

  // In sos_work.zip, sos.c is the one for sos, and not game.c beside it.
  void prefer_own_name(std::size_t problem, HandedFiles& nameless) {
    HandedFiles& starts = starts_[problem];
    const auto is_exact = [&](const HandedFile* file) {
      return same_ignoring_case(fs::path(file->name).stem().native(), assignment_.problems[problem].problem.id);
    };
    const auto by_folder = [&](const HandedFile* file) {
      return problems_named_by(fs::path(file->name).filename(), assignment_).empty();
    };
    if (!assignment_.problems[problem].files.empty() || std::ranges::none_of(starts, is_exact)) return;
    std::ranges::copy_if(starts, std::back_inserter(nameless), by_folder);
    std::erase_if(starts, by_folder);
  }

  void choose(std::size_t problem) {
    const HandedFiles& starts = starts_[problem];
    if (starts.empty()) return;
    const HandedFile* latest = std::ranges::max(starts, {}, &HandedFile::serial);
    // The platform's renaming shows that these are uploads of one file.
    const bool versions = !latest->restored.empty() && std::ranges::all_of(starts, [&](const HandedFile* file) {
      return file->restored == latest->restored;
    });
    const bool copies = std::ranges::all_of(starts, [&](const HandedFile* file) { return file->code == latest->code; });
    sorting_.problems[problem].doubtful = !versions && !copies;
    for (const HandedFile* file : starts) {
      if (!versions && !copies) {
        leave(file, fmt::format("it is one of {} programs that could be for {}", starts.size(),
                                assignment_.problems[problem].problem.id));
      } else {
        (file == latest ? sorting_.problems[problem].files : sorting_.superseded).push_back(file);
      }
    }
  }

  // A helper goes with each program of its language that it could be part of.
  void place_helper(const HandedFile* file) {
    const std::vector<std::size_t> named = named_by(*file);
    const Language* language = languages_.for_file(file->name);
    bool placed = false;
    for (std::size_t problem = 0; problem < starts_.size(); ++problem) {
      Sorting::Work& work = sorting_.problems[problem];
      const bool is_for_it = named.empty() ? starts_.size() == 1 : has(named, problem);
      if (work.files.empty()) {
        if (!is_for_it || work.doubtful || language == nullptr)
          continue;  // Else it is judged as it is, and told that it has no main.
      } else {
        const Language* main_language = languages_.for_file(work.files.front()->name);
        const bool fits =
            language == nullptr ? main_language != nullptr && main_language->gcc_style : language == main_language;
        if (!fits || (!is_for_it && (!named.empty() || !is_mentioned(*file, work.files)))) continue;
      }
      work.files.push_back(file);
      placed = true;
    }
    if (!placed) leave(file, "it starts no program, and no program is seen to use it");
  }

  static bool is_mentioned(const HandedFile& file, const HandedFiles& users) {
    const std::string stem = fs::path(file.restored.empty() ? file.name : file.restored).stem();
    return std::ranges::any_of(users,
                               [&](const HandedFile* user) { return user->code && contains(*user->code, stem); });
  }

  const HandedFiles& files_;
  const Assignment& assignment_;
  const LanguageTable& languages_;
  std::vector<HandedFiles> starts_;
  Sorting sorting_;
};

}  // namespace

std::vector<std::size_t> problems_named_by(const std::string& path, const Assignment& assignment) {
  std::vector<std::size_t> named;
  for (fs::path part = path; named.empty() && part.has_filename(); part = part.parent_path()) {
    const std::string name = part.filename();
    for (std::size_t i = 0; i < assignment.problems.size(); ++i) {
      const AssignedProblem& assigned = assignment.problems[i];
      const auto matches = [&](const std::string& glob) {
        return glob_matches(lower(glob), lower(contains(glob, "/") ? part.native() : name));
      };
      if (assigned.files.empty() ? loosely_names(part == path ? part.stem().string() : name, assigned.problem.id)
                                 : std::ranges::any_of(assigned.files, matches))
        named.push_back(i);
    }
  }
  return named;
}

Sorting sort_files(const HandedFiles& files, const std::map<const HandedFile*, std::size_t>& settled,
                   const Assignment& assignment) {
  return Sorter(files, assignment).run(settled);
}

std::vector<NamedFile> as_source(const HandedFiles& files) {
  std::set<std::string> restored;
  for (const HandedFile* file : files) restored.insert(file->restored.empty() ? file->name : file->restored);
  std::vector<NamedFile> source;
  fs::path shared = fs::path(files.front()->name).parent_path();
  for (const HandedFile* file : files) {
    source.push_back({restored.size() == files.size() && !file->restored.empty() ? file->restored : file->name,
                      file->code.value_or("")});
    while (!shared.empty() && !source.back().name.starts_with(shared.string() + "/")) shared = shared.parent_path();
  }
  for (NamedFile& file : source) file.name.erase(0, shared.empty() ? 0 : shared.native().size() + 1);
  return source;
}

}  // namespace judge
