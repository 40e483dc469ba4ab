#include "testing/workspace.h"

namespace judge {
namespace {

class Suites : public testing::Test {
 protected:
  void set_up(const std::string& settings, const std::vector<NamedFile>& tests, const NamedFile& solution) {
    space.write({{"p/problem.yaml", "limits: {time_limit: 0.3, memory: 64}\n"},
                 {"p/judge.yaml", fmt::format("unit_tests:\n  {}, submit: [{}]}}\n", settings, solution.name)},
                 {"p/submissions/accepted/" + solution.name, solution.content}});
    write_files(space / "p/unit", tests);
    name = solution.name;
  }

  void set_up_pytest(const std::string& tests, const std::string& solution) {
    set_up("python: {framework: pytest, tests: [unit]", {{"test_m.py", tests}}, {"m.py", solution});
  }

  [[nodiscard]] std::string verdicts(const std::string& source) const {
    return join(each_of(space.submit("p", name, source).at("tests"), "verdict"), " ");
  }

  // All that is in the student zip, in which the teacher's solution must pass.
  [[nodiscard]] std::string exported() const {
    EXPECT_TRUE(ends(space.judge({"export", "p", "--to", "student", "--out", "pack.zip"}), 0));
    EXPECT_TRUE(ends(space.run({"unzip", "-q", "pack.zip", "-d", "pack"}), 0));
    EXPECT_TRUE(ends(space.judge({"run", "pack/p", entries_of(space / "p/submissions/accepted").front()}), 0));
    std::string all;
    for (const fs::path& file : files_below(space / "pack")) all += file.string() + "\n" + space.read("pack" / file);
    return all;
  }

