#include "compile/compiler.h"

#include <csignal>
#include <numeric>

#include "base/log.h"
#include "base/store/resources.h"
#include "base/text/unicode.h"

namespace judge {
namespace {

constexpr Bytes largest_binary = mebibytes(64);
constexpr std::size_t longest_message = 8000;

// A fast linker, if there is one that the sandbox shows.
Strings linker_flags() {
  if (fs::exists("/usr/bin/ld.mold"))
    return {"-fuse-ld=mold", "-fno-use-linker-plugin", "-Wl,--no-threads,--no-fork,--build-id=none"};
  if (fs::exists("/usr/bin/ld.gold")) return {"-fuse-ld=gold", "-fno-use-linker-plugin", "-Wl,--build-id=none"};
  return {};
}

Strings own_sources(const Layout& layout) {
  Strings sources = layout.sources;
  for (const std::vector<NamedFile>& part : layout.apart) std::erase(sources, "./" + part.front().name);
  return sources;
}

// Empty if it has several.
std::string_view only_source(const Recipe& recipe) {
  const Strings sources = own_sources(recipe.layout);
  for (const NamedFile& file : recipe.layout.files) {
    if (sources == Strings{"./" + file.name}) return file.content;
  }
  return {};
}

HeaderSet headers_of(const Recipe& recipe) { return leading_headers(only_source(recipe)); }

bool takes_shortcuts() { return environment("JUDGE_PLAIN_COMPILE").empty(); }

// The recipes that make an object file of each part that is compiled apart.
std::vector<Recipe> parts_of(const Recipe& recipe) {
  std::vector<Recipe> parts;
  for (const std::vector<NamedFile>& files : recipe.layout.apart) {
    Recipe& part = parts.emplace_back(recipe);
    part.layout = {.files = files, .sources = {"./" + files.front().name}, .libraries = {"-c"}};
  }
  return parts;
}

std::string explain_failure(const Recipe& recipe, const Outcome& outcome, const std::string& said) {
  switch (outcome.ending.stop) {
    case Stop::cpu: return fmt::format("compiling took more than {}", to_string(recipe.limits.cpu));
    case Stop::memory:
    case Stop::huge_request:
      return fmt::format("compiling took more than {} of memory", to_string(recipe.limits.memory));
    case Stop::starved: throw Fault("the compiler {}", describe(outcome.ending));
    default: break;
  }
  if (outcome.ending.stop == Stop::output || contains(said, "File size limit exceeded")) {
    return fmt::format("the compiled program is larger than {}", to_string(largest_binary));
  }
  if (trim(said).empty() || outcome.ending.stop != Stop::none) return "the compiler " + describe(outcome.ending);
  return clipped(trim(said), longest_message);
}

std::vector<NamedFile> products_in(const fs::path& folder) {
  if (fs::is_regular_file(fs::symlink_status(folder / "program")) && !fs::exists(folder / "run"))
    return {{"program", read_file(folder / "program")}};
  std::vector<NamedFile> products;
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    // A link that leads elsewhere would have the judge read a file for the sandboxed program.
    if (entry.is_regular_file() && is_within(fs::canonical(entry.path()), folder)) {
      products.push_back({entry.path().lexically_relative(folder), read_file(entry.path())});
    }
  }
  return products;
}

void write_runnable(const fs::path& folder, const std::vector<NamedFile>& files) {
  write_files(folder, files);
  for (const NamedFile& file : files) fs::permissions(folder / file.name, fs::perms::owner_exec, fs::perm_options::add);
}

}  // namespace

const Language& script_language() {
  // Through the shell, which runs a script that lacks a #! line, where exec would refuse it.
  static const Language language{
      .id = "script",
      .name = "build and run scripts",
      .tool = "sh",
      .compile = {"/bin/sh", "-c",
                  "if [ -e build ]; then ./build || exit; fi; [ -e run ] || { echo 'build made no run' >&2; exit 1; }"},
      .run = {"/bin/sh", "-c", R"(exec "$0" "$@")", "{program}/run"},
      .needs = {"/etc/python3*", "/etc/java*"}};
  return language;
}

Recipe::Recipe(const Source& source, const Language& chosen, CompileLimits compile_limits)
    : layout(is_scripted(source) ? Layout{.files = source.files} : lay_out(source, chosen)),
      language(chosen),
      role(source.role),
      limits(compile_limits) {}

Recipe Recipe::sanitized() const {
  Recipe recipe = *this;
  recipe.language.compile = language.sanitize;
  recipe.language.precompile = language.precompile_sanitized;
  append(recipe.language.environment,
         {"ASAN_OPTIONS=detect_leaks=0:handle_abort=1:handle_sigill=1:allocator_may_return_null=1",
          "UBSAN_OPTIONS=print_stacktrace=1"});
  return recipe;
}

