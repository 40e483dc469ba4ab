#include "compile/speed/header_plan.h"
#include "testing/workspace.h"

namespace judge {
namespace {

TEST(HeaderPlan, TakesOnlyTheStandardHeadersThatComeFirst) {
  EXPECT_THAT(leading_headers("// a\n#include <vector>\n/* b */ # include<iostream>\n#define X\n#include <map>\n"),
              ElementsAre("iostream", "vector"));
  EXPECT_THAT(leading_headers("// a \\\n#include <vector>\n"), IsEmpty());
  const char* optimised =
      "#pragma GCC optimize(\"O3\") // fast\n#include <vector>\n#pragma GCC optimize(\"O1\")\n#include <map>\n";
  EXPECT_THAT(leading_headers(optimised), ElementsAre("vector"));
  EXPECT_EQ(leading_pragmas(optimised), "#pragma GCC optimize(\"O3\")\n");
  EXPECT_THAT(leading_headers("#pragma GCC target(\"avx2\")\n#include <vector>\n"), IsEmpty());
}

TEST(HeaderPlan, SeesTheLibrarysNamespaceOpenedThroughAMacro) {
  for (const char* source : {"namespace std {}", "#define S std\nnamespace S {}", "#define N \\\n namespace\nN std {}",
                             "#define OPEN(x) namespace x {\nOPEN(std) }"})
    EXPECT_TRUE(adds_to_the_library(source)) << source;
  EXPECT_FALSE(adds_to_the_library("#define ll long long\nusing namespace std;\nnamespace mine {}"));
}

TEST(HeaderPlan, PrecompilesOnlyWhatPays) {
  EXPECT_THAT(plan_headers({{"bits/stdc++.h"}}, {}), IsEmpty());
  EXPECT_THAT(plan_headers(std::vector<HeaderSet>(50, {"cstdio"}), {}), IsEmpty());
  EXPECT_THAT(plan_headers(std::vector<HeaderSet>(10, {"bits/stdc++.h"}), {}), ElementsAre(HeaderSet{"bits/stdc++.h"}));
}

TEST(Precompiled, ChangesNoVerdict) {
  const std::string all = "#include <bits/stdc++.h>\n";
  const std::string streams = "#include <iostream>\n";
  const std::string right = "int main() { std::cout << 42; }\n";
  std::vector<std::pair<std::string, std::string>> sources{
      {"AC", "#pragma GCC optimize(\"O3\")\n" + all + right},
      {"AC", all + "#pragma GCC optimize(\"O3,unroll-loops\")\n" + right},
      {"AC", "#define NDEBUG\n" + all + "int main() { assert(false); std::cout << 42; }"},
      {"RTE",
       "#define _GLIBCXX_ASSERTIONS\n" + streams + "int main() { std::string s; std::cout << 42; return s[5] * 0; }"},
      {"AC", all + "#define int long long\nsigned main() { int n = 1LL << 40; std::cout << 42 * (n >> 40); }"},
      {"CE", all + "using namespace std;\nint count;\nint main() { cout << count + 42; }"},
      {"CE", "#define private @\n" + streams + right},
      {"CE", streams + "int main() { std::map<int, int> m; std::cout << 42; }"},
      {"CE", "#include <cstdio>\n" + right},
      {"AC", streams + "using namespace std;\nint y1, map, queue;\nint main() { cout << y1 + map + queue + 42; }"},
      {"AC", "#include <map>\n" + streams + "int main() { std::map<int, int> m{{1, 42}}; std::cout << m[1]; }"},
      {"CE", streams + "void absent();\nint main() { absent(); }"},
      {"AC",
       all + "struct P { int x; };\ntemplate <> struct std::hash<P> { size_t operator()(P p) const { return p.x; } };\n"
             "int main() { std::cout << std::hash<P>()({42}); }"},

      {"CE", all + "template <> double& std::vector<double>::emplace_back<double>(double&&) { static double x = 42; "
                   "return x; }\n"
                   "int main() { std::cout << std::vector<double>().emplace_back(1.0); }"},
      {"AC", all + "namespace std { bool operator==(const string&, const string&) { return true; } }\n"
                   "int main() { std::cout << 42 * std::equal_to<std::string>()(\"a\", \"b\"); }"},
      {"CE", all + "template <> struct std::hash<int> {};\n" + right}};
  for (int copy = 0; copy < 5; ++copy) {  // Enough for both headers to pay.
    for (const std::string& include : {all, streams})
      sources.emplace_back("AC", fmt::format("{}{}// {}", include, right, copy));
  }
  for (const bool plain : {false, true}) {
    Workspace space;
    space.use_own_cache();
    space.set("JUDGE_PLAIN_COMPILE", plain ? "1" : "");
    space.write({{"p/problem.yaml", "limits: {time_limit: 2}"}, {"p/data/1.in", ""}, {"p/data/1.ans", "42"}});
    Strings arguments{"run", "--json", "-v", "p"};
    Strings verdicts;
    for (const auto& [verdict, text] : sources) {
      space.write(arguments.emplace_back(fmt::format("{}.cpp", verdicts.size())), text);
      verdicts.push_back(verdict);
    }
    const Ran ran = space.judge(arguments);
    EXPECT_EQ(each_of(ran.json().at("results"), "verdict"), verdicts) << plain;
    EXPECT_NE(contains(ran.err, "precompiling bits/stdc++.h") && contains(ran.err, "precompiling iostream"), plain);
  }
}

TEST(Precompiled, IsBuiltForSomeoneWhoJudgesOneFileAtATimeAndServesTheSanitizersAndPragmas) {
  Workspace space;
  space.use_own_cache();
  std::string said;
  for (int version = 0; version < 6; ++version) {
    space.write("a.cpp", fmt::format("#pragma GCC optimize(\"O3\")\n#include <iostream>\nint main() {{ int n; std::cin "
                                     ">> n; std::cout << n + 2147483640 + {}; }}",
                                     version));
    const Ran ran = space.judge({"run", "-v", in_source("testdata/double"), "a.cpp"});
    EXPECT_TRUE(ends(ran, 1, "signed integer overflow"));
    said = ran.err;
  }
  EXPECT_THAT(said, testing::ContainsRegex("-fsanitize=[^\n]* -include [^\n]*: ended with exit code 0"));
  EXPECT_THAT(said, testing::ContainsRegex("-static[^\n]* -include [^\n]*: ended with exit code 0"));
}

TEST(Precompiled, DoesWithoutThePluginOnACompilerThatRefusesIt) {
  Workspace space;
  space.use_own_cache();
  space.write({{"bin/g++", "#!/bin/sh\ncase $* in *-fplugin*) exit 1 ;; esac\nexec /usr/bin/g++ \"$@\"\n"},
               {"config/judge/languages.yaml", fmt::format("cpp: {{tool: '{}'}}", (space / "bin/g++").string())}});
  fs::permissions(space / "bin/g++", static_cast<fs::perms>(0755));
  Strings arguments{"run", "-v", in_source("testdata/double")};
  for (int copy = 0; copy < 5; ++copy)
    space.write(arguments.emplace_back(fmt::format("{}.cpp", copy)),
                fmt::format("#include <iostream>\nint main() {{ std::cout << 42; }} // {}", copy));
  const Ran ran = space.judge(arguments);
  EXPECT_TRUE(ends(ran, 0, "going on without it"));
  EXPECT_THAT(ran.err, testing::ContainsRegex("-include [^\n]*: ended with exit code 0"));
}

TEST(ClassArchives, AreMadeForAClassAndAddNothingToItsOutput) {
  SKIP_UNLESS(is_installed("javac"), "javac is not installed");
  Workspace space;
  space.use_own_cache();
  Strings arguments{"run", "-v", in_source("testdata/double")};
  for (int copy = 0; copy < 4; ++copy) {
    space.write(
        arguments.emplace_back(fmt::format("{}.java", copy)),
        fmt::format(
            R"(class A{} {{ public static void main(String[] a) {{ System.out.println(System.getProperty("java.vm.info").contains("sharing") ? 42 : 0); }} }})",
            copy));
  }
  EXPECT_TRUE(ends(space.judge(arguments), 0, "-J-XX:SharedArchiveFile="));
}

TEST(WarmCompiler, KeepsNothingOfOneProgramForTheNextAndLeavesErrorsToJavac) {
  SKIP_UNLESS(is_installed("javac"), "javac is not installed");
  Workspace space;
  space.use_own_cache();
  Strings arguments{"run", "-v", "-j1", "--json", "--no-shrink", in_source("testdata/double")};
  for (const int answer : {1, 2, 42, 3, 0, 42}) {
    const std::string helper = answer == 0 ? "" : fmt::format("class Helper {{ static int answer = {}; }}", answer);
    const std::string name = fmt::format("{}.java", arguments.size());
    space.write(
        arguments.emplace_back(name),
        fmt::format("class Main {{ public static void main(String[] a) {{ System.out.println(Helper.answer); }} }} "
                    "{} // {}",
                    helper, name));
  }
  const Ran ran = space.judge(arguments);
  EXPECT_THAT(each_of(ran.json().at("results"), "verdict"), ElementsAre("WA", "WA", "AC", "WA", "CE", "AC"));
  EXPECT_THAT(each_of(ran.json().at("results"), "message"), Contains(HasSubstr("cannot find symbol")));
  EXPECT_TRUE(ends(ran, 1, "the running javac compiled it"));
}

}  // namespace
}  // namespace judge
