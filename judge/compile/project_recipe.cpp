#include "compile/project_recipe.h"

#include "source/project/assembly.h"
#include "source/project/packages.h"
#include "source/scan/outline.h"

namespace judge {
namespace {

constexpr const char* build_and_check = R"(sh -c "$0" || exit
[ -z "$1" ] || [ -f "$1" ] || { echo "the build did not make $1" >&2; exit 1; })";

// Of several programs, the package's own is the one that is not in src/bin/.
constexpr const char* build_with_cargo = R"(
RUSTC=$1 "$0" install --quiet --offline --path . --root .installed --target-dir .built || exit
for made in .installed/bin/*; do
  [ -e program ] && [ -e "src/bin/${made##*/}.rs" ] || cp "$made" program
done)";

bool is_makefile(const NamedFile& file) { return has(Strings{"gnumakefile", "makefile"}, lower(file.name)); }

Recipe recipe_as_it_lies(const Source& source, const Language& row, CompileLimits limits) {
  Recipe recipe({}, row, limits);
  recipe.role = source.role;
  recipe.layout = {.files = source.files};
  for (const NamedFile& file : source.files) {
    if (may_be_data(file.name)) recipe.layout.data.push_back(file);
  }
  return recipe;
}

Recipe scripted_recipe(Source source, const Language& language, const BuildScript& script, CompileLimits limits) {
  // make would prefer a student's GNUmakefile to the teacher's Makefile.
  if (std::ranges::any_of(script.files, is_makefile)) std::erase_if(source.files, is_makefile);
  source.files = overlaid(source.files, script.files);
  Recipe recipe = recipe_as_it_lies(source, row_for_script(language), limits);
  recipe.runs_a_script = true;
  Command& run = recipe.language.run;
  const bool is_jar = lower_extension(script.program) == ".jar";
  const bool is_class = language.entry == EntryRule::java && !is_jar;
  if (is_jar && language.entry == EntryRule::java) {
    std::ranges::replace(run, std::string("-cp"), std::string("-jar"));
    std::ranges::replace(run, std::string("{program}"), "{program}/" + script.program);
    std::erase(run, "{entry}");
  } else if (is_class) {
    const std::string folder = fs::path(script.program).parent_path();
    std::ranges::replace(run, std::string("{program}"), "{program}/" + folder);
    recipe.layout.entry = replace_all(fs::path(script.program).filename().native(), ".class", "");
  } else if (language.is_script() && language.compiles(script.program)) {
    recipe.layout.entry = script.program;
  } else {
    run = {"{program}/" + script.program};
  }
  recipe.language.compile = {"/bin/sh", "-c", build_and_check, script.run, is_class ? "" : script.program};
  return recipe;
}

Recipe cargo_recipe(const Source& source, const Language& language, CompileLimits limits) {
  Recipe recipe = recipe_as_it_lies(source, row_for_script(language), limits);
  recipe.runs_a_script = true;  // Its build.rs.
  recipe.language.compile = {"/bin/sh", "-c", build_with_cargo, "{root}/bin/cargo", "{tool}"};
  return recipe;
}

Recipe go_module_recipe(const Source& source, const Language& language, CompileLimits limits) {
  Recipe recipe = recipe_as_it_lies(source, language, limits);
  const auto start = std::ranges::find_if(source.files, [&](const NamedFile& file) {
    return source.entry.empty()
               ? language.compiles(file.name) && outline_of(file.content, language).main != Outline::Main::none
               : file.name == source.entry;
  });
  recipe.layout.sources = {"./" + (start == source.files.end() ? "" : folders_above(start->name).front())};
  recipe.language.smallest.clear();
  // Go ignores a go.mod that lies in $TMPDIR.
  Command& compile = recipe.language.compile;
  compile.insert(compile.begin(), {"/usr/bin/env", "-u", "TMPDIR", "GOTMPDIR={folder}"});
  std::erase(recipe.language.environment, "GO111MODULE=off");
  append(recipe.language.environment, {"GOFLAGS=-mod=mod -buildvcs=false", "GOPROXY=off", "GOTOOLCHAIN=local"});
  return recipe;
}

void run_as_module(Recipe& recipe) {
  Layout& layout = recipe.layout;
  const auto start = std::ranges::find(layout.files, layout.entry, &NamedFile::name);
  const auto above = start == layout.files.end() ? std::nullopt : folder_above_package(*start, layout.files);
  if (!above || layout.files.size() == 1) return;
  const std::string prefix = above == ".." ? "package/" : "";
  for (NamedFile& file : layout.files) file.name.insert(0, prefix);
  for (std::string& path : layout.sources) path.insert(2, prefix);
  const std::string top = above == ".." ? "" : *above;
  const std::string module = fs::path(prefix + layout.entry.substr(top.size())).replace_extension();
  layout.entry = replace_all(module, "/", ".");
  Command& run = recipe.language.run;
  run.back() = "-m";
  run.emplace_back("{entry}");
  recipe.language.environment.push_back("PYTHONPATH={program}/" + top);
}

}  // namespace

std::vector<NamedFile> overlaid(std::vector<NamedFile> files, const std::vector<NamedFile>& theirs) {
  std::erase_if(files, [&](const NamedFile& file) { return !fits_beside(file.name, theirs); });
  append(files, theirs);
  return files;
}

Language row_for_script(Language row) {
  row.precompile = row.sanitize = row.precompile_sanitized = row.warn = {};
  row.smallest = row.header_flag = "";
  row.class_archives = row.fast_linker = false;
  append(row.needs, words_of("/etc/java* /etc/python3* /etc/perl /etc/R /etc/mono /usr/share/cmake* /usr/share/java "
                             "/usr/share/perl* /usr/share/nodejs /usr/share/R /usr/share/pkgconfig /usr/share/bison "
                             "/usr/share/misc /usr/share/dict /usr/share/zoneinfo"));
  return row;
}

Recipe recipe_for_project(const Source& source, const Language& language, const std::optional<BuildScript>& script,
                          CompileLimits limits) {
  if (script) return scripted_recipe(source, language, *script, limits);
  if (language.id == "rust" && needs_cargo(source.files)) return cargo_recipe(source, language, limits);
  if (language.id == "go" && needs_go_module(source.files)) return go_module_recipe(source, language, limits);
  Recipe recipe(source, language, limits);
  if (language.entry == EntryRule::python && language.run.back() == "{program}/{entry}") run_as_module(recipe);
  return recipe;
}

}  // namespace judge
