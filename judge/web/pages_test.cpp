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
  EXPECT_TRUE(browser->shows("Spacing does not matter, and letter case does not matter"));
  browser->write_code(pasted);
  browser->press("Submit");
  ASSERT_TRUE(browser->shows("Nothing was handed in: the code's language is not known"));
  browser->choose("select", "solution.c");
  browser->open(url + "/assignments/hw/problems/twice");
  EXPECT_EQ(browser->code(), pasted);
  browser->press("Try the samples");
  ASSERT_TRUE(browser->shows("1 of 1 test passed"));
  EXPECT_TRUE(browser->shows("saw 1"));
  browser->press("Try an input of your own");
  browser->fill("[name=input]", "4");
  browser->press("Run on this input");
  ASSERT_TRUE(browser->shows("The output is right for this input"));
  ASSERT_TRUE(browser->shows("Your latest submission counts. 2 submissions left"));

  two = invite("--student", "two");
  browser->press("Submit");
  ASSERT_TRUE(browser->shows("you are not signed in"));
  browser->sign_in(two);
  ASSERT_TRUE(browser->shows("2 submissions left"));
  browser->press("twice");
  ASSERT_TRUE(browser->shows("Sample 1"));
  browser->evaluate("window.neverLoadedAgain = true");
  browser->press("Submit");
  ASSERT_TRUE(browser->shows("Attempt 1"));
  server->stop(SIGKILL);
  start();
  ASSERT_TRUE(browser->shows("Smallest failing input"));
  EXPECT_EQ(
      browser->evaluate("[...document.querySelectorAll('#result .streams pre')].map((pre) => pre.innerText.trim())"),
      Json::array({"9", "18", "9"}));
  EXPECT_TRUE(browser->shows("Its details are withheld."));
  browser->press("Try this input again");
  ASSERT_TRUE(browser->shows("saw 9"));
  ASSERT_TRUE(browser->shows("1 submission left"));
  EXPECT_TRUE(browser->holds("window.neverLoadedAgain"));

  // What was tried is what Submit hands in, even after a reload.
  space.write("mended.zip", zip_of({{"main.c", right}}));
  browser->choose_file("[name=file]", space / "mended.zip");
  EXPECT_TRUE(browser->shows("The chosen files are sent"));
  browser->press("Try the samples");
  ASSERT_TRUE(browser->shows("this sends mended.zip again"));
  browser->open(url + "/assignments/hw/problems/twice");
  browser->press("Submit");
  ASSERT_TRUE(browser->shows("3 of 3 tests passed"));
  ASSERT_TRUE(browser->shows("0 submissions left"));
  EXPECT_FALSE(browser->holds("document.querySelector('#submit')"));

  browser->press("Attempt 1");
  ASSERT_TRUE(browser->shows("2 of 3 tests passed"));
  EXPECT_TRUE(browser->shows(markup_name));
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
  browser->press("Attempt 1");
  ASSERT_TRUE(browser->shows("secret/hidden-name"));
  EXPECT_TRUE(
      browser->holds("document.querySelector('.source .cm-type') && document.querySelector('.source .cm-string')"));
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
  browser->call("Target.createTarget", {{"url", url + "/assignments/hw/requests"}, {"background", true}});
  const auto has_tab = [&](const char* text) {
    return contains(dump(browser->call("Target.getTargets", Json::object())), text);
  };
  ASSERT_TRUE(eventually([&] { return has_tab("Regrade requests · judge"); }));
  browser->press("Sign out");
  ASSERT_TRUE(browser->shows("Your link, or the token"));
  EXPECT_TRUE(eventually([&] { return !has_tab("/requests"); }));
  browser->evaluate("history.back()");
  EXPECT_TRUE(browser->shows("You are not signed in"));
}

