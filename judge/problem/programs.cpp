#include "problem/programs.h"

#include "base/text/encoding.h"
#include "problem/parts.h"

namespace judge {
namespace {

// The programs directly inside `folder`. Headers go with them; any other stray file is a departure.
std::vector<fs::path> programs_in(const fs::path& folder, Problem& problem) {
  if (fs::is_regular_file(folder / "run") || fs::is_regular_file(folder / "build")) return {folder};
  std::vector<fs::path> programs;
  for (const fs::path& path : visible_entries(folder)) {
    if (fs::is_directory(path) ? !files_below(path).empty()
                               : problem.languages.for_file(path) != nullptr || is_validator_script(path)) {
      programs.push_back(path);
    } else if (!problem.languages.is_companion(path)) {
      problem.departures.push_back({path, "not a program in a known language, so it is not run"});
    }
  }
  return programs;
}

void find_output_validators(Problem& problem) {
  const Yaml& validation = problem.spec["validation"];
  const bool declared = has(words_of(lower(validation.text_or(""))), "custom") || !problem.is_batch();
  const fs::path one = problem.folder / "output_validator";
  const fs::path several = problem.folder / "output_validators";
  if (!visible_entries(one).empty()) {
    // A draft of the format put the program in a folder of its own inside.
    const std::vector<fs::path> inside = visible_entries(one);
    problem.output_validators = {inside.size() == 1 && fs::is_directory(inside.front()) ? inside.front() : one};
  } else if (declared || !problem.legacy) {
    problem.output_validators = programs_in(several, problem);
  } else if (!visible_entries(several).empty()) {
    problem.unsupported.push_back({several, R"(not used, as problem.yaml lacks "validation: custom")"});
  }
  if (declared && problem.output_validators.empty()) {
    (validation ? validation : problem.spec["type"])
        .fail("this needs a custom validator, but there is none",
              {"put it in {}/", (problem.legacy ? several : one).filename().string()});
  }
  if (!problem.is_batch() && problem.output_validators.size() > 1)
    throw InputError(several, "an interactive or multi-pass problem takes one validator", "keep one");
}

void add_headers_beside(Source& source, const fs::path& folder) {
  for (std::size_t i = 0; i < source.files.size() && i < most_source_files; ++i) {
    const std::string text = source.files[i].content;
    for (const std::string_view line : lines_of(text)) {
      const std::vector<std::string_view> parts = split(line, '"');
      if (!trim(line).starts_with('#') || parts.size() < 3 || !contains(parts[0], "include")) continue;
      const std::string name(parts[1]);
      const bool beside = !contains(name, "..") && !name.starts_with('/') && fs::is_regular_file(folder / name);
      if (beside && std::ranges::count(source.files, name, &NamedFile::name) == 0)
        source.files.push_back({name, read_text(folder / name)});
    }
  }
}

}  // namespace

bool is_validator_script(const fs::path& path) { return path.extension() == ".ctd" || path.extension() == ".viva"; }

void find_programs(Problem& problem) {
  if (!problem.testlib) find_output_validators(problem);
  for (const char* folder : {"input_validators", "input_format_validators"})
    append(problem.input_validators, programs_in(problem.folder / folder, problem));
  const std::vector<fs::path> graders = programs_in(problem.folder / "graders", problem);
  if (graders.size() > 1) throw InputError(problem.folder / "graders", "there is more than one grader", "keep one");
  if (!graders.empty()) problem.grader = graders.front();
  if (const fs::path folder = problem.folder / "static_validator"; fs::exists(folder)) {
    problem.unsupported.push_back(
        {folder, "static validation is not supported, so its verdicts and scores are left out"});
  }
}

std::string with_constants(std::string text, const Problem& problem) {
  for (const auto& [name, value] : problem.constants) text = replace_all(text, fmt::format("{{{{{}}}}}", name), value);
  return text;
}

Source load_package_program(const fs::path& path, Role role, const Problem& problem) {
  Source source = load_source(path, role, problem.languages, problem.encoding);
  const std::size_t own = source.files.size();
  if (!fs::is_directory(path)) add_headers_beside(source, path.parent_path());
  for (std::vector<NamedFile>& files : source.alternatives) {
    files.insert(files.end(), source.files.begin() + static_cast<std::ptrdiff_t>(own), source.files.end());
    for (NamedFile& file : files) file.content = with_constants(std::move(file.content), problem);
  }
  for (NamedFile& file : source.files) {
    file.content = with_constants(std::move(file.content), problem);
    const std::string_view shebang = first_line(file.content);
    if (file.name.ends_with(".py") && shebang.starts_with("#!") && contains(shebang, "python2") && !is_scripted(source))
      source.language = "python2";
  }
  return source;
}

Source load_example(const Example& example, const Problem& problem) {
  Source source = load_package_program(example.path, Role::example, problem);
  if (!example.language.empty()) source.language = example.language;
  source.entry = example.entry;
  return source;
}

std::vector<NamedFile> included_files(const Problem& problem, const Language& language) {
  const fs::path root = problem.folder / "include";
  const std::vector<fs::path> folders = visible_entries(root);
  const Language* twin = language.extensions.empty()
                             ? nullptr
                             : problem.languages.named(language.extensions.front().substr(1));  // PyPy takes Python's.
  const auto own = std::ranges::find_if(folders, [&](const fs::path& folder) {
    return language.is_called(folder.filename().native()) ||
           (twin != nullptr && twin->is_called(folder.filename().native()));
  });
  const fs::path folder = own != folders.end() ? *own : root / "default";
  return has(folders, folder) ? load_package_program(folder, Role::example, problem).files : std::vector<NamedFile>{};
}

}  // namespace judge
