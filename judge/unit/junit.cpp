// JUnit 5.
#include "base/os/process.h"
#include "base/store/resources.h"
#include "source/scan/java.h"
#include "unit/unit_recipe.h"

namespace judge {
namespace {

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

// The package that the tests import the class from, or else their own.
std::string package_wanted(const Suite& suite) {
  const std::string name = fs::path(suite.submit.front()).stem();
  std::string own;
  for (const NamedFile& file : suite.files) {
    const std::vector<Token> tokens = tokens_of(file.content, suite.syntax);
    if (own.empty()) own = package_in(tokens);
    for (auto at = tokens.begin(); (at = std::find(at, tokens.end(), "import")) != tokens.end();) {
      std::string path;
      for (++at; at != tokens.end() && *at != ";"; ++at) path += *at == "static" ? "" : at->text;
      const bool is_library = path.starts_with("java.") || path.starts_with("javax.") || path.starts_with("org.junit.");
      const std::size_t end = std::min((path + ".").find("." + name + "."), path.rfind(".*"));
      if (!is_library && end != std::string::npos) return path.substr(0, end + 1);
    }
  }
  return own;
}

// An IDE puts a class in a package of its own choosing.
void fit_packages(Source& source, const Language& language, const Suite& suite) {
  const NamedFile* lead = stand_in_for(suite.submit.front(), source, language, suite);
  const std::string given =
      package_in(tokens_of((lead != nullptr ? *lead : source.files.front()).content, language.syntax));
  const std::string wanted = package_wanted(suite);
  for (NamedFile& file : source.files) {
    if (given == wanted || !language.compiles(file.name) || has(source.included, file.name)) continue;
    const std::vector<Token> tokens = tokens_of(file.content, language.syntax);
    if (package_in(tokens) != given) continue;
    const auto end = std::find(tokens.begin(), tokens.end(), ";");
    const std::string line = wanted.empty() ? "" : fmt::format("package {}; ", wanted.substr(0, wanted.size() - 1));
    if (given.empty() || end == tokens.end()) {
      file.content.insert(0, line);
    } else {
      file.content.replace(static_cast<std::size_t>(tokens.front().text.data() - file.content.data()),
                           static_cast<std::size_t>(end->text.end() - tokens.front().text.begin()), line);
    }
  }
}

void equip_for_junit(Recipe& recipe, const Suite& /*suite*/) {
  recipe.language.run.insert(recipe.language.run.begin() + 1, "-ea");  // As Maven, Gradle and the IDEs do in tests.
  recipe.library = {join(junit_jars(), ":"), resource("runners/JudgeWarmUp.java")};
}

}  // namespace

Framework junit_framework() {
  return {.id = "junit",
          .name = "JUnit 5",
          .extension = ".java",
          .runner = "JudgeRunner.java",
          .install = "sudo apt install junit5, or set JUDGE_JUNIT to a junit-platform-console-standalone jar",
          .smallest = {"SmallestTest.java", "class SmallestTest { @org.junit.jupiter.api.Test void passes() {} }\n"},
          .split = split_java,
          .fit = fit_packages,
          .adapt = adapt_to_junit,
          .equip = equip_for_junit};
}

}  // namespace judge
