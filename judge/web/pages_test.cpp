#include "testing/browser.h"
#include "testing/served.h"

namespace judge {
namespace {

const std::string markup_name =
    "<img src=x onerror=document.title=1> With-A-Long-Name-That-Goes-On-And-On-And-On-And-On-And-On";

// Everything is done with the keyboard, but for choosing a file.
class InChromium : public Served {
 protected:
  void SetUp() override {
    SKIP_UNLESS(is_installed("chromium"), "chromium is not installed");
    space.write({{"twice/judge.yaml", "input: {lines: [n], where: {n: 1..10^6}}"},
                 {"twice/submissions/accepted/a.c", right},
                 {"twice/problem_statement/problem.en.md", "Print $2n$.\n"},
                 {"roster.csv", "id,name\none,Sample One\ntwo," + markup_name + "\n"}});
    serve("timezone: UTC\ndue: 2099-01-01\nitems: [{name: style, points: 10}]\nsubmissions: {max: 2}\n");
    browser.emplace();
    browser->call("Emulation.setDeviceMetricsOverride",
                  {{"width", 390}, {"height", 800}, {"deviceScaleFactor", 1}, {"mobile", false}});
    browser->call("Page.enable", Json::object());
    browser->call("Page.addScriptToEvaluateOnNewDocument",
                  {{"source",
                    "addEventListener('securitypolicyviolation', () => { window.broken = true; });"
                    "addEventListener('error', () => { window.broken = true; });"}});
  }

  // Each page must also fit a phone, and keep to its policy.
  testing::AssertionResult shows(const std::string& text) {
    if (!eventually([&] { return browser->holds(fmt::format("document.body.innerText.includes({})", dump(text))); }))
      return testing::AssertionFailure() << "the page has no " << text << ":\n"
                                         << browser->evaluate("document.body.innerText").get<std::string>();
    if (!browser->holds("!window.broken && document.documentElement.scrollWidth <= innerWidth && "
                        "!document.querySelector('img[onerror]')"))
      return testing::AssertionFailure() << "it is broken or too wide: " << browser->evaluate("location.href");
    return testing::AssertionSuccess();
  }

  void sign_in(const std::string& token) {
    browser->open("about:blank");
    browser->open(url + "/signin#" + token);
  }

  // Tabs to the first link or button with this text, at or after `within`.
  void press(const std::string& text, const std::string& within = "body") {
    const std::string is_there =
        fmt::format("document.activeElement.matches({}) && document.activeElement.textContent.trim() === {}",
                    dump(within + " :is(a, button, summary)"), dump(text));
    for (int tabs = 0; !browser->holds(is_there); ++tabs) {
      ASSERT_LT(tabs, 100) << "the keyboard does not reach " << text;
      browser->press_tab();
    }
    browser->press_enter();
  }

  void fill(const std::string& selector, const std::string& text) {
    browser->evaluate(
        fmt::format("document.querySelector({0}).focus(); document.querySelector({0}).select()", dump(selector)));
    browser->type(text);
  }

  Json value_of(const std::string& selector) {
    return browser->evaluate(fmt::format("document.querySelector({}).value", dump(selector)));
  }

