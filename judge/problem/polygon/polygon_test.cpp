#include "problem/problem.h"
#include "testing/workspace.h"

namespace judge {
namespace {

const std::string checker = c_main(R"(long got = 0, wanted = 0; fscanf(fopen(argv[2], "r"), "%ld", &got);
    fscanf(fopen(argv[3], "r"), "%ld", &wanted); return got != wanted;)");

std::string wrong_on(const std::string& condition) {
  return c_main(R"(long n; scanf("%ld", &n); printf("%ld\n", ()" + condition + ") ? 0 : 2 * n);");
}

// Double a number. It is a standard package, so it holds no answers and no generated tests. Test N has the input N.
class Polygon : public testing::Test {
 protected:
  Polygon() {
    space.write(
        {{"p/problem.xml", R"(<problem short-name="twice">
<names><name language="russian" value="Dva"/><name language="english" value="Twice"/></names>
<statements><statement language="english" path="statements/english/problem.tex"/></statements>
<judging input-file="" output-file=""><testset name="tests">
<time-limit>1500</time-limit><memory-limit>67108864</memory-limit><test-count>6</test-count>
<input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
<tests><test method="manual" sample="true" group="0" points="0"/>
<test method="generated" cmd="gen 2" group="1" points="0"/><test method="generated" cmd="gen 3" group="1" points="30"/>
<test method="generated" cmd="gen files" from-file="4" group="2" points="10"/>
<test method="generated" cmd="gen files" from-file="5" group="2" points="10"/>
<test method="generated" cmd="gen 6" group="2" points="50"/></tests>
<groups><group name="0" points-policy="each-test"/><group name="1" points="30" points-policy="complete-group"/>
<group name="2" points-policy="each-test"><dependencies><dependency group="1"/></dependencies></group></groups>
</testset></judging>
<files><executables><executable><source path="files/gen.c"/></executable></executables></files>
<assets><checker><source path="files/check.c"/></checker>
<validators><validator><source path="files/val.c"/></validator></validators>
<solutions><solution tag="wrong-answer"><source path="solutions/wrong.c"/></solution>
<solution tag="main"><source path="solutions/main.c"/></solution>
<solution tag="do-not-run"><source path="solutions/absent.c"/></solution></solutions></assets>
<properties><property name="tests-wellformed" value="true"/></properties></problem>)"},
         {"p/statements/english/problem.tex",
          "\\begin{problem}{Twice}{standard input}{standard output}{1 second}{64 megabytes}\nPrint <<\\t{twice}>> "
          "$n$.\n\n"
          "\\InputFile\nOne "
          "number.\n\n\\Example\n\\begin{example}\n\\exmpfile{example.01}{example.01.a}%\n\\end{example}\n\\end{"
          "problem}\n"},
         {"p/tests/01", "1\r\n"},
         {"p/files/gen.c",
          c_main(R"(printf("%s \n\n", argv[1]); fputs("4\n", fopen("4", "w")); fputs("5\n", fopen("5", "w"));)")},
         {"p/files/check.c", checker},
         {"p/files/val.c", c_main(R"(int n = getchar() - '0', small = argc > 4 && argv[4][0] == '1';
                     return n < 1 || n > (small ? 3 : 9) || getchar() != '\n' || getchar() != EOF ? 3 : 0;)")},
         {"p/solutions/main.c", doubler},
         {"p/solutions/wrong.c", wrong_on("n == 6")}});
  }

  [[nodiscard]] Json points_if_wrong_on(const std::string& condition, const std::string& problem = "p") const {
    return space.submit(problem, "a.c", wrong_on(condition), {"--no-shrink"}).at("points");
  }

  void export_to(const std::string& kind) const {
    ASSERT_TRUE(ends(space.judge({"export", "p", "--to", kind, "--out", kind + ".zip"}), 0));
  }

  const Workspace space;
};

TEST_F(Polygon, MakesItsTestsAndVerifiesAsAFolderOrAZip) {
  EXPECT_TRUE(ends(space.judge({"verify", "p"}), 0, "6 tests; time limit 1.5 s"));
  EXPECT_FALSE(space.has("p/tests/02"));
  ASSERT_TRUE(ends(space.run({"zip", "-qr", "twice-3$linux.zip", "p"}), 0));
  const Json result = space.submit("twice-3$linux.zip", "a.c", doubler);
  EXPECT_EQ(result.at("problem"), "twice");
  EXPECT_EQ(result.at("limits").at("memory_kib"), 64 * 1024);
  space.edit("p/problem.xml", R"(cmd="gen 3")", R"(cmd="gen 7")");
  EXPECT_TRUE(ends(space.judge({"verify", "p"}), 1, "val.c refuses it"));
}

TEST_F(Polygon, GivesPointsByPolicyAndDependencyAndSoDoItsExports) {
  export_to("kattis");
  export_to("domjudge");
  for (const char* problem : {"p", "kattis.zip", "domjudge.zip"}) {
    EXPECT_EQ(points_if_wrong_on("n == 1", problem), 100) << problem;
    EXPECT_EQ(points_if_wrong_on("n == 2", problem), 0) << problem;
    EXPECT_EQ(points_if_wrong_on("n == 4", problem), 90) << problem;
    EXPECT_EQ(points_if_wrong_on("n == 6", problem), 50) << problem;
  }
  EXPECT_TRUE(ends(space.judge({"verify", "kattis.zip"}), 0));
}

TEST_F(Polygon, ACheckersPointsAreOutOfTheTestsOrAPercentage) {
  space.write("p/files/check.c", replace_all(checker, "return got != wanted;",
                                             R"(if (got == wanted) return 0; fputs("points 5", stderr); return 7;)"));
  EXPECT_EQ(points_if_wrong_on("n == 6"), 55);
  EXPECT_EQ(points_if_wrong_on("n == 1"), 100);
  export_to("student");
  EXPECT_EQ(space.submit("student.zip", "a.c", doubler).at("verdict"), "AC");
  space.edit("p/problem.xml", "<judging ", R"(<judging treat-points-from-checker-as-percent="true" )");
  EXPECT_EQ(points_if_wrong_on("n == 6"), 52.5);
}

TEST_F(Polygon, TheCheckerJudgesWhatTheInteractorReports) {
  space.write("p/files/talk.c",
              c_main(R"(long n; fscanf(fopen(argv[1], "r"), "%ld", &n); printf("%ld\n", n); fflush(stdout);
      if (scanf("%ld", &n) != 1) return 1; fprintf(fopen(argv[2], "w"), "%ld\n", n + 1000);)"));
  space.edit("p/problem.xml", "<assets>", R"(<assets><interactor><source path="files/talk.c"/></interactor>)");
  export_to("kattis");
  for (const char* problem : {"p", "kattis.zip"}) {
    EXPECT_EQ(points_if_wrong_on("0", problem), 100) << problem;
    EXPECT_EQ(points_if_wrong_on("n == 6", problem), 50) << problem;
  }
}

TEST_F(Polygon, NamedFilesAndGradersReachTheSolutionAndTheStudentsZip) {
  space.edit("p/problem.xml", R"(input-file="" output-file="")", R"(input-file="in.txt" output-file="out.txt")");
  space.edit(
      "p/problem.xml", "<files>",
      R"(<files><resources><file path="files/open.h"><assets><asset name="solution"/></assets></file></resources>)");
  const std::string with_files = "#include \"open.h\"\n" + replace_all(doubler, "long n;", "long n; OPEN;");
  space.write({{"p/files/open.h", R"(#define OPEN freopen("in.txt", "r", stdin), freopen("out.txt", "w", stdout))"},
               {"p/solutions/main.c", with_files}});
  export_to("student");
  for (const char* problem : {"p", "student.zip"}) {
    EXPECT_EQ(space.submit(problem, "a.c", with_files).at("verdict"), "AC") << problem;
    EXPECT_EQ(space.submit(problem, "b.c", doubler).at("verdict"), "WA") << problem;
  }
  EXPECT_THAT(space.run({"unzip", "-Z1", "student.zip"}).out,
              AllOf(Not(HasSubstr("secret")), Not(HasSubstr("check")), Not(HasSubstr("main.c"))));
}

TEST_F(Polygon, ItsStatementLosesItsFrame) {
  SKIP_UNLESS(is_installed("pandoc"), "pandoc is not installed");
  ASSERT_TRUE(ends(space.judge({"export", "p", "--to", "html", "--out", "p.html"}), 0));
  EXPECT_THAT(space.read("p.html").substr(0, 20'000), AllOf(HasSubstr("<h1>Twice"), HasSubstr("“<code>twice</code>”"),
                                                            HasSubstr("<h2>Input</h2>"), Not(HasSubstr("megabytes"))));
}

TEST_F(Polygon, AFaultInTheManifestIsNamedWithItsLine) {
  const std::string manifest = space.read("p/problem.xml");
  const std::tuple<const char*, const char*, const char*> faults[] = {
      {"1500", "soon", "problem.xml:5: \"soon\" is not a number"},
      {"<test-count>6", "<test-count>7", "counts 7 tests, but lists 6"},
      {"files/check.c", "../check.c", "is not a path in the package"},
      {"files/check.c", "files/gone.c", "problem.xml:16: the package lacks files/gone.c"},
      {R"(<dependency group="1")", R"(<dependency group="9")", R"(there is no group "9")"},
      {"gen 6", "other 6", R"(no generator "other")"},
      {"<judging ", R"(<judging run-count="2" )", "twice is not supported"},
      {"</tests>", "</test>", "not XML"}};
  for (const auto& [from, to, message] : faults) {
    space.write("p/problem.xml", replace_all(manifest, from, to));
    EXPECT_THAT(refusal_of([&] { load_problem(space / "p"); }), HasSubstr(message));
  }
  for (const NamedFile& form : saved_forms(manifest + "\n")) {
    space.write("p/problem.xml", form.content);
    EXPECT_EQ(load_problem(space / "p").scoring.groups.size(), 4U) << form.name;
  }
}

TEST_F(Polygon, ACheckerThatAsksLearnsItsGroup) {
  space.write("p/files/check.c",
              replace_all(checker, "got != wanted",
                          R"(got != wanted && !(argc == 8 && !strcmp(argv[6], "--group") && !strcmp(argv[7], "1")))"));
  EXPECT_EQ(points_if_wrong_on("n == 2 || n == 6"), 50);
  space.write("p/files/check.c", replace_all(checker, "got != wanted", "argc == 4 ? got != wanted : 3"));
  EXPECT_EQ(points_if_wrong_on("0"), 100);
}

TEST_F(Polygon, PretestsAreNamedIfTheyHoldATestThatIsNotRun) {
  space.edit("p/problem.xml", "</judging>", R"(<testset name="pretests"><input-path-pattern>pre/%d</input-path-pattern>
      <tests><test method="manual"/><test method="generated" cmd="gen 3"/></tests></testset></judging>)");
  space.write("p/pre/1", space.read("p/tests/01"));
  EXPECT_THAT(load_problem(space / "p").remarks.unsupported, IsEmpty());
  space.write("p/pre/1", "9\n");
  EXPECT_TRUE(ends(space.judge({"run", "p", "p/solutions/main.c"}), 0, R"(the testset "pretests" is not run)"));
}

}  // namespace
}  // namespace judge
