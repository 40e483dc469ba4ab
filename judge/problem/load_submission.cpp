#include "problem/load_submission.h"

#include "base/log.h"
#include "problem/programs.h"
#include "source/project/roots.h"

namespace judge {
namespace {

Work work_in(const fs::path& path, const Problem& problem) {
  Work work;
  Bytes size;
  const bool is_folder = fs::is_directory(path);
  // A Python package is imported by its folder's name.
  const bool is_package = is_folder && (fs::exists(path / "__init__.py") || fs::exists(path / "__main__.py"));
  for (const fs::path& below : is_folder ? files_below(path) : std::vector{full_path(path).filename()}) {
    const fs::path file = is_folder ? path / below : path;
    const fs::path name = is_package ? full_path(path).filename() / below : below;
    if (*below.begin() == "target" && fs::exists(path / "Cargo.toml")) continue;
    if (problem.submissions.languages.is_code(name)) {
      work.code.push_back(SavedFile::of(name, read_file(file, largest_source), problem.submissions.encoding));
      size += bytes(work.code.back().text.size());
    } else if (fs::is_regular_file(file) && bytes(fs::file_size(file)) <= largest_data_file &&
               work.data.size() < most_source_files) {
      work.data.push_back({name, read_file(file)});
    }
    if (work.code.size() > most_source_files || size > largest_source) {
      throw InputError(path,
                       {"a program may have {} files and {} in all", most_source_files, to_string(largest_source)},
                       "give the folder of one program");
    }
  }
  return work;
}

Source program_at(const fs::path& path, const Problem& problem) {
  Memo<ProvidedFiles> frames;
  const auto provided = [&](const Language& language) -> const ProvidedFiles& {
    return frames.get(language.id, [&] { return provided_files_for(problem, language); });
  };
  OnlyProgram found = only_program(work_in(path, problem), problem, provided, path);
  for (const std::string& notice : found.notices) log_warning(notice);
  found.source.name = full_path(path).filename();
  return std::move(found.source);
}

}  // namespace

OnlyProgram only_program(const Work& work, const Problem& problem, const ProvidedFilesFor& provided,
                         const Place& place) {
  std::vector<Candidate> programs = programs_in(work, problem.submissions.languages, provided);
  keep_best(programs, [&](const Candidate& program) {
    const fs::path lead = work.code[program.lead].name;
    return std::tuple(program.is_likely, same_ignoring_case(lead.stem().native(), problem.id), has_starting_name(lead));
  });
  if (programs.empty()) return {};
  const Candidate& program = programs.front();
  if (programs.back().lead != program.lead && !(program.is_whole_folder && programs.back().root == program.root)) {
    throw InputError(
        place, {"both {} and {} start a program", work.code[program.lead].name, work.code[programs.back().lead].name},
        {"call the one that counts main{}, or move the other away", program.language->extensions.front()});
  }
  Source source = assemble(work, program, program.files);
  if (Source widest = assemble(work, program, program.widest);
      program.widest.size() > program.files.size() && widest.entry == source.entry)
    source.alternatives.push_back(std::move(widest.files));
  OnlyProgram found{std::move(source)};
  for (const std::size_t file : program.files) {
    if (const auto notice = guess_notice(work.code[file], *program.language))
      found.notices.push_back(work.code[file].name + ": " + *notice);
  }
  return found;
}

Source load_submission(const fs::path& path, const Problem& problem) {
  if (!fs::exists(path)) throw InputError(path, "no such file", "check the path");
  const auto own = std::ranges::find(problem.examples, full_path(path),
                                     [](const Example& example) { return full_path(example.path); });
  Source source = own != problem.examples.end() ? load_example(*own, problem) : program_at(path, problem);
  if (language_of(source, problem.submissions.languages) == nullptr) {
    Strings extensions;
    for (const Language& language : problem.submissions.languages.all()) {
      if (!has(extensions, language.extensions.front())) extensions.push_back(language.extensions.front());
    }
    throw InputError(path, "its language cannot be told from its name",
                     {"use one of {} (an input of your own goes after --input)", join(extensions, " ")});
  }
  return source;
}

}  // namespace judge