Recipe Recipe::watching_leaks() const {
  Recipe recipe = sanitized();
  append(recipe.language.flags, words_of("-fno-sanitize=undefined -U_GLIBCXX_ASSERTIONS "
                                         "--param=asan-instrument-reads=0 --param=asan-instrument-writes=0 "
                                         "--param=asan-stack=0 --param=asan-globals=0 -Wl,--wrap=main"));
  recipe.language.environment.insert(
      recipe.language.environment.begin(),
      "ASAN_OPTIONS=detect_leaks=0:alloc_dealloc_mismatch=0:new_delete_type_mismatch=0:malloc_context_size=16");
  recipe.layout.add_apart(
      {"judge_leaks" + language.extensions.front(), std::string(resource("runners/judge_leaks.c"))});
  return recipe;
}

Digest Recipe::digest() const {
  return key_for(*this, role == Role::submission ? std::vector<NamedFile>{} : resources_below("reference/"));
}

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

Precompiled* Compiler::precompiled_for(const Recipe& recipe) {
  const Language language = recipe.language.without_allowance();
  if (language.precompile.empty() || !takes_shortcuts()) return nullptr;
  const std::string pragmas = leading_pragmas(only_source(recipe));
  const bool instantiates = std::ranges::none_of(recipe.layout.files, [&](const NamedFile& file) {
    return language.owns(file.name) && adds_to_the_library(file.content);
  });
  return &precompiled_.get(key_for(language, pragmas, instantiates), [&] {
    return Precompiled({sandbox_, cache_, language, toolchain(language)}, pragmas,
                       instantiates ? &plugin_for(language) : nullptr);
  });
}

InstantiationPlugin& Compiler::plugin_for(const Language& language) {
  return plugins_.get(toolchain(language).digest, [&] {
    return InstantiationPlugin({sandbox_, cache_, language, toolchain(language)});
  });
}

ClassArchives* Compiler::archives_for(const Language& language) {
  if (!language.class_archives || !takes_shortcuts()) return nullptr;
  return &archives_.get(toolchain(language).digest, [&] {
    return ClassArchives({sandbox_, cache_, language, toolchain(language)});
  });
}

std::string Compiler::speed_up_of(const Language& language) {
  if (ClassArchives* archives = archives_for(language))
    return archives->flags().folder.empty() ? "no class-data archives yet" : "class-data archives";
  if (language.precompile.empty() || !takes_shortcuts()) return {};
  return plugin_for(language).path().empty()
             ? "precompiled headers, without the plugin that instantiates their templates"
             : "precompiled headers, with their templates instantiated";
}

