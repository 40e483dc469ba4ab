#include "testing/visitor.h"

namespace judge {
namespace {

const std::string style_rubric =
    "items: [{name: style, points: 10, rubric: [{text: Magic numbers, points: -2}, {text: Long lines, points: -3}]}]\n";

class Marking : public Served {
 protected:
  void SetUp() override { SKIP_UNLESS(is_installed("chromium"), "chromium is not installed"); }

  // They are s0, s1 and so on, and each third one is half right. "one" and "two" hand in nothing.
  void serve_class(int size, const std::string& keys) {
    std::string roster = space.read("roster.csv");
    for (int n = 0; n < size; ++n) roster += fmt::format("s{0},Sample {0},s{0}@example.edu\n", n);
    space.write("roster.csv", roster);
    serve(keys);
    for (const CsvRow& link : parse_csv(space.judge({"invite", "hw.yaml", "--data", "data"}).out, ',', "links")) {
      if (link.line > 1) students.push_back(link.cell(2));
    }
    for (std::size_t n = 0; n < students.size(); ++n) judged(students[n], n % 3 == 0 ? half : right);
  }

  void open_marking(Visitor& marker, const std::string& token, const std::string& query = "") const {
    marker.sign_in(token);
    ASSERT_TRUE(marker.shows("Gradebook"));
    marker.open(url + "/assignments/hw/marking" + query);
    ASSERT_TRUE(marker.shows("Magic numbers"));
  }

  // Waits until it shows a student other than `last`. Empty if nobody is left.
  static std::string next_shown(Visitor& marker, const std::string& last) {
    std::string name;
    EXPECT_TRUE(eventually([&] {
      name = marker.evaluate("document.querySelector('#who')?.textContent ?? ''").get<std::string>();
      return name != last;
    }));
    return name;
  }

  Strings students;
};

TEST_F(Marking, TwoAssistantsMarkThirtyByKeyboardAcrossACutAndLoseNothing) {
  serve_class(30, style_rubric);
  std::array markers{Visitor(url), Visitor(url)};
  std::array<std::string, 2> shown;
  for (std::size_t i = 0; i < markers.size(); ++i) {
    open_marking(markers.at(i), invite("--assistant", fmt::format("helper {}", i)));
    markers.at(i).evaluate("window.neverLoadedAgain = true");
    shown.at(i) = next_shown(markers.at(i), "");
  }
  Strings expected{"one=0", "two=0"};
  for (std::size_t turn = 0; turn < 30; ++turn) {
    Visitor& marker = markers.at(turn % 2);
    std::string& name = shown.at(turn % 2);
    ASSERT_NE(shown[0], shown[1]);
    const int n = parse_number<int>(words_of(name).at(1)).value();
    expected.push_back(fmt::format("s{}={}", n, (n % 3 == 0 ? 30 : 50) - (n % 2 == 0 ? 2 : 0) - (n % 5 == 0 ? 3 : 0)));
    marker.press_key('1');
    if (turn == 7) marker.set_offline(true);
    if (turn == 12) server->stop(SIGKILL);
    if (n % 2 != 0) marker.press_key('1');
    if (n % 5 == 0) marker.press_key('2');
    marker.press_enter();
    if (turn == 7 || turn == 12) {
      EXPECT_TRUE(marker.shows("not saved yet"));
      turn == 7 ? marker.set_offline(false) : start();
    }
    name = next_shown(marker, name);
  }
  for (Visitor& marker : markers) {
    EXPECT_TRUE(marker.shows("nobody left"));
    EXPECT_TRUE(marker.holds("window.neverLoadedAgain"));
  }
  EXPECT_THAT(words_of(live_totals()), testing::UnorderedElementsAreArray(expected));
  expect_grade_to_agree();
}

TEST_F(Marking, AGroupGetsOneCommentAndAnEntryAndAnEditChangesAllWhoHaveIt) {
  serve_class(7, style_rubric);
  Visitor marker(url);
  open_marking(marker, teacher);
  marker.click("#groups a");
  ASSERT_TRUE(marker.shows("Leave the group"));
  marker.click("#members .tick:last-child input");
  marker.fill("#group [name=text]", "Mind <b>large</b> numbers.");
  marker.evaluate("document.querySelector('#group select').selectedIndex = 2");
  marker.press_enter();
  EXPECT_TRUE(eventually([&] { return live_totals() == "one=0 two=0 s0=27 s1= s2= s3=27 s4= s5= s6="; }));
  EXPECT_THAT(get("/", students[3]).body, HasSubstr("Mind &lt;b&gt;large"));
  EXPECT_THAT(get("/", students[6]).body, Not(HasSubstr("Mind")));
  reassign(replace_all(style_rubric, "Long lines, points: -3", "Very long lines, points: -4"));
  EXPECT_EQ(live_totals(), "one=0 two=0 s0=26 s1= s2= s3=26 s4= s5= s6=");
}

TEST_F(Marking, ACommentStandsOnItsLineAndAStaleMarkIsShownAsNotSaved) {
  serve_class(1, style_rubric);
  Visitor marker(url);
  open_marking(marker, teacher);
  marker.click(".line[data-line='2']");
  marker.type("Not needed.");
  marker.press_enter();
  EXPECT_TRUE(eventually([&] {
    return contains(get("/submissions/1", students[0]).body, "Not needed.</p><div class=\"line\" data-line=\"3\"");
  }));
  expect_grade_to_agree();
  EXPECT_THAT(space.read("out/feedback/s0.txt"), HasSubstr("twice.c:2: Not needed."));
  act("mark", {{"student", "s0"}, {"target", "style"}, {"mark", "4"}});
  marker.fill("[data-field='mark:style']", "6");
  marker.press_tab();
  ASSERT_TRUE(marker.shows("somebody has changed this to \"4\""));
  marker.click("#finish");
  EXPECT_TRUE(marker.shows("Sample 0"));
  marker.open(url + "/assignments/hw/marking");
  ASSERT_TRUE(marker.shows("1 not saved"));
  marker.press("Keep mine");
  EXPECT_TRUE(eventually([&] { return live_totals() == "one=0 two=0 s0=26"; }));
  marker.click("#anonymous");
  marker.open(url + "/assignments/hw/marking?person=4");
  ASSERT_TRUE(marker.shows("Magic numbers"));
  EXPECT_FALSE(marker.holds("document.body.innerHTML.includes('Sample 0')"));
}

}  // namespace
}  // namespace judge
