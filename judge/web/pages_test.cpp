#include "testing/visitor.h"

namespace judge {
namespace {

const std::string markup_name =
    "<img src=x onerror=document.title=1> With-A-Long-Name-That-Goes-On-And-On-And-On-And-On-And-On";

class InChromium : public Served {
 protected:
  void SetUp() override {
    SKIP_UNLESS(is_installed("chromium"), "chromium is not installed");
    space.write({{"twice/judge.yaml", "input: {lines: [n], where: {n: 1..10^6}}"},
                 {"twice/submissions/accepted/a.c", right},
                 {"twice/problem_statement/problem.en.md", "Print $2n$.\n"},
                 {"roster.csv", "id,name\none,Sample One\ntwo," + markup_name + "\n"}});
    serve("timezone: UTC\ndue: 2099-01-01\nitems: [{name: style, points: 10}]\nsubmissions: {max: 2}\n");
    browser.emplace(url);
  }

  std::optional<Visitor> browser;
};

TEST_F(InChromium, AStudentMendsTheirProgramAcrossARestart) {
  browser->sign_in(two);
  ASSERT_TRUE(browser->shows("2 submissions left"));
  EXPECT_TRUE(browser->shows("Due Thu 2099-01-01 23:59 (UTC)"));
  browser->press("twice");
  ASSERT_TRUE(browser->shows("Sample 1"));
  EXPECT_TRUE(browser->holds("document.querySelector('.statement .katex')"));
  const std::string pasted = half + "// </textarea></pre>" + markup_name;
  browser->fill("[name=code]", pasted);
  browser->press("Submit");
  ASSERT_TRUE(browser->shows("Nothing was handed in: the code's language is not known"));
  browser->evaluate(
      "const list = document.querySelector('select'); list.value = 'solution.c'; list.dispatchEvent(new "
      "Event('input'))");
  browser->open(url + "/assignments/hw/problems/twice");
  EXPECT_EQ(browser->value_of("[name=code]"), pasted);

  browser->press("Try the samples");
  ASSERT_TRUE(browser->shows("1 of 1 test passed"));
  browser->press("Back to your solution");
  ASSERT_TRUE(browser->shows("Try an input of your own"));
  browser->press("Try an input of your own");
  browser->fill("[name=input]", "4");
  browser->press("Run on this input");
  ASSERT_TRUE(browser->shows("The output is right for this input"));
  browser->press("Back to your solution");
  ASSERT_TRUE(browser->shows("Your latest submission counts. 2 submissions left"));

  two = invite("--student", "two");
  browser->press("Submit");
  ASSERT_TRUE(browser->shows("You are not signed in"));
  EXPECT_EQ(browser->value_of("textarea"), pasted);
  browser->sign_in(two);
  ASSERT_TRUE(browser->shows("2 submissions left"));
  browser->press("twice");
  ASSERT_TRUE(browser->shows("Sample 1"));
  browser->press("Submit");
  ASSERT_TRUE(browser->shows("Handed in"));
  server->stop(SIGKILL);
  start();
  ASSERT_TRUE(browser->shows("Smallest failing input"));
  EXPECT_EQ(browser->evaluate("[...document.querySelectorAll('.streams pre')].map((pre) => pre.innerText.trim())"),
            Json::array({"9", "18", "9"}));
  EXPECT_TRUE(browser->shows(markup_name));

  browser->press("Back to your solution");
  ASSERT_TRUE(browser->shows("1 submission left"));
  space.write("mended.zip", zip_of({{"main.c", right}}));
  browser->choose_file("[name=file]", space / "mended.zip");
  EXPECT_TRUE(browser->shows("The chosen files are sent"));
  browser->press("Submit");
  ASSERT_TRUE(browser->shows("3 of 3 tests passed"));
  browser->press("Back to your solution");
  ASSERT_TRUE(browser->shows("0 submissions left"));
  browser->press("Submit");
  ASSERT_TRUE(browser->shows("you have used your 2 submissions"));
  EXPECT_EQ(browser->value_of("[name=code]"), pasted);
  browser->press("Submission 3");
  ASSERT_TRUE(browser->shows("2 of 3 tests passed"));
  browser->press("judge");
  ASSERT_TRUE(browser->shows("40 / 110"));
  browser->press("Sign out");
  ASSERT_TRUE(browser->shows("Your link, or the token"));
  EXPECT_EQ(browser->evaluate("localStorage.length"), 0);
  browser->open(url + "/");
  EXPECT_TRUE(browser->shows("You are not signed in"));
}

TEST_F(InChromium, ATeacherMarksExtendsAndRegradesAcrossARestart) {
  browser->sign_in(teacher);
  ASSERT_TRUE(browser->shows("Homework 3"));
  browser->press("Gradebook");
  ASSERT_TRUE(browser->shows("2 students"));
  judged(two, half);
  ASSERT_TRUE(browser->shows("20 WA"));
  browser->press(markup_name);
  ASSERT_TRUE(browser->shows("Issue a new link"));
  browser->press("Submission 1");
  ASSERT_TRUE(browser->shows("secret/hidden-name"));
  EXPECT_TRUE(
      browser->holds("document.querySelector('.source .keyword') && document.querySelector('.source .literal')"));
  browser->press(markup_name);
  ASSERT_TRUE(browser->shows("Issue a new link"));
  browser->fill("[data-target=style] input", "7");
  browser->fill("[data-target=style] textarea", "Well laid out.");
  server->stop();
  start();
  browser->press("Save");
  ASSERT_TRUE(browser->shows("27 / 110"));
  browser->fill("#extension [name=due]", "5 January 2099");
  browser->press_enter();
  ASSERT_TRUE(browser->shows("Due Mon 2099-01-05 23:59 (UTC)"));
  browser->press("Issue a new link");
  ASSERT_TRUE(browser->shows("It is shown only now"));
  const std::string link = browser->value_of("#new-link");
  browser->call("Page.reload", Json::object());
  ASSERT_TRUE(browser->shows("No other has been made"));
  EXPECT_EQ(get("/", two).code(), 401);
  EXPECT_THAT(get("/", link.substr(link.find('#') + 1)).body,
              AllOf(HasSubstr("Well laid out."), HasSubstr("with your extension")));

  browser->press("Back to the gradebook");
  space.write("twice/data/secret/hidden-name.ans", "987654\n");
  ASSERT_TRUE(browser->shows("Regrade to bring every grade up to date"));
  browser->press("Regrade");
  ASSERT_TRUE(browser->shows("20 → 40"));
  make_folders(space / "saved");
  browser->call("Page.setDownloadBehavior", {{"behavior", "allow"}, {"downloadPath", space / "saved"}});
  for (const std::string file : {"grades.csv", "feedback.zip"}) {
    browser->press(file);
    ASSERT_TRUE(eventually([&] { return space.has("saved/" + file); }));
  }
  EXPECT_EQ(totals("saved"), "one=0 two=47");
  EXPECT_THAT(space.run({"unzip", "-p", "saved/feedback.zip", "two/feedback.html"}).out, HasSubstr("47 of 110 points"));
  browser->press("Class report");
  ASSERT_TRUE(browser->shows("Scores, in % of the total"));
  browser->press(markup_name, "#students");
  ASSERT_TRUE(browser->shows("3 of 3 tests passed"));
  browser->press("Close (Esc)");
  browser->press("Queue");
  ASSERT_TRUE(browser->shows("Nothing is waiting"));
  browser->press("Changes");
  EXPECT_TRUE(browser->shows("teacher extended the deadline to 2099-01-05 23:59"));

  browser->sign_in(one);
  EXPECT_TRUE(browser->shows("You are signed in as teacher"));
  EXPECT_EQ(browser->evaluate("location.href"), url + "/signin");
}

TEST_F(InChromium, AStalePageErasesNothingAndLosesNothingThatWasTyped) {
  browser->sign_in(teacher);
  ASSERT_TRUE(browser->shows("Homework 3"));
  browser->open(url + "/assignments/hw/student?student=one");
  act("mark", {{"student", "one"}, {"target", "style"}, {"mark", "3"}});
  act("extension", {{"student", "one"}, {"due", "2099-02-01"}});
  browser->fill("[data-target=style] input", "8");
  browser->fill("[data-target=twice] textarea", "Two\nlines.");
  browser->press("Save");
  ASSERT_TRUE(browser->shows("Somebody else saved: 3"));
  EXPECT_EQ(browser->value_of("[data-target=style] input"), "8");
  EXPECT_EQ(live_totals(), "one=3 two=0");
  browser->press("Save");
  ASSERT_TRUE(browser->shows("Saved."));
  EXPECT_EQ(live_totals(), "one=8 two=0");
  EXPECT_TRUE(browser->shows("Due Sun 2099-02-01"));
  EXPECT_EQ(browser->value_of("[data-target=twice] textarea"), "Two\nlines.");
  browser->press("Save");
  EXPECT_TRUE(browser->shows("Nothing was changed."));
  reassign("items: [{name: style, points: 5}]\n");
  browser->open(url + "/assignments/hw");
  EXPECT_TRUE(browser->shows("their 8 for style is a mark above its maximum"));
}

TEST_F(InChromium, ASignInReturnsToItsPageAndSigningOutLeavesNothingBehind) {
  browser->open(url + "/assignments/hw/problems/twice");
  ASSERT_TRUE(browser->shows("You are not signed in"));
  browser->sign_in(one.substr(0, 25));
  ASSERT_TRUE(browser->shows("That link is damaged"));
  browser->sign_in(one);
  ASSERT_TRUE(browser->shows("Sample 1"));
  browser->press("judge");
  ASSERT_TRUE(browser->shows("0 / 110"));
  browser->press("End this sign-in when the browser closes");
  ASSERT_TRUE(eventually([&] { return browser->holds("document.body.hasAttribute('data-shared')"); }));
  browser->call("Target.createTarget", {{"url", url + "/assignments/hw/problems/twice"}, {"background", true}});
  const auto has_tab = [&](const char* text) {
    return contains(dump(browser->call("Target.getTargets", Json::object())), text);
  };
  ASSERT_TRUE(eventually([&] { return has_tab("twice · judge"); }));
  browser->press("Sign out");
  ASSERT_TRUE(browser->shows("Your link, or the token"));
  EXPECT_TRUE(eventually([&] { return !has_tab("/problems/twice"); }));
  browser->evaluate("history.back()");
  EXPECT_TRUE(browser->shows("You are not signed in"));
}

}  // namespace
}  // namespace judge
