#include "unit/unit_recipe.h"

#include "base/store/resources.h"
#include "source/project/imports.h"
#include "source/scan/outline.h"
#include "unit/linked.h"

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

// Whether the tests cannot be compiled without it: they include that header, or name that class.
bool tests_need(const Suite& suite, const fs::path& file, const Language& language) {
  const auto is_it = [&](const Import& import) {
    return import.kind == Import::Kind::header && fs::path(import.name).filename() == file.filename();
  };
  return std::ranges::any_of(suite.files, [&](const NamedFile& test) {
    return language.entry == EntryRule::java ? has(tokens_of(test.content, suite.syntax), file.stem().native())
                                             : std::ranges::any_of(outline_of(test.content, language).imports, is_it);
  });
}

bool is_given(const std::string& wanted, const Source& source, const Language& language, const Suite& suite) {
  if (holds_file(source.files, wanted)) return true;
  if (language.entry == EntryRule::java) {
    return std::ranges::any_of(source.files, [&](const NamedFile& file) {
      return language.compiles(file.name) &&
             outline_of(file.content, language).defines.contains(fs::path(wanted).stem());
    });
  }
  const NamedFile* file = stand_in_for(wanted, source, language, suite);
  if (file == nullptr || language.compiles(file->name) == language.compiles(wanted)) return file != nullptr;
  // stack.cpp may hold all that stack.h would, but not if it includes stack.h.
  return !language.compiles(wanted) &&
         std::ranges::none_of(outline_of(file->content, language).imports, [&](const Import& import) {
           return same_ignoring_case(fs::path(import.name).filename().native(), fs::path(wanted).filename().native());
         });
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

MissingFiles MissingFiles::of(const Strings& names, const Strings& submit, bool is_fatal) {
  if (names.empty()) return {};
  return {fmt::format("{} {} missing; hand in {}", join(names, " and "), names.size() == 1 ? "is" : "are",
                      join(submit, " and ")),
          is_fatal};
}

MissingFiles missing_files(const Source& source, const Language& language, const Suite& suite) {
  Strings names = suite.submit;
  std::erase_if(names, [&](const std::string& wanted) { return is_given(wanted, source, language, suite); });
  const auto is_needed = [&](const std::string& name) { return tests_need(suite, name, language); };
  return MissingFiles::of(names, suite.submit, std::ranges::any_of(names, is_needed));
}

NamedFile runner_of(const Framework& framework) {
  const std::string name(framework.runner);
  return {name, std::string(resource("runners/" + name))};
}

NamedFile released_runner(const Framework& framework) {
  const fs::path name = framework.runner;
  const std::vector<NamedFile> all = resources_below("runners/released/");
  const auto found = std::ranges::find(all, name.filename().string() + ".txt", &NamedFile::name);
  return {name, found == all.end() ? "" : found->content};
}

UnitRecipe unit_recipe(Source source, const Language& language, const Suite& suite, CompileLimits limits) {
  const Framework& framework = *suite.framework;
  const NamedFile runner = runner_of(framework);
  std::erase_if(source.files, [&](const NamedFile& file) {
    return holds_file(suite.files, file.name) || file.name == runner.name || framework.is_part_of_a_copy(file.name);
  });
  const std::vector<NamedFile> readable = own_sources_by_name(source, language, suite);
  if (!source.files.empty()) framework.fit(source, language, suite);
  for (const NamedFile& file : suite.files) source.included.push_back(file.name);
  append(source.files, suite.files);
  source.files.push_back(released_runner(framework));
  source.entry = language.entry == EntryRule::java ? fs::path(runner.name).stem().string() : runner.name;

  Recipe recipe(source, suite.adapted(language), limits);
  Recipe released = recipe;
  if (framework.as_released != nullptr) framework.as_released(released, suite);
  Digest key = released.digest();
  if (!suite.brought.empty() || suite.is_weighted()) key = key_for(key, suite.brought);

  for (NamedFile& file : recipe.layout.files) {
    if (file.name == runner.name || file.name == "source/" + runner.name) file.content = runner.content;
  }
  append(recipe.layout.data, readable);
  framework.equip(recipe, suite);
  return {std::move(recipe), std::move(key)};
}

}  // namespace judge
