#include "source/scan/name_search.h"

#include "testing/workspace.h"

namespace judge {
namespace {

TEST(NameSearch, FindsUsesInCodeAloneAndDoubtsANameOfTheirOwn) {
  const LanguageTable languages = LanguageTable::load();
  const auto search = [&](std::string_view name, const std::string& file, const std::string& text) -> std::string {
    const std::optional<NameUse> use = find_use(name, {{file, text}}, *languages.for_file(file));
    return use ? fmt::format("{}{}", use->line, use->is_certain ? "" : "?") : "";
  };
  EXPECT_EQ(search("sorted", "a.py", "# sorted\nprint('sorted', is_sorted)\n"), "");
  EXPECT_EQ(search("sorted", "a.py", "x = 1\nprint(f'{sorted(a)}')\n"), "2");
  EXPECT_EQ(search("sorted", "a.py", "sorted = []\nprint(sorted)\n"), "1?");
  EXPECT_EQ(search("max", "a.py", "min, max = 1, 2\n"), "1?");
  EXPECT_EQ(search("max", "a.py", "a = sorted(b, key=max)\n"), "1");
  EXPECT_EQ(search("max", "a.py", "self.max = n\nprint(self.max)\n"), "");
  EXPECT_EQ(search("max", "a.py", "self.max = n\nprint(box.max)\n"), "2?");
  EXPECT_EQ(search("max", "a.py", "box = Box(max=n)\nprint(box.max)\n"), "2?");
  EXPECT_EQ(search("max", "a.py", "self.max = n\nself.max = max(a)\n"), "2");
  EXPECT_EQ(search("max", "a.py", "class Box:\n    max: int\n"), "2?");
  EXPECT_EQ(search("max", "a.py", "f = lambda min, max: min\n"), "1?");
  EXPECT_EQ(search("max", "a.js", "this.max = 1;\nprint(box.max);\n"), "2?");
  EXPECT_EQ(search("max", "a.c", "int a, b, max;\n"), "1?");
  EXPECT_EQ(search("sort", "a.py", "a.sort()\n"), "1");
  EXPECT_EQ(search("heapq.heappush", "a.py", "import heapq as h\nh.heappush(a, 1)\n"), "2");
  EXPECT_EQ(search("heapq.heappush", "a.py", "from heapq import heappush as p\n"), "1");
  EXPECT_EQ(search("heapq.heappush", "a.py", "mine.heappush(1)\n"), "");
  EXPECT_EQ(search("std::stack", "a.cpp", "#include <stack>\nusing namespace std;\nstack<int> s;\n"), "3");
  EXPECT_EQ(search("std::stack", "a.cpp", "using namespace std;\nint stack[9];\nint f() { return stack[0]; }\n"), "");
  EXPECT_EQ(search("std::stack", "a.cpp", "int stack[9];\nstd :: stack<int> s;\n"), "2");
  EXPECT_EQ(search("std::sort", "a.cpp", "using namespace std;\nvoid sort(int* a) {}\n"), "2?");
  EXPECT_EQ(search("java.util.Stack", "A.java", "import java.util.*;\nclass A { Stack<Long> s; }\n"), "2");
}

}  // namespace
}  // namespace judge
