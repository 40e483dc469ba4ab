#include "judging/judging.h"
#include "testing/workspace.h"

namespace judge {
namespace {

class SavedBytes : public testing::Test {
 protected:
  void answer(const std::string& text, const std::string& more = "") const {
    space.write(
        {{"p/problem.yaml", "limits: {time_limit: 2}\n" + more}, {"p/data/1.in", "\n"}, {"p/data/1.ans", text}});
  }
  [[nodiscard]] Json verdict(const std::string& name, const std::string& text) const {
    return space.submit("p", name, text).at("verdict");
  }

  Workspace space;
};

TEST_F(SavedBytes, AProgramThatPrintsTheAnswerFileIsAccepted) {
  answer("caf\xe9\n");
  EXPECT_EQ(verdict("a.c", c_main("puts(\"caf\xe9\");")), "AC");
  answer("你好\n");
  EXPECT_EQ(verdict("a.py", "# coding: gbk\nprint('\xc4\xe3\xba\xc3')\n"), "AC");
  answer("1 2", "validator_flags: space_change_sensitive\n");
  EXPECT_EQ(verdict("a.py", "print('1 2', end='')"), "AC");
}

TEST_F(SavedBytes, CarriageReturnsAloneEndLines) {
  answer("1\n");
  EXPECT_EQ(verdict("a.py", "#" + std::string(40'000, '\r') + "\nprint(1)\n"), "AC");
}

TEST_F(SavedBytes, ATestThatIsEditedInMidRunIsNotJudgedUnderItsOldKey) {
  answer("1\n");
  space.share_cache_with_this_process();
  Engine engine({});
  const Problem problem = load_problem(space / "p");
  const auto verdict_of = [&](PreparedProblem& prepared, const std::string& text) {
    return judge_all(engine, {{&prepared, {"a.py", {{"a.py", text}}}}}).front().verdict;
  };
  PreparedProblem running(engine, problem);
  ASSERT_EQ(verdict_of(running, "print(1)"), Verdict::AC);
  answer("22\n");
  EXPECT_EQ(verdict_of(running, "print(1) # another"), Verdict::AC);

  // A large file is not held in memory, so there the run stops.
  answer("1" + std::string(100'000, '\n'));
  PreparedProblem next(engine, problem);
  ASSERT_EQ(verdict_of(next, "print(1)"), Verdict::AC);
  answer("22" + std::string(100'000, '\n'));
  EXPECT_THAT(refusal_of([&] { verdict_of(next, "print(1) # another"); }), HasSubstr("it changed while it was in use"));
}

}  // namespace
}  // namespace judge
