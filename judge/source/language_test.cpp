#include "testing/workspace.h"

namespace judge {
namespace {

struct Runtime {
  std::string id;
  std::string tool;
  std::string extension;
  std::string garbage;  // Allocates far more than the limit in all, but holds little. Empty for a native language.
  std::string hoard;    // Holds 200 MB.
};

class Languages : public testing::TestWithParam<Runtime> {
 protected:
  void SetUp() override { SKIP_UNLESS(is_installed(GetParam().tool), GetParam().tool + " is not installed"); }

  void take(const char* problem) const {
    space.copy(problem, "p");
    if (GetParam().id == "pypy") space.write("p/judge.yaml", "languages: {python: {use: pypy}}\n");
  }
  [[nodiscard]] Json submit(const std::string& text) const {
    return space.submit("p", "-it's a \"name\"" + GetParam().extension, text);
  }

  Workspace space;
};

TEST_P(Languages, SolvesChildhoodUnderItsLimits) {
  take("problems/childhood");
  const bool cpp = GetParam().id == "cpp";
  const Json result = submit(read_file(in_source(cpp ? "problems/childhood/submissions/accepted/remainder.cpp"
                                                     : "testdata/languages/childhood" + GetParam().extension)));
  EXPECT_EQ(result.at("verdict"), "AC") << result;
  EXPECT_EQ(result.at("language"), GetParam().id);
  EXPECT_EQ(result.at("allowance").is_null(), GetParam().garbage.empty());
}

TEST_P(Languages, ASyntaxErrorIsCe) {
  take("testdata/double");
  space.write("p/problem.yaml", "limits: {time_limit: 1}");
  EXPECT_EQ(submit("class A { public static void main(String[] a) { ) } }\n").at("verdict"), "CE");
}

TEST_P(Languages, GarbageIsFreeAndHoardingIsMle) {
  take("testdata/double");
  space.write("p/problem.yaml", "limits: {time_limit: 5, memory: 32}");
  EXPECT_EQ(submit(GetParam().hoard).at("verdict"), "MLE");
  if (GetParam().garbage.empty()) return;
  EXPECT_EQ(submit(GetParam().garbage).at("verdict"), "AC");
}

const std::string c_hoard =
    c_main("volatile char* p = (char*)malloc(200000000); for (int i = 0; i < 200000000; i += 999) p[i] = 1;");
const std::string python_garbage = "for i in range(3000):\n    junk = [i] * 20000\nprint(42)\n";
const std::string python_hoard = "kept = [bytes([i]) * 1000000 for i in range(200)]\nprint(42)\n";
std::string java_main(const std::string& body) {
  return "class A { static Object junk; public static void main(String[] a) {" + body + "System.out.println(42); } }";
}

std::string go_main(const std::string& step) {
  return "package main\nimport \"fmt\"\nvar junk [][]int\nfunc main() { for i := 0; i < 2000; i++ { " + step +
         "; for j := range junk[len(junk)-1] { junk[len(junk)-1][j] = i } }; fmt.Println(42) }";
}
std::string csharp_main(const std::string& place) {
  return "class A { static int[][] junk = new int[2000][]; static void Main() { for (int i = 0; i < 2000; i++) { var a "
         "= " +
         place +
         " = new int[25000]; for (int j = 0; j < 25000; j += 500) a[j] = i; } System.Console.WriteLine(42); } }";
}

INSTANTIATE_TEST_SUITE_P(
    Shipped, Languages,
    testing::Values(
        Runtime{"c", "gcc", ".c", "", c_hoard}, Runtime{"cpp", "g++", ".cpp", "", c_hoard},
        Runtime{"python", "python3", ".py", python_garbage, python_hoard},
        Runtime{"pypy", "pypy3", ".py", python_garbage, python_hoard},
        Runtime{"java", "javac", ".java", java_main("for (int i = 0; i < 5000; i++) junk = new int[25000];"),
                java_main("junk = new byte[200][1000000];")},
        Runtime{"rust", "rustc", ".rs", "",
                R"(fn main() { let v = vec![1u8; 200_000_000]; println!("{:p}", &v[9]); })"},
        Runtime{"javascript", "node", ".js",
                "let junk; for (let i = 0; i < 5000; i++) junk = new Array(10000).fill(i); console.log(42);",
                "const kept = []; for (let i = 0; i < 200; i++) kept.push(Buffer.alloc(1e6, 1)); console.log(42);"},
        Runtime{"go", "go", ".go", go_main("junk = [][]int{make([]int, 12500)}"),
                go_main("junk = append(junk, make([]int, 12500))")},
        Runtime{"csharp", "mcs", ".cs", csharp_main("junk[0]"), csharp_main("junk[i]")},
        Runtime{"kotlin", "kotlinc", ".kt",
                "var junk = IntArray(0)\nfun main() { repeat(5000) { junk = IntArray(25000) }; println(42) }",
                "fun main() { println(Array(200) { ByteArray(1000000) }.size) }"},
        Runtime{"pascal", "fpc", ".pas", "",
                "var p: pointer; begin getmem(p, 200000000); fillchar(p^, 200000000, 1); end."},
        Runtime{
            "haskell", "ghc", ".hs",
            "main = print (if sum (map (length . show) [1 .. 3000000 :: Integer]) > 0 then 42 else 0)",
            "main = do { n <- readLn; let { xs = [n .. 9000000 :: Integer] }; print (sum (reverse xs) + last xs) }"},
        Runtime{"ocaml", "ocamlopt", ".ml",
                "let junk = ref [||]\nlet () = for i = 1 to 5000 do junk := Array.make 12500 i done; print_int 42",
                "let () = print_int (Array.length (Array.make 25000000 1))"},
        Runtime{"ruby", "ruby", ".rb", "junk = nil\n3000.times { |i| junk = [i] * 20000 }\nputs 42\n",
                "kept = (1..200).map { |i| i.chr * 1000000 }\nputs 42\n"}),
    [](const auto& runtime) { return runtime.param.id; });

TEST(Java, TakesAnyFileNameClassNameAndPackage) {
  SKIP_UNLESS(is_installed("javac"), "javac is not installed");
  const char* text =
      "package hw.one;\nclass Aid {}\npublic class Answer { public static void main(String[] a) { "
      "System.out.println(42); } }";
  EXPECT_EQ(Workspace().submit(in_source("testdata/double"), "upload (2).java", text).at("verdict"), "AC");
}

TEST(LanguageTable, ASubmissionMayBeAFolder) {
  const Workspace space;
  space.write({{"c/main.c", "int twice(int);\n" + c_main(R"(printf("%d", twice(21));)")},
               {"c/twice.c", "int twice(int n) { return 2 * n; }"},
               {"py/start.py", "import aid\nprint(aid.twice(21))"},
               {"py/aid.py", "def twice(n): return 2 * n"}});
  EXPECT_TRUE(ends(space.judge({"run", in_source("testdata/double"), "c", "py"}), 0));
}

TEST(LanguageTable, AUserCanAddARowAndAMissingCompilerIsJe) {
  const Workspace space;
  space.write("config/judge/languages.yaml",
              "shell: {extensions: [.sh], tool: dash, entry: main, run: ['{tool}', '{program}/{entry}']}\nc: {tool: "
              "absent-cc}\n");
  EXPECT_EQ(space.submit(in_source("testdata/double"), "a.sh", "read n; echo $((2 * n))").at("verdict"), "AC");
  space.write("a.c", doubler);
  EXPECT_TRUE(ends(space.judge({"run", in_source("testdata/double"), "a.c"}), 3, "sudo apt install gcc"));
  EXPECT_THAT(space.judge({"doctor"}).out, AllOf(testing::ContainsRegex("c +missing .*apt install gcc"),
                                                 HasSubstr("with their templates instantiated")));
}

TEST(LanguageTable, APackageNeedsNoOptionalLanguageButAStudentInOneIsNeverGivenZero) {
  const Workspace space;
  space.copy("testdata/double", "p");
  space.write({{"config/judge/languages.yaml", "ruby: {tool: absent-ruby}\n"},
               {"p/problem.yaml", "name: Double\n"},
               {"p/input_validators/v.rb", "exit 42"},
               {"p/submissions/accepted/a.rb", "puts 42"},
               {"p/submissions/accepted/b.py", "print(2 * int(input()))"}});
  EXPECT_TRUE(ends(space.judge({"verify", "p"}), 0, "a.rb: not run: Ruby needs absent-ruby"));
  EXPECT_EQ(space.submit("p", "mine.rb", "puts 42").at("verdict"), "JE");
}

TEST(LanguageTable, PythonsPoolWorksWithSeveralProcesses) {
  const Workspace space;
  space.copy("testdata/double", "p");
  space.write({{"p/judge.yaml", "processes: 4"}, {"p/problem.yaml", "limits: {time_limit: 5}"}});
  for (const char* level : {"namespaces", "landlock"}) {
    const Json result = space.submit(
        "p", "a.py",
        "import multiprocessing\nwith multiprocessing.Pool(2) as pool: print(sum(pool.map(abs, [-21, 21])))",
        {"--isolation", level, "--fresh"});
    EXPECT_EQ(result.at("verdict"), "AC") << result;
  }
}

TEST(LanguageTable, InGoAProgramIsItsFolderAndInKotlinMainMayBeInAnObject) {
  SKIP_UNLESS(is_installed("go") && is_installed("kotlinc"), "it needs go and kotlinc");
  const Workspace space;
  for (const std::string problem : {"one", "two"}) {
    space.copy("testdata/double", problem);
    space.write({{problem + "/problem.yaml", "limits: {time_limit: 5}"},
                 {"class/ann/" + problem + "/main.go",
                  "package main\nimport \"fmt\"\nvar answer = 1\nfunc main() { fmt.Println(answer * unit) }"},
                 {"class/ann/" + problem + "/table.go",
                  "package main\nconst unit = 1\nfunc init() { answer = 42 } // " + problem}});
  }
  space.write(
      {{"hw.yaml", "problems: [one, two]"},
       {"class/bob/one.kt", "class A { companion object { @JvmStatic fun main(a: Array<String>) { println(42) } } }"}});
  EXPECT_THAT(
      each_of(space.judge({"grade", "hw.yaml", "class", "--out", "out", "--json"}).json().at("results"), "verdict"),
      ElementsAre("AC", "AC", "AC"));
}

TEST(Go, LeavesOutWhatItsBuildConstraintsExclude) {
  SKIP_UNLESS(is_installed("go"), "go is not installed");
  const Workspace space;
  const std::string prints = "package main\nimport \"fmt\"\nvar answer = 42\nfunc main() { fmt.Println(answer) }\n";
  const std::string spoils = "package main\nfunc init() { answer = 1 }\n";
  const std::string calls = "package main\nimport \"fmt\"\nfunc main() { fmt.Println(answer()) }\n";
  const std::string gives = "package main\nfunc answer() int { return 42 }\n";
  const std::string ignore = "//go:build ignore\n\n";
  space.write({{"class/a/main.go", prints},
               {"class/a/debug.go", "//go:build debug\n\n" + spoils},
               {"class/b/main.go", prints},
               {"class/b/local_windows.go", spoils},
               {"class/c/main.go", prints},
               {"class/c/old.go", ignore + spoils},
               {"class/d/main.go", calls},
               {"class/d/k_linux.go", gives},
               {"class/d/k_windows.go", gives},
               {"class/e/main.go", "//go:build !debug\n\n" + prints},
               {"class/e/debug.go", "// +build debug\n\n" + spoils},
               {"class/f/main.go", ignore + calls},
               {"class/f/aid.go", gives},
               {"class/g/main.go", ignore + prints},
               {"class/h/main_windows.go", prints},
               {"class/i/main.go", prints},
               {"class/i/spoil_linux.go", spoils},
               {"class/j/main.go", prints},
               {"class/j/old.go", ignore + spoils + "// func main() {}\n"}});
  EXPECT_THAT(
      each_of(
          space.judge({"grade", in_source("testdata/double"), "class", "--out", "out", "--json"}).json().at("results"),
          "verdict"),
      ElementsAre("AC", "AC", "AC", "AC", "AC", "AC", "AC", "AC", "WA", "AC"));
}

TEST(Go, APanicNamesTheFileButNotWhereItWasCompiled) {
  SKIP_UNLESS(is_installed("go"), "go is not installed");
  Workspace space;
  space.use_own_cache();
  make_folders(space / "a temporary folder");
  space.set("TMPDIR", space / "a temporary folder");
  const Json result = space.submit(in_source("testdata/double"), "a.go", "package main\nfunc main() { panic(1) }");
  EXPECT_EQ(result.at("verdict"), "RTE");
  EXPECT_THAT(dump(result.at("first_failure")), testing::ContainsRegex(R"(\\t[a-z_]+\.go:2)"));
}

// With -v, Go lists the packages that it compiles, and a compile error shows the list.
TEST(Go, UsesTheStandardLibraryAsItCame) {
  SKIP_UNLESS(is_installed("go") && trim(run_trusted({"go", "list", "-f", "{{.Stale}}", "fmt"}).out) == "false",
              "it needs a Go that comes with a compiled standard library");
  const Workspace space;
  space.copy("testdata/double", "p");
  space.write("p/judge.yaml", "languages: {go: {flags: [-v]}}");
  const Json result = space.submit("p", "a.go", "package main\nimport \"fmt\"\nfunc main() { fmt.Println(absent) }");
  EXPECT_THAT(result.at("message").get<std::string>(), StartsWith("command-line-arguments\n"));
}

TEST(InferredLimit, SaysHowTheAcceptedSolutionsFail) {
  const Workspace space;
  space.write({{"p/problem.yaml", "name: Forks\n"},
               {"p/data/secret/1.in", "21\n"},
               {"p/data/secret/1.ans", "42\n"},
               {"p/submissions/accepted/a.c",
                "#include <sys/wait.h>\n" + c_main(R"(if (fork() == 0) return !puts("42"); return wait(0) < 0;)")}});
  EXPECT_TRUE(ends(
      space.judge({"grade", "p", "p/submissions/accepted", "--out", "out"}), 2,
      R"(a.c gets RTE on secret/1: ended with exit code 1; the sandbox refused fork (a problem allows it with "processes")"));
  space.write("p/judge.yaml", "processes: 2");
  EXPECT_TRUE(ends(space.judge({"run", "p", "p/submissions/accepted/a.c"}), 0));
}

TEST(LanguageTable, AProblemSetsFlagsAndTimeFactors) {
  const Workspace space;
  space.copy("testdata/double", "p");
  space.write("p/judge.yaml", "languages: {c: {flags: [-DANSWER=42], time_factor: 3}}\n");
  const Json result = space.submit("p", "a.c", c_main(R"(printf("%d", ANSWER);)"));
  EXPECT_EQ(result.at("verdict"), "AC");
  EXPECT_EQ(result.at("allowance").at("time_factor"), 3);
  space.edit("p/judge.yaml", "-DANSWER=42", "-fno-such-flag");
  EXPECT_EQ(space.submit("p", "a.c", doubler).at("verdict"), "JE");
}

}  // namespace
}  // namespace judge
