#include "unit/framework.h"

#include "base/os/process.h"

namespace judge {
namespace {

void adapt_to_gtest(Language& row) {
  append(row.depends, {"{root}/include/gtest", "{root}/include/gmock", "{root}/lib/*-linux-gnu/libgtest.a"});
  row.allowance.memory += mebibytes(4);
}

void adapt_to_unittest(Language& row) {
  row.allowance.time += 300ms;
  row.allowance.memory += mebibytes(16);
}

void adapt_to_pytest(Language& row) {
  row.usable = {"{tool}", "-I", "-c", "import importlib.util, sys; sys.exit(not importlib.util.find_spec('pytest'))"};
  row.environment.emplace_back("PYTEST_DISABLE_PLUGIN_AUTOLOAD=1");
  row.allowance.time += 1500ms;
  row.allowance.memory += mebibytes(48);
}

// Debian's jars, or the one that $JUDGE_JUNIT names.
Strings junit_jars() {
  if (const std::string own = environment("JUDGE_JUNIT"); !own.empty()) return {full_path(own)};
  Strings jars = words_of(
      "junit-jupiter-api junit-jupiter-engine junit-jupiter-params junit-platform-commons junit-platform-engine "
      "junit-platform-launcher opentest4j apiguardian-api univocity-parsers");
  for (std::string& jar : jars) jar = fmt::format("/usr/share/java/{}.jar", jar);
  return jars;
}

// The jars come first, so that no class of a submission stands in for one of theirs.
void adapt_to_junit(Language& row) {
  const Strings jars = junit_jars();
  append(row.needs, jars);
  append(row.flags, {"-cp", join(jars, ":")});
  std::ranges::replace(row.run, std::string("{program}"), join(jars, ":") + ":{program}");
  row.allowance.time += 3s;
  row.allowance.memory += mebibytes(96);
  row.allowance.heap += mebibytes(16);
}

}  // namespace

Language Framework::adapted(Language row) const {
  adapt(row);
  row.name = fmt::format("{} with {}", row.name, name);
  if (!install.empty()) row.install = install;
  row.smallest.clear();  // The framework's own smallest file shows whether it works.
  return row;
}

const std::vector<Framework>& frameworks() {
  static const std::vector<Framework> all{
      {"gtest",
       "GoogleTest",
       ".cpp",
       "judge_gtest.cpp",
       "sudo apt install libgtest-dev libgmock-dev",
       {"smallest_test.cpp", "#include <gtest/gtest.h>\nTEST(Smallest, Passes) {}\n"},
       split_cpp,
       adapt_to_gtest},
      {"pytest",
       "pytest",
       ".py",
       "judge_runner/run.py",
       "sudo apt install python3-pytest",
       {"test_smallest.py", "def test_passes(): pass\n"},
       split_python,
       adapt_to_pytest},
      {"unittest",
       "unittest",
       ".py",
       "judge_runner/run.py",
       "",
       {"test_smallest.py", "import unittest\nclass Smallest(unittest.TestCase):\n  def test_passes(self): pass\n"},
       split_python,
       adapt_to_unittest},
      {"junit",
       "JUnit 5",
       ".java",
       "JudgeRunner.java",
       "sudo apt install junit5, or set JUDGE_JUNIT to a junit-platform-console-standalone jar",
       {"SmallestTest.java", "class SmallestTest { @org.junit.jupiter.api.Test void passes() {} }\n"},
       split_java,
       adapt_to_junit}};
  return all;
}

}  // namespace judge
