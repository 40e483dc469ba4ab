#include "testing/browser.h"
#include "testing/course.h"
#include "testing/workspace.h"

namespace judge {
namespace {

TEST_F(Course, TheReportWorksInABrowserAndRunsNothingOfAStudents) {
  SKIP_UNLESS(is_installed("chromium"), "chromium is not installed");
  const std::string markup = "</script><img src=x onerror=document.title=1><script>document.title=1</script>";
  assign("roster: roster.csv\n");
  space.write("roster.csv", "id,name\nann,Zoë Ann\nbo,Bo\nmal," + markup + "\n");
  grade({{"ann/twice.c", right},
         {"ann/again.c", right},
         {"bo/twice.c", half},
         {"mal/<img src=x onerror=document.title=1> twice.c", c_main("puts(\"" + markup + "\");")}});
  Browser browser(space / "out/report.html");
  const auto shown = [&] {
    return browser.evaluate(
        "[...document.querySelectorAll('#students tbody tr:not([hidden])')].map((row) => "
        "row.cells[1].textContent).join()");
  };
  const auto press = [&](const std::string& selector) {
    browser.evaluate("document.querySelector('" + selector + "').focus()");
    browser.press_enter();
  };
  EXPECT_EQ(shown(), "ann,bo,mal");
  press("#students th:nth-child(5) button");
  EXPECT_EQ(shown(), "mal,bo,ann");
  press("#students th:nth-child(5) button");
  EXPECT_EQ(shown(), "ann,bo,mal");

  press("#students tbody tr:last-child button");
  EXPECT_EQ(browser.evaluate("document.querySelector('dialog[open] h1').textContent"), markup);
  EXPECT_THAT(browser.evaluate("document.querySelector('dialog mark').textContent").get<std::string>(),
              StartsWith("</script>"));
  EXPECT_THAT(browser.evaluate("document.querySelector('dialog details').textContent").get<std::string>(),
              HasSubstr(markup));
  EXPECT_EQ(browser.evaluate("[document.title, document.images.length]"), Json::array({"Homework 3", 0}));
  press("#close");

  browser.evaluate("document.querySelector('#search').focus()");
  browser.type("zoe");
  EXPECT_EQ(shown(), "ann");

  const auto background = [&](const char* scheme) {
    browser.call("Emulation.setEmulatedMedia", {{"features", {{{"name", "prefers-color-scheme"}, {"value", scheme}}}}});
    return browser.evaluate("getComputedStyle(document.body).backgroundColor");
  };
  EXPECT_NE(background("light"), background("dark"));
}

TEST_F(Course, TheReportGroupsStudentsByTheirSmallestFailingInput) {
  space.write(
      {{"twice/judge.yaml", "input: {lines: [n], where: {n: 1..10^6}}"}, {"twice/submissions/accepted/a.c", right}});
  enrol_students(9);
  ASSERT_TRUE(ends(space.judge({"grade", "hw.yaml", "class", "--out", "out"}), 0));
  EXPECT_THAT(space.read("out/report.html"), testing::ContainsRegex("<b>3 students</b>[^\n]*it fails on the input 9<"));
  EXPECT_THAT(space.read("out/feedback/s0.txt"), HasSubstr("9      |  18        |  9"));
}

}  // namespace
}  // namespace judge