  std::optional<Browser> browser;
};

TEST_F(InChromium, AStudentMendsTheirProgramAcrossARestart) {
  sign_in(two);
  ASSERT_TRUE(shows("2 submissions left"));
  EXPECT_TRUE(shows("Due 2099-01-01 23:59 (UTC)"));
  press("twice");
  ASSERT_TRUE(shows("Sample 1"));
  EXPECT_TRUE(browser->holds("document.querySelector('.statement .katex')"));
  const std::string pasted = half + "// </textarea></pre>" + markup_name;
  fill("[name=code]", pasted);
  press("Submit");
  ASSERT_TRUE(shows("Nothing was handed in: the code's language is not known"));
  browser->evaluate(
      "const list = document.querySelector('select'); list.value = 'solution.c'; list.dispatchEvent(new "
      "Event('input'))");
  browser->open(url + "/assignments/hw/problems/twice");
  EXPECT_EQ(value_of("[name=code]"), pasted);

  press("Try the samples");
  ASSERT_TRUE(shows("1 of 1 test passed"));
  press("Back to your solution");
  ASSERT_TRUE(shows("Try an input of your own"));
  press("Try an input of your own");
  fill("[name=input]", "4");
  press("Run on this input");
  ASSERT_TRUE(shows("The output is right for this input"));
  press("Back to your solution");
  ASSERT_TRUE(shows("Your latest submission counts. 2 submissions left"));

  two = invite("--student", "two");
  press("Submit");
  ASSERT_TRUE(shows("You are not signed in"));
  EXPECT_EQ(value_of("textarea"), pasted);
  sign_in(two);
  ASSERT_TRUE(shows("2 submissions left"));
  press("twice");
  ASSERT_TRUE(shows("Sample 1"));
  press("Submit");
  ASSERT_TRUE(shows("Handed in"));
  server->stop(SIGKILL);
  start();
  ASSERT_TRUE(shows("Smallest failing input"));
  EXPECT_EQ(browser->evaluate("[...document.querySelectorAll('.streams pre')].map((pre) => pre.innerText.trim())"),
            Json::array({"9", "18", "9"}));
  EXPECT_TRUE(shows(markup_name));

  press("Back to your solution");
  ASSERT_TRUE(shows("1 submission left"));
  space.write("mended.zip", zip_of({{"main.c", right}}));
  browser->choose_file("[name=file]", space / "mended.zip");
  EXPECT_TRUE(shows("The chosen files are sent"));
  press("Submit");
  ASSERT_TRUE(shows("3 of 3 tests passed"));
  press("Back to your solution");
  ASSERT_TRUE(shows("0 submissions left"));
  press("Submit");
  ASSERT_TRUE(shows("you have used your 2 submissions"));
  EXPECT_EQ(value_of("[name=code]"), pasted);
  press("Submission 3");
  ASSERT_TRUE(shows("2 of 3 tests passed"));
  press("judge");
  ASSERT_TRUE(shows("40 / 110"));
  press("Sign out");
  ASSERT_TRUE(shows("Your link, or the token"));
  EXPECT_EQ(browser->evaluate("localStorage.length"), 0);
  browser->open(url + "/");
  EXPECT_TRUE(shows("You are not signed in"));
}

TEST_F(InChromium, ATeacherMarksExtendsAndRegradesAcrossARestart) {
  sign_in(teacher);
  ASSERT_TRUE(shows("Homework 3"));
  press("Gradebook");
  ASSERT_TRUE(shows("2 students"));
  judged(two, half);
  ASSERT_TRUE(shows("20 WA"));
  press(markup_name);
  ASSERT_TRUE(shows("Issue a new link"));
  press("Submission 1");
  ASSERT_TRUE(shows("secret/hidden-name"));
  EXPECT_TRUE(
      browser->holds("document.querySelector('.source .keyword') && document.querySelector('.source .literal')"));
  press(markup_name);
  ASSERT_TRUE(shows("Issue a new link"));
  fill("[data-target=style] input", "7");
  fill("[data-target=style] textarea", "Well laid out.");
  server->stop();
  start();
  press("Save");
  ASSERT_TRUE(shows("27 / 110"));
  fill("#extension [name=due]", "5 January 2099");
  browser->press_enter();
  ASSERT_TRUE(shows("Due 2099-01-05 23:59 (UTC)"));
  press("Issue a new link");
  ASSERT_TRUE(shows("It is shown only now"));
  const std::string link = value_of("#new-link");
  browser->call("Page.reload", Json::object());
  ASSERT_TRUE(shows("No other has been made"));
  EXPECT_EQ(get("/", two).code(), 401);
  EXPECT_THAT(get("/", link.substr(link.find('#') + 1)).body,
              AllOf(HasSubstr("Well laid out."), HasSubstr("with your extension")));

  press("Back to the gradebook");
  space.write("twice/data/secret/hidden-name.ans", "987654\n");
  ASSERT_TRUE(shows("Regrade to bring every grade up to date"));
  press("Regrade");
  ASSERT_TRUE(shows("20 → 40"));
  make_folders(space / "saved");
  browser->call("Page.setDownloadBehavior", {{"behavior", "allow"}, {"downloadPath", space / "saved"}});
  for (const std::string file : {"grades.csv", "feedback.zip"}) {
    press(file);
    ASSERT_TRUE(eventually([&] { return space.has("saved/" + file); }));
  }
  EXPECT_EQ(totals("saved"), "one= two=47");
  EXPECT_THAT(space.run({"unzip", "-p", "saved/feedback.zip", "two/feedback.html"}).out, HasSubstr("47 of 110 points"));
  press("Class report");
  ASSERT_TRUE(shows("Scores, in % of the total"));
  press(markup_name, "#students");
  ASSERT_TRUE(shows("3 of 3 tests passed"));
  press("Close (Esc)");
  press("Queue");
  ASSERT_TRUE(shows("Nothing is waiting"));
  press("Changes");
  EXPECT_TRUE(shows("teacher extended the deadline to 2099-01-05 23:59"));

  sign_in(one);
  EXPECT_TRUE(shows("You are signed in as teacher"));
  EXPECT_EQ(browser->evaluate("location.href"), url + "/signin");
}

TEST_F(InChromium, AStalePageErasesNothingAndLosesNothingThatWasTyped) {
  sign_in(teacher);
  ASSERT_TRUE(shows("Homework 3"));
  browser->open(url + "/assignments/hw/student?student=one");
  act("mark", {{"student", "one"}, {"target", "style"}, {"mark", "3"}});
  act("extension", {{"student", "one"}, {"due", "2099-02-01"}});
  fill("[data-target=style] input", "8");
  fill("[data-target=twice] textarea", "Two\nlines.");
  press("Save");
  ASSERT_TRUE(shows("Somebody else saved: 3"));
  EXPECT_EQ(value_of("[data-target=style] input"), "8");
  EXPECT_EQ(live_totals(), "one=3 two=");
  press("Save");
  ASSERT_TRUE(shows("Saved."));
  EXPECT_EQ(live_totals(), "one=8 two=");
  EXPECT_TRUE(shows("Due 2099-02-01"));
  EXPECT_EQ(value_of("[data-target=twice] textarea"), "Two\nlines.");
  press("Save");
  EXPECT_TRUE(shows("Nothing was changed."));
  reassign("items: [{name: style, points: 5}]\n");
  browser->open(url + "/assignments/hw");
  EXPECT_TRUE(shows("their 8 for style is a mark above its maximum"));
}

TEST_F(InChromium, ASignInReturnsToItsPageAndSigningOutLeavesNothingBehind) {
  browser->open(url + "/assignments/hw/problems/twice");
  ASSERT_TRUE(shows("You are not signed in"));
  sign_in(one.substr(0, 25));
  ASSERT_TRUE(shows("That link is damaged"));
  sign_in(one);
  ASSERT_TRUE(shows("Sample 1"));
  press("judge");
  ASSERT_TRUE(shows("0 / 110"));
  press("End this sign-in when the browser closes");
  ASSERT_TRUE(eventually([&] { return browser->holds("document.body.hasAttribute('data-shared')"); }));
  browser->call("Target.createTarget", {{"url", url + "/assignments/hw/problems/twice"}, {"background", true}});
  const auto has_tab = [&](const char* text) {
    return contains(dump(browser->call("Target.getTargets", Json::object())), text);
  };
  ASSERT_TRUE(eventually([&] { return has_tab("twice · judge"); }));
  press("Sign out");
  ASSERT_TRUE(shows("Your link, or the token"));
  EXPECT_TRUE(eventually([&] { return !has_tab("/problems/twice"); }));
  browser->evaluate("history.back()");
  EXPECT_TRUE(shows("You are not signed in"));
}

}  // namespace
}  // namespace judge