  Workspace space;
  std::string name;
  const std::string python_same = "def same(n):\n    return n\n";
};

TEST_F(Suites, OneTestsDamageCostsThatTestOnly) {
  set_up("cpp: {framework: gtest, tests: [unit]", {{"m_test.cpp", R"(#include <gtest/gtest.h>
#include "m.h"
class Same : public testing::TestWithParam<int> {};
TEST_P(Same, Is) { EXPECT_EQ(same(GetParam()), GetParam()); }
INSTANTIATE_TEST_SUITE_P(All, Same, testing::Range(0, 10));)"}},
         {"m.h", "inline int same(int n) { return n; }"});
  EXPECT_EQ(verdicts(R"(#include <cstdlib>
#include <cstring>
inline int spoilt;
inline char* volatile block;
inline int same(int n) {
  if (n == 1) abort();
  if (n == 3) exit(0);
  for (volatile long i = 0; n == 4 && i < 99'000'000'000; i = i + 1) {}
  if (n == 6) memset(block = (char*)malloc(99 << 20), 1, 99 << 20);
  return n == 8 ? ++spoilt : n + spoilt;
})"),
            "AC RTE AC RTE TLE AC MLE AC WA AC");
}

TEST_F(Suites, EachTestHasItsOwnLimitsThoughTheyShareAProcess) {
  set_up("cpp: {framework: gtest, tests: [unit]", {{"m_test.cpp", R"(#include <gtest/gtest.h>
#include "m.h"
class Next : public testing::TestWithParam<int> {};
TEST_P(Next, Is) { EXPECT_EQ(next(), GetParam()); }
INSTANTIATE_TEST_SUITE_P(All, Next, testing::Range(0, 5));)"}},
         {"m.h", "inline int next() { static int n; return n++; }"});
  EXPECT_EQ(
      verdicts(
          "#include <ctime>\ninline int next() { static int n; while (clock() < (n + 1) * 150000) {} return n++; }"),
      "AC AC AC AC AC");
}

TEST_F(Suites, StateOrFilesThatATestSpoilsCostNoOtherTest) {
  set_up_pytest(
      "import pytest, m\n@pytest.mark.parametrize('n', range(4))\ndef test_same(n):\n    assert m.same(n) == n\n",
      python_same);
  EXPECT_EQ(verdicts("def same(n, seen=[]):\n    seen.append(n)\n    return -1 if 1 in seen else n\n"), "AC WA AC AC");
  EXPECT_EQ(
      verdicts("import os\ndef same(n):\n    if n == 1: open('x', 'w')\n    return -1 if os.path.exists('x') else n\n"),
      "AC WA AC AC");
  EXPECT_EQ(verdicts("import os\nos._exit(0)\n"), "RTE RTE RTE RTE");
}

TEST_F(Suites, ATestIsKnownByItsPlaceWhateverItsValues) {
  set_up_pytest(R"(import pytest, random, m
@pytest.mark.parametrize("n", [random.random(), __file__])
def test_drawn(n):
    assert m.same(n) == n
@pytest.mark.parametrize("n", m.OWN)
def test_own(n):
    assert n > 0
)",
                python_same + "OWN = [1, 2]\n");
  EXPECT_EQ(verdicts(python_same + "import random\nrandom.seed()\nOWN = [7, 8]\n"), "AC AC AC AC");
  EXPECT_EQ(verdicts(python_same + "OWN = [7, 8, -9]\n"), "AC AC AC WA");
  EXPECT_EQ(verdicts(python_same + "OWN = []\n"), "AC AC WA WA");
}

TEST_F(Suites, AnUnguardedMainIsPassedOverOnlyForAnImportAtTheTop) {
  set_up_pytest(R"(import importlib, runpy
from m import same
def test_function():
    assert same(1) == 1
def test_import(monkeypatch):
    monkeypatch.setattr("builtins.input", lambda prompt="": "4")
    import m
def test_reload(monkeypatch):
    monkeypatch.setattr("builtins.input", lambda prompt="": "4")
    importlib.reload(importlib.import_module("m"))
)",
                python_same);
  EXPECT_EQ(verdicts(python_same + "print(same(int(input())))\n"), "AC AC AC");
  EXPECT_EQ(verdicts(python_same + "print('n = ' + 4)\n"), "AC RTE RTE");
}

TEST_F(Suites, AMockThatIsNeverDeletedFailsItsOwnTest) {
  set_up("cpp: {framework: gtest, tests: [unit]", {{"m_test.cpp", R"(#include <gmock/gmock.h>
#include "m.h"
struct Bell { MOCK_METHOD(void, ring, ()); };
TEST(Owner, Rings) { auto* bell = new Bell; EXPECT_CALL(*bell, ring()); use(bell); }
TEST(Owner, Other) {})"}},
         {"m.h", "void use(auto* bell) { bell->ring(); delete bell; }"});
  EXPECT_EQ(verdicts("void use(auto*) {}"), "WA AC");
}

TEST_F(Suites, InheritedAndNestedTestsShowTheirAssertions) {
  space.copy("testdata/suites/junit", "p");
  space.write("class/a/Cart.java", replace_all(space.read("p/submissions/accepted/Cart.java"), "+= price", "+= 1"));
  EXPECT_TRUE(ends(space.judge({"grade", "p", "class/a", "--out", "out"}), 0));
  EXPECT_THAT(space.read("out/feedback/Cart.txt"), HasSubstr("expected: <5> but was: <2>"));
  space.edit("p/judge.yaml", ", CartTest.Filled.totals", "");
  EXPECT_TRUE(ends(space.judge({"grade", "p", "class/a", "--out", "out"}), 0));
  EXPECT_THAT(space.read("out/feedback/Cart.txt"), HasSubstr("expected: <900> but was: <1>"));
  EXPECT_THAT(exported(), Not(HasSubstr("CANARY")));
}

TEST_F(Suites, TheZipHasTheDataThatVisibleTestsOpenAndNoOther) {
  set_up("python: {framework: pytest, tests: [unit], visible: [test_open]",
         {{"test_m.py",
           "import m\ndef check(k):\n    assert m.same(open(f'{k}.txt').read())\n"
           "def test_open():\n    check(2)\ndef test_hidden():\n    check(1)\n    check(3)\n"},
          {"1.txt", "CANARY"},
          {"2.txt", "shown"},
          {"3.txt", "CANARY"}},
         {"m.py", python_same});
  EXPECT_THAT(exported(), AllOf(HasSubstr("2.txt\nshown"), Not(HasSubstr("CANARY"))));
}

TEST_F(Suites, ACutThatFailsTheTeachersSolutionIsNotExported) {
  set_up("python: {framework: pytest, tests: [unit], visible: [test_open]",
         {{"test_m.py",
           "import m\nseen = []\ndef test_hidden():\n    seen.append(1)\ndef test_open():\n    assert seen\n"}},
         {"m.py", python_same});
  EXPECT_TRUE(ends(space.judge({"export", "p", "--to", "student", "--out", "pack.zip"}), 2, "visible_tests"));
  EXPECT_FALSE(space.has("pack.zip"));
  EXPECT_THAT(space.judge({"verify", "p"}).said(),
              HasSubstr("test_open does not pass once the hidden tests are cut out"));
}

TEST_F(Suites, VisibleFilesAreGivenWhole) {
  const std::string open = "import m\n\n# Start here.\ndef test_open(one):\n    assert m.same(one) == 1\n";
  set_up("python: {framework: pytest, tests: [unit], visible_tests: [unit/test_open.py]",
         {{"test_open.py", open},
          {"test_CANARY.py", "import m\ndef test_open(two):\n    assert m.same(two) == 2\n"},
          {"conftest.py",
           "import pytest\n@pytest.fixture\ndef one():\n    return 1\n"
           "@pytest.fixture\ndef two():\n    return 2 or 'CANARY'\n"}},
         {"m.py", python_same});
  EXPECT_THAT(exported(), AllOf(HasSubstr(open), Not(HasSubstr("CANARY"))));
  space.write({{"class/a.py", "def same(n):\n    return 0\n"}});
  EXPECT_TRUE(ends(space.judge({"grade", "p", "class", "--out", "out"}), 0));
  EXPECT_THAT(space.read("out/feedback/a.txt"), AllOf(HasSubstr("test_open.py:5: assert"), Not(HasSubstr("CANARY"))));
}

TEST_F(Suites, AFailureThatNoOtherFailureExplainsIsAQuestionIfItPassesAlone) {
  set_up_pytest("import m\ndef test_adds():\n    m.cart().append(1)\ndef test_new():\n    assert m.cart() == []\n",
                "def cart():\n    return []\n");
  space.write({{"class/shares.py", "def cart(items=[]):\n    return items\n"}, {"class/right.py", "cart = list\n"}});
  const Json document = space.judge({"grade", "p", "class", "--out", "out", "--json"}).json();
  EXPECT_THAT(each_of(document.at("attention"), "student"), ElementsAre("shares"));
  EXPECT_THAT(each_of(document.at("attention"), "reason"), ElementsAre(StartsWith("unit/test_new passes alone")));
}

TEST_F(Suites, ADemoThatImportsTheModuleIsNotTakenForIt) {
  set_up_pytest("import m\ndef test_same():\n    assert m.same(1) == 1\n", python_same);
  space.write({{"work/demo.py", "from m import same\nprint(same(2))\n"}, {"work/mine.py", python_same}});
  EXPECT_TRUE(ends(space.judge({"run", "p", "work"}), 0));
}

TEST_F(Suites, AHiddenDataFileStaysHiddenThoughAVisibleOneHasItsName) {
  set_up("python: {framework: pytest, tests: [unit], visible: [test_open]",
         {{"test_m.py", "def test_open():\n    open('public/1.txt')\ndef test_hidden():\n    open('private/1.txt')\n"},
          {"public/1.txt", "shown"},
          {"private/1.txt", "CANARY"}},
         {"m.py", python_same});
  EXPECT_THAT(exported(), Not(HasSubstr("CANARY")));
}

}  // namespace
}  // namespace judge
