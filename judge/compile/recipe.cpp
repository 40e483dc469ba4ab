#include "compile/recipe.h"

#include "base/store/resources.h"

namespace judge {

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

Strings Recipe::own_sources() const {
  Strings sources = layout.sources;
  for (const std::vector<NamedFile>& part : layout.apart) std::erase(sources, "./" + part.front().name);
  return sources;
}

std::string_view Recipe::only_source() const {
  const Strings sources = own_sources();
  for (const NamedFile& file : layout.files) {
    if (sources == Strings{"./" + file.name}) return file.content;
  }
  return {};
}

std::vector<Recipe> Recipe::parts() const {
  std::vector<Recipe> all;
  for (const std::vector<NamedFile>& files : layout.apart) {
    Recipe& part = all.emplace_back(*this);
    part.layout = {.files = files, .sources = {"./" + files.front().name}, .libraries = {"-c"}};
    // The judge's own parts need nothing of reference/, so the teacher's solutions share them with the class.
    if (files.front().name.starts_with("judge_")) part.role = Role::submission;
  }
  return all;
}

Recipe smallest_recipe(const Language& language) {
  return {{.files = {{"smallest" + language.extensions.front(), language.smallest}}}, language, {}};
}

}  // namespace judge
