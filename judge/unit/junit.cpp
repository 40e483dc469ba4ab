// JUnit 5, which runs the tests of JUnit 3 and 4 through its vintage engine.
#include "base/os/process.h"
#include "base/store/resources.h"
#include "source/scan/java.h"
#include "unit/unit_recipe.h"

namespace judge {
namespace {

bool brings_jar(const Suite& suite, std::string_view start) {
  return std::ranges::any_of(
      suite.brought, [&](const NamedFile& jar) { return fs::path(jar.name).filename().native().starts_with(start); });
}

bool is_vintage(const Suite& suite) {
  return std::ranges::any_of(words_of("org.junit.Test org.junit.* org.junit.Assert; org.junit.Assert. junit.framework"),
                             [&](const std::string& name) { return suite.mentions(name); });
}

// Debian's jars, or the one that $JUDGE_JUNIT names, for what the teacher has not brought.
Strings installed_jars(const Suite& suite) {
  const std::string own = environment("JUDGE_JUNIT");
  Strings names;
  if (own.empty() && !brings_jar(suite, "junit-platform-console-standalone")) {
    names = words_of(
        "junit-jupiter-api junit-jupiter-engine junit-jupiter-params junit-platform-commons junit-platform-engine "
        "junit-platform-launcher opentest4j apiguardian-api univocity-parsers");
    if (is_vintage(suite)) names.emplace_back("junit-vintage-engine");
    if (is_vintage(suite) && !brings_jar(suite, "junit-4")) names.emplace_back("junit4");
    if (is_vintage(suite) && !brings_jar(suite, "hamcrest")) names.emplace_back("hamcrest");
  }
  for (const std::string& library : suite.libraries) {
    names.push_back(library == "mockito" || library == "assertj" ? library + "-core" : library);
    if (names.back() == "mockito-core") append(names, {"byte-buddy", "byte-buddy-agent", "objenesis"});
    if (names.back() == "assertj-core") names.emplace_back("byte-buddy");
  }
  Strings jars = own.empty() ? Strings{} : Strings{full_path(own)};
  for (const std::string& name : names) jars.push_back(fmt::format("/usr/share/java/{}.jar", name));
  return jars;
}

// The jars come first, so that no class of a submission stands in for one of theirs.
void adapt_to_junit(Language& row, const Suite& suite) {
  Strings compiling = installed_jars(suite);
  Strings running = compiling;
  append(row.needs, compiling);
  if (is_vintage(suite) || !suite.libraries.empty()) row.needs.emplace_back("/usr/share/java");  // Jars name others.
  for (const NamedFile& jar : suite.brought) {
    compiling.push_back(jar.name);
    running.push_back("{program}/" + jar.name);
  }
  append(row.flags, {"-cp", join(compiling, ":")});
  std::ranges::replace(row.run, std::string("{program}"), join(running, ":") + ":{program}");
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
      const bool is_library =
          std::ranges::any_of(words_of("java. javax. org.junit. junit. org.assertj. org.hamcrest. org.mockito."),
                              [&](const std::string& start) { return path.starts_with(start); });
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

void equip_for_junit(Recipe& recipe, const Suite& suite) {
  append(recipe.layout.files, suite.brought);
  recipe.language.run.insert(recipe.language.run.begin() + 1, "-ea");  // As Maven, Gradle and the IDEs do in tests.
  recipe.library = {join(installed_jars(suite), ":"), resource("runners/JudgeWarmUp.java")};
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
          .equip = equip_for_junit,
          .copy_names = "*.jar"};
}

}  // namespace judge
