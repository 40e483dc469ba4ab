// pytest and unittest, which share a runner.
#include "base/store/resources.h"
#include "unit/unit_recipe.h"

namespace judge {
namespace {

constexpr const char* no_plugins = "PYTEST_DISABLE_PLUGIN_AUTOLOAD=1";

// Importing py_compile takes longer than the check, so it is called only to word an error.
constexpr const char* quick_syntax_check = R"(import sys
try:
    for name in sys.argv[1:]:
        compile(open(name, "rb").read(), name, "exec")
except Exception:
    import runpy
    runpy.run_module("py_compile", run_name="__main__"))";

void adapt_to_unittest(Language& row, const Suite& /*suite*/) {
  row.allowance.time += 300ms;
  row.allowance.memory += mebibytes(16);
}

void adapt_to_pytest(Language& row, const Suite& /*suite*/) {
  row.usable = {"{tool}", "-I", "-c", "import importlib.util, sys; sys.exit(not importlib.util.find_spec('pytest'))"};
  row.environment.emplace_back(no_plugins);  // It is part of released keys; see equip_for_python.
  row.allowance.time += 1500ms;
  row.allowance.memory += mebibytes(48);
}

void fit_modules(Source& source, const Language& language, const Suite& suite) {
  std::erase_if(source.files, [](const NamedFile& file) { return fs::path(file.name).filename() == "conftest.py"; });
  std::vector<NamedFile> copies;
  for (const std::string& wanted : suite.submit) {
    const NamedFile* file = holds_file(source.files, wanted) ? nullptr : stand_in_for(wanted, source, language, suite);
    if (file != nullptr) copies.push_back({wanted, file->content});
  }
  append(source.files, copies);
}

// The tests run in the working folder, beside the student's files, and with the plugins that the teacher has.
void equip_for_python(Recipe& recipe, const Suite& suite) {
  Layout& layout = recipe.layout;
  layout.data = layout.files;
  std::erase_if(layout.data, [&](const NamedFile& file) { return file.name == layout.entry; });
  for (const NamedFile& module : resources_below("runners/judge_runner/")) {
    if (module.name.starts_with("judge_")) layout.files.push_back({"judge_runner/" + module.name, module.content});
  }
  // Only the student's files need their syntax checked for each student.
  Strings own = layout.sources;
  std::erase_if(own, [&](const std::string& path) {
    return path == "./" + layout.entry || holds_file(suite.files, path.substr(2));
  });
  if (!own.empty()) layout.sources = own;
  if (recipe.language.compile == words_of("{tool} -I -m py_compile {sources}"))
    recipe.language.compile = {"{tool}", "-I", "-S", "-c", quick_syntax_check, "{sources}"};
  std::erase(recipe.language.environment, no_plugins);
}

}  // namespace

Framework unittest_framework() {
  return {.id = "unittest",
          .name = "unittest",
          .extension = ".py",
          .runner = "judge_runner/run.py",
          .smallest = {"test_smallest.py",
                       "import unittest\nclass Smallest(unittest.TestCase):\n  def test_passes(self): pass\n"},
          .split = split_python,
          .fit = fit_modules,
          .adapt = adapt_to_unittest,
          .equip = equip_for_python,
          .can_run_apart = true};
}

Framework pytest_framework() {
  Framework framework = unittest_framework();
  framework.id = framework.name = "pytest";
  framework.install = "sudo apt install python3-pytest";
  framework.smallest = {"test_smallest.py", "def test_passes(): pass\n"};
  framework.adapt = adapt_to_pytest;
  return framework;
}

}  // namespace judge