TEST_F(InChromium, EachFileHasATabWithItsStarterCodeAndAnErrorMarksItsLine) {
  space.write(
      {{"pair/problem.yaml", "name: Pair\nlimits: {time_limit: 5}\n"},
       {"pair/judge.yaml",
        "unit_tests: {python: {framework: pytest, tests: [unit/], submit: [first.py, second.py]}}\n"},
       {"pair/unit/test_pair.py", "import first, second\ndef test_sum():\n    assert first.n + second.n == 3\n"},
       {"pair/problem_statement/problem.en.md",
        "See [the notes](docs/notes.txt). <img src=\"a.svg\" style=\"width: 1in\">\n"},
       {"pair/problem_statement/a.svg", R"(<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>)"},
       {"pair/attachments/first.py", "n = 1\n"},
       {"pair/attachments/second.py", "n = 0\n"},
       {"pair/attachments/second.py~", "old"},
       {"pair/attachments/docs/notes.txt", "the notes' text"}});
  space.edit("hw.yaml", "problems:\n", "problems:\n  - pair\n");
  ASSERT_TRUE(eventually([&] { return contains(get("/", one).body, "Pair"); }));
  browser->sign_in(one);
  ASSERT_TRUE(browser->shows("Pair"));
  browser->press("Pair");
  ASSERT_TRUE(browser->shows("Hand in first.py and second.py."));
  EXPECT_TRUE(browser->shows("docs/notes.txt"));
  EXPECT_FALSE(browser->holds("document.body.innerText.includes('py~')"));
  EXPECT_EQ(browser->evaluate("document.querySelector('.statement img').width"), 96);
  EXPECT_EQ(browser->evaluate("fetch(document.querySelector('.statement a').href).then((answer) => answer.text())"),
            "the notes' text");
  EXPECT_EQ(browser->code(), "n = 1\n");
  browser->press("second.py", "#tabs");
  browser->write_code("# Mine.\nn = = 2\n");
  browser->press("first.py", "#tabs");
  browser->press("Submit");
  ASSERT_TRUE(eventually([&] {
    return browser->holds(
        "document.querySelector('.box:not([hidden]) .wrong')?.parentElement.textContent.includes('n = = 2')");
  }));
  browser->write_code("n = 2\n");
  browser->press("Submit");
  EXPECT_TRUE(browser->shows("1 of 1 test passed"));
}

TEST_F(InChromium, NoPageHasASeriousFaultOfAccessibility) {
  SKIP_UNLESS(fs::exists(Visitor::axe_script()), "scripts/test has not fetched axe-core");
  judged(one, half);
  const auto check = [&](const std::string& token, const Strings& paths) {
    Visitor visitor(url);
    visitor.sign_in(token);
    ASSERT_TRUE(visitor.shows("Assignments"));
    for (const std::string& path : paths) {
      visitor.open(url + path);
      for (const char* scheme : {"light", "dark"}) {
        visitor.call("Emulation.setEmulatedMedia",
                     {{"features", {{{"name", "prefers-color-scheme"}, {"value", scheme}}}}});
        EXPECT_TRUE(visitor.is_accessible()) << scheme;
      }
    }
  };
  check(one,
        {"/", "/assignments/hw/problems/twice", "/submissions/1", "/assignments/hw/requests", "/signin", "/nowhere"});
  check(teacher, {"/", "/assignments/hw", "/assignments/hw/student?student=one", "/assignments/hw/marking",
                  "/assignments/hw/report", "/queue", "/changes", "/courses/-/setup", "/courses/-/platform"});
}

TEST_F(Served, OlderAttemptsAtOneProblemLeaveAnothersListAlone) {
  serve();
  for (int i = 0; i < 11; ++i) submit(one, right);
  ASSERT_EQ(post("/api/assignments/hw/problems/again/submissions", one, {}, {{"a.c", right}}).code(), 202);
  const std::string page = get("/assignments/hw/student?student=one&of=twice&before=2", teacher).body;
  EXPECT_THAT(page, AllOf(HasSubstr("/submissions/1\">Attempt 1<"), HasSubstr("/submissions/12\">Attempt 1<"),
                          Not(HasSubstr("Attempt 2"))));
}

TEST_F(Served, NeitherAnotherTabNorASentFileCostsUnsentCode) {
  SKIP_UNLESS(is_installed("chromium"), "chromium is not installed");
  serve();
  Visitor student(url);
  student.sign_in(one);
  ASSERT_TRUE(student.shows("Homework 3"));
  const auto open_afresh = [&] {
    student.open(url + "/");
    student.open(url + "/assignments/hw/problems/twice");
    return student.shows("Your solution");
  };
  ASSERT_TRUE(open_afresh());
  student.write_code("first tab");
  ASSERT_TRUE(open_afresh());
  EXPECT_EQ(student.code(), "first tab");
  student.write_code("second tab");
  space.write("twice.c", right);
  student.choose_file("[name=file]", space / "twice.c");
  student.press("Try the samples");
  ASSERT_TRUE(student.shows("never sent"));
  student.press("Submit");
  result_of(1, one);
  ASSERT_TRUE(eventually([&] { return get("/api/submissions/2", one).code() == 200; }));
  ASSERT_TRUE(open_afresh());
  for (const char* kept : {"second tab", "first tab"}) {
    student.click("#unsent button");
    EXPECT_EQ(student.code(), kept);
  }
}

}  // namespace
}  // namespace judge
