#include "unit/unit_recipe.h"

#include "base/store/resources.h"
#include "source/project/imports.h"
#include "source/scan/outline.h"

namespace judge {
namespace {

// A test may read a student's file, by its own name or by the one that `submit` gives it.
std::vector<NamedFile> own_sources_by_name(const Source& source, const Language& language, const Suite& suite) {
  std::vector<NamedFile> files = source.files;
  std::erase_if(files, [&](const NamedFile& file) { return !language.owns(file.name); });
  for (const std::string& wanted : suite.submit) {
    const NamedFile* file = holds_file(files, wanted) ? nullptr : stand_in_for(wanted, source, language, suite);
    if (file != nullptr) files.push_back({wanted, file->content});
  }
  return files;
}

}  // namespace

bool holds_file(const std::vector<NamedFile>& files, const std::string& name) {
  return std::ranges::count(files, name, &NamedFile::name) > 0;
}

const NamedFile* stand_in_for(const std::string& wanted, const Source& source, const Language& language,
                              const Suite& suite) {
  const auto plain = [](const std::string& name) {
    return lower(fs::path(without_copy_number(name)).filename().native());
  };
  std::vector<const NamedFile*> files;
  for (const NamedFile& file : source.files) {
    const auto is_it = [&](const std::string& other) { return other != wanted && plain(other) == plain(file.name); };
    const bool is_anothers =
        std::ranges::any_of(suite.submit, is_it) && language.compiles(file.name) == language.compiles(wanted);
    if (language.owns(file.name) && !has(source.included, file.name) && !is_anothers) files.push_back(&file);
  }
  const auto imports_it = [&](const NamedFile& file) {
    const std::vector<Import> imports = outline_of(file.content, language).imports;
    return language.starts_at_a_file() &&
           std::ranges::count(imports, fs::path(wanted).stem().string(), &Import::name) > 0;
  };
  keep_best(files, [&](const NamedFile* file) {
    return std::tuple(plain(file->name) == plain(wanted), language.compiles(file->name) == language.compiles(wanted),
                      fs::path(plain(file->name)).stem() == fs::path(plain(wanted)).stem(), !imports_it(*file));
  });
  return files.size() == 1 ? files.front() : nullptr;
}

NamedFile runner_of(const Framework& framework) {
  const std::string name(framework.runner);
  return {name, std::string(resource("runners/" + name))};
}

NamedFile released_runner(const Framework& framework) {
  const fs::path name = framework.runner;
  return {name, std::string(resource(fmt::format("runners/released/{}.txt", name.filename().string())))};
}

UnitRecipe unit_recipe(Source source, const Language& language, const Suite& suite, CompileLimits limits) {
  const Framework& framework = *suite.framework;
  const NamedFile runner = runner_of(framework);
  std::erase_if(source.files,
                [&](const NamedFile& file) { return holds_file(suite.files, file.name) || file.name == runner.name; });
  const std::vector<NamedFile> readable = own_sources_by_name(source, language, suite);
  if (!source.files.empty()) framework.fit(source, language, suite);
  for (const NamedFile& file : suite.files) source.included.push_back(file.name);
  append(source.files, suite.files);
  source.files.push_back(released_runner(framework));
  source.entry = language.entry == EntryRule::java ? fs::path(runner.name).stem().string() : runner.name;

  Recipe recipe(source, framework.adapted(language), limits);
  if (framework.arrange != nullptr) framework.arrange(recipe, suite);
  Digest key = recipe.digest();

  for (NamedFile& file : recipe.layout.files) {
    if (file.name == runner.name || file.name == "source/" + runner.name) file.content = runner.content;
  }
  append(recipe.layout.data, readable);
  framework.equip(recipe, suite);
  return {std::move(recipe), std::move(key)};
}

}  // namespace judge
