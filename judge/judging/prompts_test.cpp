#include "check/values.h"
#include "testing/workspace.h"

namespace judge {
namespace {

class Talking : public testing::TestWithParam<std::string> {
 protected:
  Talking() {
    space.write({{"p/problem.yaml", "limits: {time_limit: 2, memory: 64}\n"},
                 {"p/judge.yaml", "output: {prompts: ignore}\n"},
                 {"p/submissions/accepted/a.c", adder("First: ", "Second: ", "+")},
                 {"p/data/sample/1.in", "3\n4\n"},
                 {"p/data/sample/1.ans", "First: Second: Sum 7\n"},
                 {"p/data/secret/1.in", "10\n20\n"},
                 {"p/data/secret/1.ans", "Sum 30\n"}});
  }

  static std::string adder(std::string_view first, std::string_view second, std::string_view sign) {
    return c_main(fmt::format(
        R"(int a, b; printf("{}"); scanf("%d", &a); printf("{}"); scanf("%d", &b); printf("Sum %d\n", a {} b);)", first,
        second, sign));
  }

  [[nodiscard]] Json verdict(const std::string& name, const std::string& source) const {
    return space.submit("p", name, source, {"--isolation", GetParam()}).at("verdict");
  }

  Workspace space;
};

TEST_P(Talking, AnyPromptOrNonePasses) {
  EXPECT_EQ(verdict("a.c", adder("", "", "+")), "AC");
  EXPECT_EQ(verdict("a.c", adder("a (1 to 9) = ", "and b? ", "+")), "AC");
  EXPECT_EQ(
      verdict(
          "a.cpp",
          "#include <iostream>\nusing namespace std;\nint main() { ios::sync_with_stdio(false); cin.tie(0); int a, b; "
          "cout << \"x> \"; cin >> a; cout << \"y> \"; cin >> b; cout << \"Sum \" << a + b; }"),
      "AC");
  EXPECT_EQ(verdict("a.py", "print('one', end=' ')\na = int(input())\nb = int(input('two '))\nprint('Sum', a + b)\n"),
            "AC");
  EXPECT_EQ(verdict("A.java",
                    "public class A { public static void main(String[] x) { var in = new java.util.Scanner(System.in); "
                    "System.out.println(\"Give me a number\"); int a = in.nextInt(); System.out.print(\"More: \"); "
                    "System.out.println(\"Sum \" + (a + in.nextInt())); } }"),
            "AC");
}

TEST_P(Talking, ANewReaderForEachPromptGetsItsInput) {
  const std::string java = R"(public class A {
    static int ask() { System.out.print("Number? "); return new java.util.Scanner(System.in).nextInt(); }
    public static void main(String[] x) { System.out.println("Sum " + (ask() + ask())); } })";
  EXPECT_EQ(verdict("A.java", java), "AC");
  EXPECT_EQ(verdict("A.java", replace_all(java, "ask() + ask()", "ask() * ask()")), "WA");
  EXPECT_EQ(verdict("A.java", replace_all(java, "ask() + ask()", "ask() + ask() + ask()")), "RTE");
}

TEST_P(Talking, PromptsThatAreNeverFlushedAreAQuestion) {
  const std::string java = R"(public class A { public static void main(String[] x) {
    var in = new java.util.Scanner(System.in); var out = new java.io.PrintWriter(System.out);
    out.print("Numbers: "); out.println("Sum " + (in.nextInt() + in.nextInt())); out.close(); } })";
  space.write({{"class/right/A.java", java}, {"class/wrong/A.java", replace_all(java, ") + in", ") * in")}});
  const Json graded = space.judge({"grade", "p", "class", "--out", "out", "--json", "--isolation", GetParam()}).json();
  EXPECT_THAT(each_of(graded.at("attention"), "student"), ElementsAre("right"));
  EXPECT_THAT(space.read("out/feedback/right.txt"), HasSubstr("flush the output"));
}

class OptionalLanguages : public Talking {};

TEST_P(OptionalLanguages, PromptsConsolesAndByteOrderMarksCostNothing) {
  SKIP_UNLESS(is_installed("ruby") && is_installed("ghc") && is_installed("fpc") && is_installed("mcs"),
              "it needs ruby, ghc, fpc and mcs");
  EXPECT_EQ(verdict("a.rb", "print 'a? '\na = gets.to_i\nprint 'b? '\nputs \"Sum #{a + gets.to_i}\"\n"), "AC");
  EXPECT_EQ(verdict("a.hs", R"(main = putStrLn "a?" >> readLn >>= \a -> putStrLn "b?" >> readLn >>= \b ->
                                  putStrLn ("Sum " ++ show (a + b :: Int)))"),
            "AC");
  const std::string pascal =
      "uses SysUtils, Crt; var a, b: integer; begin ClrScr; TextColor(Red); write('a: '); readln(a); "
      "write(StringOfChar('b', 90), ': '); readln(b); writeln('Sum ', a + b); ReadKey end.";
  EXPECT_EQ(verdict("a.pas", pascal), "AC");
  EXPECT_EQ(verdict("a.cs", R"(using System; class A { static void Main() {
    Console.Write("a: "); Console.OutputEncoding = System.Text.Encoding.UTF8;
    Console.WriteLine("Sum " + (int.Parse(Console.ReadLine()) + int.Parse(Console.ReadLine()))); } })"),
            "AC");
}

INSTANTIATE_TEST_SUITE_P(Under, OptionalLanguages, testing::Values("namespaces", "landlock"),
                         [](const auto& level) { return level.param; });

