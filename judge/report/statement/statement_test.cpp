#include "report/markdown.h"
#include "report/statement/clean_html.h"
#include "testing/browser.h"

namespace judge {
namespace {

const std::string square =
    R"(<svg xmlns="http://www.w3.org/2000/svg" width="30" height="30"><rect width="30" height="30"/></svg>)";

class Statements : public testing::Test {
 protected:
  Statements() {
    space.copy("testdata/double", "p");
    space.write(
        {{"p/statement/square.svg", square}, {"p/statement/solution.svg", square}, {"p/data/secret/1.svg", square}});
  }

  [[nodiscard]] Ran export_as(const std::string& kind, const std::string& out) const {
    return space.judge({"export", "p", "--to", kind, "--out", out});
  }

  const Workspace space;
};

TEST_F(Statements, EachSourceGivesTypesetMathematicsAndItsFigureAndRunsNoScript) {
  SKIP_UNLESS(is_installed("chromium") && is_installed("pandoc"), "it needs chromium and pandoc");
  const std::string attack =
      R"(<script>document.title = "taken"</script><img src="square.svg" onload="document.title = 'taken'">)";
  const NamedFile sources[] = {
      {"problem.en.md", "Let $a_i \\le b_i$ cost $5 or $6, and `$x$`.\n\n$$\\sum_i a_i$$\n\n" + attack},
      {"problem.html",
       R"(<h1>Double</h1><p>Let $$$a_i \le b_i$$$ cost $5 or $6, and <code>$x$</code>. \[\sum_i a_i\])" + attack},
      {"problem.en.tex",
       R"(\problemname{Double} Let $a_i \le b_i$ cost \$5 or \$6, and \texttt{\$x\$}. \[\sum_i a_i\] \illustration{0.3}{square}{A square})"}};
  for (const NamedFile& source : sources) {
    space.write("p/statement/" + source.name, source.content);
    ASSERT_TRUE(ends(export_as("html", "p.html"), 0));
    fs::remove(space / "p/statement" / source.name);
    Browser page(space / "p.html");
    EXPECT_EQ(page.evaluate("[document.title, document.querySelectorAll('.katex').length, "
                            "document.querySelectorAll('.katex-error, h1').length, document.images[0].naturalWidth]"),
              Json::array({"Double", 2, 1, 30}))
        << source.name;
    EXPECT_THAT(dump(page.evaluate("document.body.innerText")), HasSubstr("cost $5 or $6, and $x$.")) << source.name;
  }
}

TEST_F(Statements, OnlyTheFiguresThatItShowsFromItsOwnFolderReachStudents) {
  space.write("p/statement/problem.en.md", "![](square.svg) ![](../data/secret/1.svg) ![](../data/secret/1.ans)");
  EXPECT_TRUE(ends(export_as("student", "p.zip"), 0, "the figure ../data/secret/1.svg is left out"));
  EXPECT_THAT(space.run({"unzip", "-Z1", "p.zip"}).out,
              AllOf(HasSubstr("statement/square.svg"), Not(HasSubstr("solution")), Not(HasSubstr("secret"))));
}

TEST_F(Statements, ABookletHasASheetForEachProblem) {
  SKIP_UNLESS(is_installed("chromium") && is_installed("pdftotext"), "it needs chromium and pdftotext");
  space.write("p/statement/problem.en.md", R"(Let $\alpha \le n$.)");
  ASSERT_TRUE(
      ends(space.judge({"export", "p", in_source("problems/childhood"), "--to", "pdf", "--out", "all.pdf"}), 0));
  const std::string text = space.run({"pdftotext", "all.pdf", "-"}).out;
  EXPECT_THAT(split(text, '\f'), ElementsAre(HasSubstr("α ≤ n"), HasSubstr("Alice"), ""));
}

TEST(CleanHtml, KeepsOnlyPlainElements) {
  const std::pair<const char*, const char*> rows[] = {
      {R"(<div hidden>a</div><p style="display: none">b</p><math><mfrac><mi>p</mi><mi>q</mi></mfrac></math>)",
       "<math><mfrac><mi>p</mi><mi>q</mi></mfrac></math>"},
      {R"x(<a href="javascript:x()">a</a><a href="https://example.org/?a=&quot;">b</a>)x",
       R"(<a>a</a><a href="https://example.org/?a=&quot;" rel="noreferrer">b</a>)"},
      {R"x(<p style="x" onclick="x()">1 < 2 &le; 3<iframe src="x">f</iframe><style>s</style>)x", "<p>1 &lt; 2 ≤ 3</p>"},
      {R"(<form action="x"><input value="v"><font>text</font></form><meta http-equiv="refresh" content="0">)", "text"},
      {R"(<img src="https://example.org/a.png">)",
       R"(<span class="soft">[The figure https://example.org/a.png is missing.]</span>)"}};
  for (const auto& [dirty, clean] : rows)
    EXPECT_EQ(clean_html(dirty, [](const std::string& /*name*/) { return std::nullopt; }).text, clean);
}

TEST(Markdown, LeavesDollarSignsInCodeAlone) {
  EXPECT_EQ(markdown_html("$a_1 < b_1$\n\n    echo $a $b\n"),
            "<p>\\(a_1 &lt; b_1\\)</p>\n<pre><code>echo $a $b\n</code></pre>\n");
}

TEST(Markdown, TellsTagsFromSigns) {
  const char* text = "vector<int> v, a<b and c>d, 10<sup>9</sup>, $5 or $10. Given $n$ <img src=\"a.png\">";
  EXPECT_EQ(
      markdown_html(text),
      "<p>vector&lt;int&gt; v, a&lt;b and c&gt;d, 10<sup>9</sup>, $5 or $10. Given \\(n\\) <img src=\"a.png\"></p>\n");
  EXPECT_THAT(markdown_latex(text), AllOf(HasSubstr("vector\\textless{}int"), HasSubstr("10\\textsuperscript{9}"),
                                          HasSubstr("$n$ \\includegraphics{a.png}")));
}

TEST_F(Statements, WhatIsCommentedOutStaysOutOfTheStudentsZip) {
  for (const NamedFile& source : {NamedFile{"problem.en.tex", "Add 5\\%. % 987654\n\\iffalse 987654 \\fi"},
                                  NamedFile{"problem.en.md", "Add 5%. <!-- 987654 -->"}}) {
    space.write("p/statement/" + source.name, source.content);
    ASSERT_TRUE(ends(export_as("student", "p.zip"), 0));
    EXPECT_THAT(space.run({"unzip", "-p", "p.zip"}).out, AllOf(HasSubstr("%."), Not(HasSubstr("987654"))));
  }
}

TEST(Statement, PlacesItsSamplesAndFootnotes) {
  SKIP_UNLESS(is_installed("pandoc"), "pandoc is not installed");
  const std::string markdown =
      "FIRST[^a]\n\n{{nextsample}}\n\nSECOND\n\n{{remainingsamples}}\n\nTHIRD\n\n[^a]: A *NOTE*.\n";
  const std::string latex = markdown_latex(markdown);
  EXPECT_THAT(latex, AllOf(HasSubstr(R"(FIRST\footnote{A \emph{NOTE}.})"), HasSubstr("\\nextsample\n")));
  for (const NamedFile& statement : {NamedFile{"problem.en.md", markdown}, NamedFile{"problem.en.tex", latex}}) {
    const Workspace space;
    space.write(
        {{"p/problem.yaml", "limits: {time_limit: 1}\n"}, {"p/statement/" + statement.name, statement.content}});
    for (const std::string name : {"1.in", "1.ans", "2.in", "2.ans"})
      space.write("p/data/sample/" + name, "DATA" + name);
    ASSERT_TRUE(ends(space.judge({"export", "p", "--to", "html", "--out", "p.html"}), 0));
    const std::string page = space.read("p.html");
    std::vector<std::size_t> places;
    for (const char* part : {"FIRST", "<sup>", "DATA1.in", "SECOND", "DATA2.in", "THIRD", "NOTE", "</article>"})
      places.push_back(page.rfind(part));
    EXPECT_TRUE(std::ranges::is_sorted(places)) << page.substr(page.find("<article"));
    EXPECT_THAT(page, AllOf(Not(HasSubstr("{{")), Not(HasSubstr("[^a]"))));
  }
}

}  // namespace
}  // namespace judge
