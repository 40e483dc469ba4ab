#include "compile/header_plan.h"
#include "testing/workspace.h"

namespace judge {
namespace {

TEST(HeaderPlan, TakesOnlyTheStandardHeadersThatComeFirst) {
  EXPECT_THAT(leading_headers("// a\n#include <vector>\n/* b */ # include<iostream>\n#define X\n#include <map>\n"),
              ElementsAre("iostream", "vector"));
  EXPECT_THAT(leading_headers("// a \\\n#include <vector>\n"), IsEmpty());
  EXPECT_THAT(leading_headers("#pragma GCC optimize(\"O3\")\n#include <vector>\n"), IsEmpty());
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
      {"CE", streams + "void absent();\nint main() { absent(); }"}};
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

}  // namespace
}  // namespace judge