TEST_P(Talking, AWrongResultFailsAndShowsTheDialogue) {
  EXPECT_EQ(verdict("a.c", adder("Welcome\\nA: ", "B: ", "+")), "WA");
  EXPECT_EQ(verdict("a.c", adder("A: ", "B: ", "*")), "WA");
  EXPECT_TRUE(ends(space.judge({"run", "p", "a.c", "--isolation", GetParam()}), 1, "  A: [3]\n  B: [4]\n  Sum 12\n"));
}

TEST_P(Talking, ResultsPrintedBetweenReadsStillCount) {
  const auto echo = [](std::string_view value) {
    return c_main(fmt::format(R"(int n; printf("Numbers: "); while (scanf("%d", &n) == 1) printf("%d ", {});)", value));
  };
  fs::remove_all(space / "p/data/sample");
  space.write({{"p/submissions/accepted/a.c", echo("2 * n")},
               {"p/data/secret/1.in", "1 2\n3\n"},
               {"p/data/secret/1.ans", "Numbers: 2 4 6\n"}});
  EXPECT_EQ(verdict("a.c", echo("n + 3")), "WA");
  EXPECT_EQ(verdict("a.c", c_main("")), "WA");
  EXPECT_EQ(verdict("a.c", replace_all(echo("n + n"), "Numbers", "List")), "AC");
}

TEST_P(Talking, NamedFilesStandInForTheStreams) {
  fs::remove_all(space / "p/data/sample");
  space.write("p/judge.yaml", "io: {input: numbers.txt, output: result.txt}\n");
  const std::string sums = "total = sum(map(int, open('numbers.txt')))\nprint('debugging')\n";
  EXPECT_EQ(verdict("a.py", sums + "print('Sum', total, file=open('result.txt', 'w'))\n"), "AC");
  EXPECT_EQ(verdict("a.py",
                    "import pathlib\nhere = pathlib.Path(__file__).resolve().parent\n"
                    "total = sum(map(int, open(here / 'numbers.txt')))\n"
                    "(here / 'result.txt').write_text(f'\\ufeffSum {total}')\n"),
            "AC");
  EXPECT_EQ(verdict("a.js",
                    "const fs = require('fs'), [a, b] = fs.readFileSync(__dirname + '/numbers.txt', 'utf8')"
                    ".split('\\n'); fs.writeFileSync(__dirname + '/result.txt', `Sum ${+a + +b}`)"),
            "AC");
  space.write({{"own/a.py", sums + "'result.txt'\n"}, {"own/result.txt", "Sum 30\n"}, {"own/numbers.txt", "1\n"}});
  EXPECT_TRUE(
      ends(space.judge({"run", "p", "own", "--isolation", GetParam()}), 1, "it wrote no file called result.txt"));
}

INSTANTIATE_TEST_SUITE_P(Under, Talking, testing::Values("namespaces", "landlock", "none"),
                         [](const auto& level) { return level.param; });

TEST(Values, OnlyNumbersAndNamedWordsCount) {
  const auto agree = [](std::string_view answer, std::string_view output, const Strings& flags = {}) {
    return compare_values(answer, output, {"even", "not even", "чётное"}, Rules::from(flags)).verdict == Verdict::AC;
  };
  EXPECT_TRUE(agree("Total: 5, mean 2.50. Even", "x1=5.0 --- +2.5 (EVEN!) eventually"));
  EXPECT_TRUE(agree("5 even", "\033[1;32m5\033[0m \033[31meven\033[0m"));
  EXPECT_TRUE(agree("1000000 0.5 0 3 4", "1e+06 .5 -0.0 3-4"));
  EXPECT_TRUE(agree("Чётное 7", "число чётное...7"));
  EXPECT_TRUE(agree("3.14", "pi is 3.1416", {"float_tolerance", "0.01"}));
  EXPECT_TRUE(agree("-5 -0.5 -7 -2 -1 3 4", "-$5.00 -€.50 -R$ 7 $-2 −1, $3-$4"));
  EXPECT_TRUE(agree("-5.004", "-£5.00", {"float_tolerance", "0.01"}));
  EXPECT_FALSE(agree("5", "-$5"));
  EXPECT_FALSE(agree("3.14", "pi is 3.1416"));
  EXPECT_FALSE(agree("even", "not  even"));
  EXPECT_FALSE(agree("чётное", "нечётное"));
  EXPECT_FALSE(agree("-4", "x = 4"));
  EXPECT_FALSE(agree("4", "x=-4"));
  EXPECT_FALSE(agree("9007199254740993", "9007199254740992"));
  EXPECT_FALSE(agree("1 2", "1 2 3"));
  EXPECT_FALSE(agree("1 2", "1"));
}

TEST_P(Talking, AGreetingIsFreeWhereOnlyValuesCount) {
  space.write("p/judge.yaml", "output: {prompts: ignore, compare: values}\n");
  EXPECT_EQ(verdict("a.c", adder("Lab 3\\nType -1 to stop\\nNumber 1: ", "Number 2: ", "+")), "AC");
  EXPECT_EQ(verdict("a.c", adder("Lab 3\\nNumber 1: ", "Number 2: ", "-")), "WA");
  const Json echoes = space.submit("p", "a.py", "a, b = int(input()), int(input())\nprint(a, '+', b, '=', a + b)\n");
  EXPECT_THAT(dump(echoes.at("hints")), HasSubstr("Every number in it counts"));
}

}  // namespace
}  // namespace judge
