#include "compile/compiler.h"

#include <csignal>

#include "base/log.h"
#include "base/store/resources.h"
#include "base/text/unicode.h"

namespace judge {
namespace {

constexpr Bytes largest_binary = mebibytes(64);
constexpr Bytes largest_build = mebibytes(256);
constexpr std::size_t longest_message = 8000;

std::string explain_failure(const Recipe& recipe, const Outcome& outcome, const std::string& said) {
  switch (outcome.ending.stop) {
    case Stop::cpu: return fmt::format("compiling took more than {}", to_string(recipe.limits.cpu));
    case Stop::memory:
    case Stop::huge_request:
      return fmt::format("compiling took more than {} of memory", to_string(recipe.limits.memory));
    case Stop::scratch: return "the build " + describe(outcome.ending);
    case Stop::starved: throw Fault("the compiler {}", describe(outcome.ending));
    default: break;
  }
  if (outcome.ending.stop == Stop::output || contains(said, "File size limit exceeded")) {
    return fmt::format("the compiled program is larger than {}", to_string(largest_binary));
  }
  if (trim(said).empty() || outcome.ending.stop != Stop::none) return "the compiler " + describe(outcome.ending);
  return clipped(trim(said), longest_message);
}

std::vector<NamedFile> products_in(const fs::path& folder, const Recipe& recipe) {
  const bool may_be_all = !recipe.runs_a_script || has(recipe.language.run, "{program}/program");
  if (may_be_all && fs::is_regular_file(fs::symlink_status(folder / "program")) && !fs::exists(folder / "run"))
    return {{"program", read_file(folder / "program")}};
  std::vector<NamedFile> products;
  for (fs::recursive_directory_iterator at(folder); at != end(at); ++at) {
    const fs::directory_entry& entry = *at;
    if (recipe.runs_a_script && entry.path().filename().native().starts_with('.')) at.disable_recursion_pending();
    // A link that leads elsewhere would have the judge read a file for the sandboxed program.
    if (entry.is_regular_file() && is_within(fs::canonical(entry.path()), folder)) {
      products.push_back({entry.path().lexically_relative(folder), read_file(entry.path())});
    }
  }
  return products;
}

// Without hidden folders, where Cargo keeps its work.
Bytes size_below(const fs::path& folder) {
  Bytes size;
  for (fs::recursive_directory_iterator entry(folder); entry != end(entry); ++entry) {
    if (entry->path().filename().native().starts_with('.')) entry.disable_recursion_pending();
    if (entry->is_regular_file()) size += bytes(entry->file_size());
  }
  return size;
}

}  // namespace

const Toolchain& Compiler::toolchain(const Language& language) {
  return toolchains_.get(key_for(language.id, language.tool, language.usable, language.needs, language.depends),
                         [&] { return find_toolchain(language, sandbox_, cache_); });
}

std::string Compiler::absence_of(const Language& language) {
  try {
    if (language.optional) toolchain(language);
    return {};
  } catch (const Fault& fault) {
    return fault.what();
  }
}

Digest Compiler::key_of(const Recipe& recipe) {
  Recipe compiled = recipe;
  compiled.language = recipe.language.without_allowance();
  return key_for(version(), compiled.digest(), toolchain(recipe.language).digest);
}

struct Compiler::Attempt {
  TempDir folder;
  Outcome outcome;
  std::string said;
  bool took_shortcuts = false;
};

Compiler::Attempt Compiler::attempt(const Recipe& recipe, const Command& command, bool quickly) {
  const Language& language = recipe.language;
  Attempt attempt;
  write_runnable(attempt.folder.path(), recipe.layout.files);
  View view{toolchain(language).readable, {attempt.folder.path()}, true, Author::student, recipe.limits.memory};
  view.processes = recipe.runs_a_script ? most_processes : 1;
  Strings flags = language.flags;
  Strings sources = recipe.layout.sources;
  std::optional<TempDir> reference;
  if (!language.header_flag.empty() && recipe.role != Role::submission) {
    write_files(reference.emplace() / "reference", resources_below("reference/"));
    Sandbox::make_readable(reference->path());
    view.readable.push_back(reference->path());
    append(flags, {language.header_flag, reference->path()});
  }
  // The judge's own parts hold no word of a student's, so they are not compiled again for the sake of a plain error.
  const bool links_parts = language.fast_linker && SpeedUps::are_wanted();
  attempt.took_shortcuts = language.fast_linker && quickly;
  Strings objects;
  for (const Recipe& part : links_parts ? recipe.parts() : std::vector<Recipe>{}) {
    const std::string& source = part.layout.sources.front();
    if (!quickly && !source.starts_with("./judge_")) continue;
    const Compiled object = compile_once(part);
    if (!object.error.empty() && quickly) {
      attempt.outcome.ending.exit_code = 1;
      return attempt;
    }
    if (!object.error.empty()) continue;
    std::erase(sources, source);
    write_file(attempt.folder / objects.emplace_back(fmt::format("judge_part_{}.o", objects.size())),
               object.files.front().content);
  }
  flags.insert(flags.begin(), objects.begin(), objects.end());
  if (attempt.took_shortcuts) {
    append(flags, SpeedUps::linker_flags());
    // They cost next to nothing now, and spare a failing program a second compilation.
    std::ranges::copy_if(language.warn, std::back_inserter(flags),
                         [](const std::string& word) { return word.starts_with("-W"); });
    Precompiled* precompiled = speed_ups_.precompiled_for(recipe);
    if (const fs::path header = precompiled != nullptr ? precompiled->header_for(headers_of(recipe)) : "";
        !header.empty()) {
      append(view.readable, ToolchainRunner::shown_for(header.parent_path()));
      append(flags, {"-include", header});
    }
  }
  auto values = toolchain(language).placeholders();
  append(flags, recipe.layout.libraries);
  values["sources"] = sources;
  values["package"] = recipe.layout.as_package(language);
  values["entry"] = {recipe.layout.entry};
  values["flags"] = flags;
  values["folder"] = {attempt.folder.path()};
  const Fd output = Fd::in_memory();
  Job job{.command = expand(command, values),
          .limits = {recipe.limits.cpu, recipe.limits.cpu * 2, recipe.limits.memory, largest_binary},
          .output = &output,
          .folder = attempt.folder.path(),
          .environment = expand(language.environment, values)};
  if (recipe.runs_a_script) job.environment.push_back(toolchain(language).path_setting(usual_path));
  if (ClassArchives* archives = quickly ? speed_ups_.archives_for(language, recipe.library) : nullptr) {
    const ClassArchives::Flags archived = archives->flags();
    append(view.readable, ToolchainRunner::shown_for(archived.folder));
    job.command.insert(job.command.begin() + 1, archived.of_compiler.begin(), archived.of_compiler.end());
  }
  // Huge pages for the compiler's heap save it thousands of page faults.
  if (attempt.took_shortcuts) job.environment.emplace_back("GLIBC_TUNABLES=glibc.malloc.hugetlb=1");
  attempt.outcome = Box(sandbox_, view).run(job);
  log_detail(fmt::format("{}: {} in {}", join(job.command, " "), describe(attempt.outcome.ending),
                         to_string(attempt.outcome.used.cpu)));
  attempt.said = replace_all(output.head(bytes(longest_message)) + attempt.outcome.errors,
                             attempt.folder.path().string() + "/", "");
  return attempt;
}

Compiler::Compiled Compiler::compile(const Recipe& recipe) {
  if (recipe.language.compile.empty()) return {recipe.layout.files};
  if (WarmCompiler* warm = speed_ups_.warm_compiler_for(recipe.language)) {
    const TempDir folder;
    if (warm->compile(recipe, speed_ups_.archives_for(recipe.language, recipe.library)->flags(), folder.path()))
      return {products_in(folder.path(), recipe)};
  }
  Attempt made = attempt(recipe, recipe.language.compile, SpeedUps::are_wanted());
  // The plain compiler has the last word on any error, and near 2 GiB of static data, where linkers disagree.
  const bool failed_by_itself = !made.outcome.ending.clean() && made.outcome.ending.stop == Stop::none;
  if (made.took_shortcuts && ((failed_by_itself && !has(recipe.layout.libraries, "-c")) ||
                              loaded_size(made.folder / "program") > mebibytes(1900)))
    made = attempt(recipe, recipe.language.compile, false);
  if (made.outcome.ending.clean() && recipe.runs_a_script && size_below(made.folder.path()) > largest_build)
    return {.error = fmt::format("the build leaves more than {} of files", to_string(largest_build))};
  if (made.outcome.ending.clean())
    return {products_in(made.folder.path(), recipe), "", made.took_shortcuts ? std::optional(made.said) : std::nullopt};
  if (recipe.runs_a_script && made.outcome.level_limited)
    throw Fault("this machine's sandbox refused the build {}; see `judge doctor`", made.outcome.refused);
  const bool lacks_a_command = made.outcome.ending.exit_code == 127 && contains(made.said, ": not found");
  if (recipe.runs_a_script && lacks_a_command && !contains(made.said, "./"))
    throw Fault("the build needs a program that is not installed: {}", first_line(trim(made.said)));
  require_room(temp_root(), largest_binary * 2);  // A full disk is not the student's fault.
  if (made.outcome.ending.stop == Stop::none && !recipe.runs_a_script &&
      (made.outcome.ending.signal == SIGKILL || contains(made.said, ": fatal error: Killed signal"))) {
    throw Fault("something outside the judge killed the compiler; is the machine short of memory? Try a lower -j");
  }
  return {.error = explain_failure(recipe, made.outcome, made.said)};
}

Compiler::Compiled Compiler::compile_once(const Recipe& recipe) {
  const Digest key = key_of(recipe);
  const std::shared_ptr<std::mutex> turn = compiling_.of(key);
  const std::scoped_lock lock(*turn);
  if (const auto packed = cache_.get("programs", key)) return {unpack_files(*packed)};
  Compiled compiled = compile(recipe);
  if (compiled.error.empty()) cache_.put("programs", key, pack_files(compiled.files));
  if (compiled.warnings) cache_.put("warnings", key, *compiled.warnings);
  return compiled;
}

Build Compiler::build(const Recipe& recipe) {
  toolchain(recipe.language);  // First, as a missing compiler outranks any fault in the source.
  if (!recipe.layout.error.empty()) return {.error = recipe.layout.error};
  const Compiled compiled = compile_once(recipe);
  if (!compiled.error.empty()) {
    require_working(recipe.language);
    return {.error = compiled.error};
  }
  Program::Parts parts{{},          recipe.language,   toolchain(recipe.language), recipe.layout.entry,
                       recipe.role, recipe.layout.data};
  if (ClassArchives* archives = speed_ups_.archives_for(recipe.language, recipe.library)) {
    const ClassArchives::Flags archived = archives->flags();
    append(parts.toolchain.readable, ToolchainRunner::shown_for(archived.folder));
    parts.language.run.insert(parts.language.run.begin() + 1, archived.of_runtime.begin(), archived.of_runtime.end());
  }
  write_runnable(parts.folder.path(), compiled.files);
  return {.program = std::make_shared<Program>(sandbox_, std::move(parts))};
}

std::string Compiler::warnings(Recipe recipe) {
  if (auto known = recipe.language.warn.empty() ? std::nullopt : cache_.get("warnings", key_of(recipe)))
    return std::move(*known);
  recipe.layout.sources = recipe.own_sources();
  recipe.layout.apart.clear();
  recipe.layout.libraries.clear();
  return recipe.language.warn.empty() || recipe.layout.sources.empty()
             ? ""
             : attempt(recipe, recipe.language.warn, true).said;
}

// A compiler that refuses even the language's smallest program is broken, or has been given a bad flag.
void Compiler::require_working(const Language& language) {
  if (language.smallest.empty()) return;
  const std::string& error = broken_.get(language.digest(), [&] { return compile(smallest_recipe(language)).error; });
  if (!error.empty())
    throw Fault("{} cannot compile even an empty program; check its flags and run `judge doctor`:\n{}", language.tool,
                error);
}

std::string Compiler::version_of(const Language& language) {
  const Toolchain& found = toolchain(language);
  const Fd output = Fd::in_memory();
  const Outcome outcome = Box(sandbox_, {.readable = found.readable, .forks = true})
                              .run({.command = expand(language.version, found.placeholders()),
                                    .limits = {.cpu = 20s, .wall = 20s, .memory = mebibytes(1024)},
                                    .output = &output,
                                    .environment = expand(language.environment, found.placeholders())});
  const std::string said = output.content() + outcome.errors;
  if (!outcome.ending.clean())
    throw Fault("{} {} in the sandbox: {}", found.tool.string(), describe(outcome.ending), first_line(said));
  const std::vector<std::string_view> lines = lines_of(said);
  const auto own = std::ranges::find_if(lines, [](std::string_view line) { return !contains(line, "warning:"); });
  return std::string(own != lines.end() ? *own : first_line(said));
}

}  // namespace judge