const fs::path& Compiler::reference_headers() {
  return reference_
      .get([] {
        TempDir folder;
        write_files(folder / "reference", resources_below("reference/"));
        Sandbox::make_readable(folder.path());
        return folder;
      })
      .path();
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
  Strings flags = language.flags;
  Strings sources = recipe.layout.sources;
  if (!language.header_flag.empty() && recipe.role != Role::submission) {
    view.readable.push_back(reference_headers());
    append(flags, {language.header_flag, reference_headers()});
  }
  if (language.fast_linker && quickly) {
    attempt.took_shortcuts = true;
    Strings objects;
    for (const Recipe& part : parts_of(recipe)) {
      const Compiled object = compile_once(part);
      if (!object.error.empty()) {
        attempt.outcome.ending.exit_code = 1;
        return attempt;
      }
      write_file(attempt.folder / objects.emplace_back(fmt::format("judge_part_{}.o", objects.size())),
                 object.files.front().content);
    }
    sources = own_sources(recipe.layout);
    flags.insert(flags.begin(), objects.begin(), objects.end());
    append(flags, linker_flags());
    // They cost next to nothing now, and spare a failing program a second compilation.
    std::ranges::copy_if(language.warn, std::back_inserter(flags),
                         [](const std::string& word) { return word.starts_with("-W"); });
    Precompiled* precompiled = precompiled_for(recipe);
    if (const fs::path header = precompiled != nullptr ? precompiled->header_for(headers_of(recipe)) : "";
        !header.empty()) {
      append(view.readable, Workshop::shown_for(header.parent_path()));
      append(flags, {"-include", header});
    }
  }
  auto values = toolchain(language).placeholders();
  append(flags, recipe.layout.libraries);
  values["sources"] = sources;
  values["entry"] = {recipe.layout.entry};
  values["flags"] = flags;
  const Fd output = Fd::in_memory();
  Job job{.command = expand(command, values),
          .limits = {recipe.limits.cpu, recipe.limits.cpu * 2, recipe.limits.memory, largest_binary},
          .output = &output,
          .folder = attempt.folder.path(),
          .environment = expand(language.environment, values)};
  if (ClassArchives* archives = quickly ? archives_for(language) : nullptr) {
    const ClassArchives::Flags archived = archives->flags();
    append(view.readable, Workshop::shown_for(archived.folder));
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
  Attempt made = attempt(recipe, recipe.language.compile, takes_shortcuts());
  // The plain compiler has the last word on any error, and near 2 GiB of static data, where linkers disagree.
  const bool failed_by_itself = !made.outcome.ending.clean() && made.outcome.ending.stop == Stop::none;
  if (made.took_shortcuts && ((failed_by_itself && !has(recipe.layout.libraries, "-c")) ||
                              loaded_size(made.folder / "program") > mebibytes(1900)))
    made = attempt(recipe, recipe.language.compile, false);
  if (made.outcome.ending.clean())
    return {products_in(made.folder.path()), "", made.took_shortcuts ? std::optional(made.said) : std::nullopt};
  require_room(temp_root(), largest_binary * 2);  // A full disk is not the student's fault.
  if (made.outcome.ending.stop == Stop::none &&
      (made.outcome.ending.signal == SIGKILL || contains(made.said, ": fatal error: Killed signal"))) {
    throw Fault("something outside the judge killed the compiler; is the machine short of memory? Try a lower -j");
  }
  return {.error = explain_failure(recipe, made.outcome, made.said)};
}

Compiler::Compiled Compiler::compile_once(const Recipe& recipe) {
  const Digest key = key_of(recipe);
  const std::scoped_lock lock(compiling_.get(key, [] { return std::mutex(); }));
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
  if (ClassArchives* archives = archives_for(recipe.language)) {
    const ClassArchives::Flags archived = archives->flags();
    append(parts.toolchain.readable, Workshop::shown_for(archived.folder));
    parts.language.run.insert(parts.language.run.begin() + 1, archived.of_runtime.begin(), archived.of_runtime.end());
  }
  write_runnable(parts.folder.path(), compiled.files);
  return {.program = std::make_shared<Program>(sandbox_, std::move(parts))};
}

std::string Compiler::warnings(Recipe recipe) {
  if (auto known = recipe.language.warn.empty() ? std::nullopt : cache_.get("warnings", key_of(recipe)))
    return std::move(*known);
  recipe.layout.sources = own_sources(recipe.layout);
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

Compiler::Plan Compiler::plan(const std::vector<const Recipe*>& recipes) {
  std::vector<Precompiled*> users(recipes.size());
  std::map<Precompiled*, std::vector<HeaderSet>> sources;
  std::set<Digest> parts;
  std::map<ClassArchives*, std::size_t> archive_users;
  std::vector<std::pair<bool, int>> ranks(recipes.size());
  for (std::size_t i = 0; i < recipes.size(); ++i) {
    try {
      if (cache_.has_file("programs", key_of(*recipes[i]))) continue;
    } catch (const Fault&) {
      continue;  // `build` reports it.
    }
    if (ClassArchives* archives = archives_for(recipes[i]->language)) archives->plan(++archive_users[archives]);
    ranks[i].second = recipes[i]->language.fast_linker ? -1 - parse_cost(headers_of(*recipes[i])) : -50;
    if ((users[i] = precompiled_for(*recipes[i])) != nullptr) sources[users[i]].push_back(headers_of(*recipes[i]));
    for (const Recipe& part : users[i] != nullptr ? parts_of(*recipes[i]) : std::vector<Recipe>{}) {
      const Digest key = key_of(part);
      if (parts.insert(key).second && !cache_.has_file("programs", key))
        sources[precompiled_for(part)].push_back(headers_of(part));
    }
  }
  Plan plan{.order = std::vector<std::size_t>(recipes.size())};
  for (const auto& [precompiled, headers] : sources) append(plan.header_jobs, precompiled->plan(headers));
  for (std::size_t i = 0; i < recipes.size(); ++i) {
    // Those that wait go lightest first, since the lighter header is ready sooner.
    if (users[i] != nullptr && users[i]->waits(headers_of(*recipes[i]))) ranks[i] = {true, -ranks[i].second};
  }
  std::iota(plan.order.begin(), plan.order.end(), 0);
  std::ranges::stable_sort(plan.order, {}, [&](std::size_t i) { return ranks[i]; });
  return plan;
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

Recipe smallest_recipe(const Language& language) {
  return {{.files = {{"smallest" + language.extensions.front(), language.smallest}}}, language, {}};
}

}  // namespace judge
