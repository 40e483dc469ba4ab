// Builds, packages, Python's environments and notebooks.
#include "testing/course.h"

namespace judge {
namespace {

class OwnBuild : public Course {
 protected:
  OwnBuild() { space.write("hw.yaml", "problems: [twice]\n"); }

  [[nodiscard]] Json run(const std::vector<NamedFile>& files, const Strings& flags = {}) const {
    fs::remove_all(space / "work");
    write_files(space / "work", files);
    Strings arguments{"run", "twice", "work", "--json"};
    append(arguments, flags);
    return space.judge(arguments).result();
  }

  const std::string needs_flag = replace_all(right, "2 * n", "FACTOR * n");
};

TEST_F(OwnBuild, TheStudentsMakefileIsUsedWhereTheTeacherGivesNone) {
  space.write("twice/judge.yaml", "build: {run: make, program: bin/twice}\n");
  const std::string makefile = "bin/twice: src/a.c\r\n\tmkdir -p bin && cc -DFACTOR=2 -o $@ $<\r\n";
  const Json book = grade({{"ada/hw/Makefile", makefile},
                           {"ada/hw/src/a.c", needs_flag},
                           {"ada/hw/src/tool.c", wrong},
                           {"ada/hw/bin/twice", "\177ELF stale"},
                           {"ben/Makefile", "all:\n\ttrue\n"},
                           {"dee/Makefile", "all:\n\tcc -o bin/twice a.c\n"},
                           {"dee/a.c", right},
                           {"ben/a.c", right},
                           {"cy/Makefile", "all:\n\tno-such-compiler a.c\n"},
                           {"cy/a.c", right}});
  EXPECT_EQ(totals(), "ada=100 ben=0 cy=0 dee=0");
  EXPECT_THAT(space.read("out/feedback/ben.txt"), HasSubstr("the build did not make bin/twice"));
  EXPECT_THAT(each_of(book.at("attention"), "reason"),
              ElementsAre(HasSubstr("no-such-compiler"), HasSubstr("empty folders")));
}

TEST_F(OwnBuild, TheTeachersFilesWinAndCMakeWorksUnderBothSandboxes) {
  space.write(
      {{"twice/judge.yaml", "build: {run: cmake -B out && make -C out, program: out/twice, files: [build/]}\n"},
       {"twice/build/CMakeLists.txt", "project(t C)\nadd_definitions(-DFACTOR=2)\nadd_executable(twice src/a.c)\n"}});
  EXPECT_EQ(run({{"src/a.c", needs_flag}}, {"--isolation", "landlock"}).at("verdict"), "AC");
  EXPECT_EQ(run({{"src/a.c", needs_flag}, {"CMakeLists.txt", "nonsense("}}).at("verdict"), "AC");
}

TEST_F(OwnBuild, AScriptThatCannotBuildTheSolutionCostsNoStudent) {
  space.write({{"twice/judge.yaml", "build: {run: cc -o twice a.c -lno-such-library, program: twice}\n"},
               {"twice/submissions/accepted/a.c", right}});
  EXPECT_EQ(run({{"a.c", half}}).at("verdict"), "JE");
}

TEST_F(OwnBuild, AScriptMayMakeClassesOrAJar) {
  const NamedFile source{"Main.java",
                         "class Main { public static void main(String[] a) { "
                         "System.out.println(2 * new java.util.Scanner(System.in).nextLong()); } }"};
  space.write("twice/judge.yaml", "build: {run: javac -d out Main.java, program: out/Main}\n");
  EXPECT_EQ(run({source}).at("verdict"), "AC");
  space.write("twice/judge.yaml", "build: {run: javac Main.java && jar cfe a.jar Main Main.class, program: a.jar}\n");
  EXPECT_EQ(run({source}).at("verdict"), "AC");
}

TEST_F(OwnBuild, AScriptCanEndAGroupButNotHideWhatItWrites) {
  space.write("twice/judge.yaml", "build: {run: sh make.sh, program: twice}\n");
  for (const std::string level : {"namespaces", "landlock"}) {
    const auto message_for = [&](const std::string& script) {
      return run({{"a.c", right}, {"make.sh", fmt::format("{} # {}", script, level)}}, {"--isolation", level})
          .at("message")
          .get<std::string>();
    };
    EXPECT_EQ(message_for("timeout 0.2 sh -c '(sleep 20 && rm a.c &) ; sleep 20' | cat; cc -o twice a.c"), "") << level;
    space.write("outside", "");
    const fs::perms before = fs::status(space / "outside").permissions();
    EXPECT_EQ(message_for(fmt::format("ln -s {} link; chmod 777 link; cc -o twice a.c && echo 1 | ./twice",
                                      (space / "outside").string())),
              "")
        << level;
    EXPECT_EQ(fs::status(space / "outside").permissions(), before) << level;
    EXPECT_THAT(message_for("umask 477; mkdir hidden; umask 22; cc -o twice a.c"), HasSubstr("wrote too much to files"))
        << level;
    EXPECT_THAT(message_for("for n in $(seq 100); do sleep 5 & done"), HasSubstr("fork")) << level;
  }
}

TEST_F(OwnBuild, APythonPackageRunsAsAModule) {
  const std::string helper = "def twice(n): return 2 * n\n";
  const std::string use = "\nprint(twice(int(input())))\n";
  grade({{"ada/calc/__main__.py", "from .helper import twice" + use},
         {"ada/calc/helper.py", helper},
         {"ben/calc/main.py", "from calc.parts.helper import twice" + use},
         {"ben/calc/parts/helper.py", helper},
         {"cy/queue/main.py", "from queue import Queue\nfrom helper import twice" + use},
         {"cy/queue/helper.py", helper}});
  EXPECT_EQ(totals(), "ada=100 ben=100 cy=100");
}

using OwnLayouts = OwnBuild;

TEST_F(OwnLayouts, CargoBuildsAPackageAndADependencyIsAQuestion) {
  SKIP_UNLESS(is_installed("cargo"), "it needs cargo");
  const std::string manifest = "[package]\nname = \"calc\"\nversion = \"0.1.0\"\nedition = \"2018\"\n";
  const std::string start =
      "fn main() { let mut s = String::new(); std::io::stdin().read_line(&mut s).unwrap(); "
      "println!(\"{}\", calc::twice(s.trim().parse().unwrap())); }";
  const std::string library = "pub fn twice(n: i64) -> i64 { 2 * n }";
  const Json book = grade({{"ada/Cargo.toml", manifest},
                           {"ada/src/main.rs", start},
                           {"ada/src/lib.rs", library},
                           {"ben/Cargo.toml", manifest + "[dependencies]\nrand = \"0.8\"\n"},
                           {"ben/src/main.rs", start},
                           {"ben/src/lib.rs", library + " // Mine."}});
  EXPECT_EQ(totals(), "ada=100 ben=0");
  EXPECT_THAT(each_of(book.at("attention"), "reason"), ElementsAre(HasSubstr("it needs rand")));
}

TEST_F(OwnLayouts, GoBuildsAModuleWithItsPackages) {
  SKIP_UNLESS(is_installed("go"), "it needs go");
  grade({{"ada/go.mod", "module example.org/calc // Mine.\n\ngo 1.18\n"},
         {"ada/cmd/calc/main.go",
          "package main\nimport (\n\"fmt\"\n\"example.org/calc/sums\"\n)\n"
          "func main() { var n int; fmt.Scan(&n); fmt.Println(sums.Twice(n)) }\n"},
         {"ada/sums/sums.go", "package sums\nfunc Twice(n int) int { return 2 * n }\n"},
         {"ben/twice.go", "package twice\nfunc main() {}\n"}});
  EXPECT_EQ(totals(), "ada=100 ben=0");
}

TEST_F(OwnBuild, AnExitCodeIsPartOfTheAnswerButACrashIsNotOne) {
  space.write("twice/data/secret/small.yaml", "exit_code: 1\n");
  const auto verdict_with = [&](const std::string& end) {
    return run({{"a.py", "n = int(input())\nprint(2 * n)\nif n == 2: " + end + "\n"}}).at("verdict");
  };
  EXPECT_EQ(verdict_with("exit(1)"), "AC");
  EXPECT_EQ(verdict_with("exit(2)"), "WA");
  EXPECT_EQ(verdict_with("pass"), "WA");
  EXPECT_EQ(verdict_with("1 / 0"), "RTE");
}

TEST_F(OwnBuild, AVirtualEnvironmentIsUsedAndIsPartOfTheKey) {
  ASSERT_TRUE(ends(space.run({"/usr/bin/python3", "-m", "venv", "--without-pip", "env"}), 0));
  space.set("PATH", (space / "env/bin").string() + ":" + environment("PATH"));
  space.write("twice/judge.yaml", "requires: {python: [courselib]}\n");
  const std::vector<NamedFile> files{{"a.py", "import courselib\nprint(courselib.FACTOR * int(input()))\n"}};
  EXPECT_THAT(run(files).dump(), AllOf(HasSubstr(R"("verdict":"JE")"), HasSubstr("cannot import courselib")));
  const fs::path module = entries_of(space / "env/lib").front() / "site-packages/courselib.py";
  write_file(module, "FACTOR = 3\n");
  EXPECT_EQ(run(files).at("verdict"), "WA");
  write_file(module, "FACTOR = 1 + 1\n");
  EXPECT_EQ(run(files).at("verdict"), "AC");
}

TEST_F(OwnBuild, ANotebooksErrorNamesItsCell) {
  const auto notebook = [](const Strings& cells) {
    Json json{{"cells", {{{"cell_type", "markdown"}, {"source", "# Twice"}}}}};
    for (const std::string& cell : cells) json["cells"].push_back({{"cell_type", "code"}, {"source", cell}});
    return json.dump() + "\n";
  };
  const std::string works = notebook({"%%bash\nls -l", "!pip install x \\\n y\nfiles = !ls\ncd ..",
                                      "  m = %time int(input())\n  n = m", "print((2 * n\n% 10**9))"});
  for (const NamedFile& form : saved_forms(works))
    EXPECT_EQ(run({{"hw.ipynb", form.content}}).at("verdict"), "AC") << form.name;
  EXPECT_THAT(run({{"hw.ipynb", notebook({"n = 1", "m = 0\nn / m"})}}).dump(), HasSubstr("hw.ipynb, cell 3, line 2"));
  EXPECT_THAT(run({{"hw.ipynb", notebook({"n = = 1"})}}).at("message"), HasSubstr("hw.ipynb\", cell 2, line 1"));
  const Json book = grade({{"ada/hw.ipynb", works},
                           {"ben/hw.ipynb", works.substr(0, 40)},
                           {"cy/hw.ipynb", notebook({"draft"})},
                           {"cy/hw.py", "print(2 * int(input()))\n"}});
  EXPECT_EQ(totals(), "ada=100 ben=0 cy=100");
  EXPECT_THAT(each_of(book.at("attention"), "reason"), ElementsAre(HasSubstr("not a whole notebook")));
}

}  // namespace
}  // namespace judge
