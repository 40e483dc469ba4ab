#include <numeric>

#include "cluster/shard.h"
#include "testing/course.h"
#include "testing/workspace.h"

namespace judge {
namespace {

TEST(Deal, IsBalancedAndMovesFewWhenAStudentJoins) {
  Strings students;
  for (int n = 0; n < 1000; ++n) students.push_back(std::to_string(n));
  const std::vector<std::size_t> before = deal(students, 8);
  for (std::size_t shard = 0; shard < 8; ++shard) EXPECT_EQ(std::ranges::count(before, shard), 125);
  students.emplace_back("late");
  const std::vector<std::size_t> after = deal(students, 8);
  EXPECT_LT(std::inner_product(before.begin(), before.end(), after.begin(), 0, std::plus(), std::not_equal_to()), 20);
}

class ShardedCourse : public Course {
 protected:
  ShardedCourse() {
    enrol_students(7);
    space.write({{"class/s1/notes.pdf", ""}, {"class/loose.md", ""}});
    for (const char* index : {"1", "2", "3"}) grade_shard(index);
  }
  void grade_shard(const std::string& index) const {
    EXPECT_TRUE(ends(space.judge({"grade", "hw.yaml", "class", "--shard", index + "/3", "--out", index}), 0));
  }
};

TEST_F(ShardedCourse, MergeToTheSameOutputsAsOneRun) {
  ASSERT_TRUE(ends(space.judge({"merge", "3", "1", "2", "--out", "merged"}), 0));
  ASSERT_TRUE(ends(space.judge({"grade", "hw.yaml", "class", "--out", "whole"}), 0));
  ASSERT_EQ(files_below(space / "merged"), files_below(space / "whole"));
  for (const fs::path& file : files_below(space / "whole")) {
    if (file == "results.json") continue;  // It marks which results were reused.
    EXPECT_EQ(space.read("merged" / file), space.read("whole" / file)) << file;
  }
}

TEST_F(ShardedCourse, ThatAreMissingDoubledOrFromOtherInputsAreRefused) {
  EXPECT_TRUE(ends(space.judge({"merge", "1", "3", "--out", "out"}), 2, "missing: shard 2/3"));
  EXPECT_TRUE(ends(space.judge({"merge", "1", "2", "3", "2", "--out", "out"}), 2, "both shard 2"));
  space.write("twice/data/secret/small.ans", "5\n");
  grade_shard("2");
  EXPECT_TRUE(ends(space.judge({"merge", "1", "2", "3", "--out", "out"}), 2, "from different inputs"));
  EXPECT_FALSE(space.has("out"));
}

TEST_F(ShardedCourse, FromDifferentProcessorsGetAWarning) {
  space.edit("2/.judge/shard.jsonl", R"("cpu":")", R"("cpu":"another )");
  EXPECT_TRUE(ends(space.judge({"merge", "1", "2", "3", "--out", "out"}), 0, "different kinds of CPU"));
}

}  // namespace
}  // namespace judge
