#include <regex>
#include "gradebook/comment_cell.h"
#include "testing/course.h"

namespace judge {
namespace {

class Feedbacks : public Course {
 protected:
  [[nodiscard]] std::string zipped() const { return space.run({"unzip", "-Z1", "out/feedback.zip"}).out; }

  [[nodiscard]] Ran grade_with_marks(const std::string& sheet) const {
    assign("items: [{name: style, points: 10}]\nmarks: marks.csv\n");
    space.write({{"marks.csv", sheet}, {"class/ann/twice.c", right}, {"class/bob/twice.c", right}});
    return space.judge({"grade", "hw.yaml", "class", "--out", "out"});
  }
};

TEST_F(Feedbacks, MarksAreReadAsPeopleSaveThem) {
  for (const NamedFile& form :
       saved_forms("Marks for week 3;;\n\nStudent;Item;Points\nANN;Style;7,5\nbob;style;8/10\nbob;twice;-5\n")) {
    EXPECT_TRUE(ends(grade_with_marks(form.content), 0)) << form.name;
    EXPECT_EQ(totals(), "ann=47.5 bob=43") << form.name;
  }
  EXPECT_TRUE(
      ends(grade_with_marks("id,Style (10),comment\nann,3,<b>Tidy</b>\nbob,,\n"), 0, "bob: style has no mark yet"));
  EXPECT_EQ(totals(), "ann=43 bob=");
  EXPECT_THAT(space.read("out/feedback/ann.html"), HasSubstr("&lt;b&gt;Tidy"));
  EXPECT_THAT(space.read("out/report.html"), HasSubstr("Identical sources"));
}

TEST_F(Feedbacks, AMarkThatCannotBePlacedIsAnErrorWithItsRow) {
  const std::string head = "student,item,points\nann,style,1\n";
  EXPECT_TRUE(ends(grade_with_marks(head + "bobb,style,1\n"), 2, R"(marks.csv:3: there is no student "bobb")"));
  EXPECT_TRUE(ends(grade_with_marks(head + "bob,style,11\n"), 2, "marks.csv:3: 11 is outside the range"));
  EXPECT_TRUE(ends(grade_with_marks(head + "bob,style,7,5\n"), 2, "marks.csv:3: this row has more cells"));
  EXPECT_TRUE(ends(grade_with_marks(head + "bob,style,4/5\n"), 2, "is not a mark out of 10"));
  EXPECT_TRUE(ends(grade_with_marks(head + "ann,style,2\n"), 2, "on line 2 too"));
}

TEST_F(Feedbacks, MoodleGetsFilesAndCommentsAndKeepsWhatWasWritten) {
  assign(
      "roster: sheet.csv\ncomments: true\nadjust: [{student: 71, problem: twice, add: 1, reason: PRIVATE, comment: "
      "Good <start>}]\n");
  space.write("sheet.csv",
              "Identifier,Full name,Status,Grade,Maximum Grade,Grade can be changed,Last modified (submission),Last "
              "modified (grade),Feedback comments\n"
              "Participant 71,Ann O_Example,Submitted for grading,,100.00,Yes,\"1 March 2026, 10:00\",-,See me.\n"
              "Participant 72,Bob Example,No submission,,100.00,Yes,-,-,\n");
  grade({{"Ann O_Example_71_assignsubmission_file/twice.c", right}});
  EXPECT_EQ(
      zipped(),
      "Ann O Example_71_assignsubmission_file_/feedback.html\nParticipant_72_assignsubmission_file_/feedback.html\n");
  EXPECT_THAT(space.read("out/upload.csv"),
              AllOf(HasSubstr("<p>See me.</p><p>Automatic feedback:</p>"), HasSubstr("Good &lt;start&gt;")));
  EXPECT_THAT(space.read("out/upload.csv") + space.read("out/feedback/71.html"), Not(HasSubstr("PRIVATE")));
}

TEST_F(Feedbacks, CanvasAndBrightspaceGetItUnderTheStudentsOwnUpload) {
  assign("assign: [{file: exampleann_11_902_again.c, student: 12}]\n");
  grade({{"exampleann_11_901_twice.c", right},
         {"exampleann_11_902_again.c", right},
         {"examplebob_12_903_twice.c", wrong}});
  EXPECT_EQ(zipped(), "exampleann_11_901_twice.c\nexamplebob_12_903_twice.c\n");
  EXPECT_THAT(space.run({"unzip", "-p", "out/feedback.zip", "exampleann*"}).out,
              StartsWith("Homework 3, exampleann: 40 of 100"));
  assign("");
  grade({{"11-500 - Ann Example - Mar 1, 2026 1000 AM/twice.c", right}});
  EXPECT_EQ(zipped(), "11-500 - Ann Example - Mar 1, 2026 1000 AM/feedback.html\n");
}

TEST_F(Feedbacks, BlackboardGetsCommentColumns) {
  assign("roster: centre.csv\ncomments: true\n");
  space.write("centre.csv", "Last Name,First Name,Username,Homework 3 [Total Pts: 100 Score] |7\nExample,Ann,ann,\n");
  grade({{"HW_ann_attempt_2026-03-01-10-00-00_twice.c", right}});
  EXPECT_THAT(space.read("out/upload.csv"),
              AllOf(HasSubstr(R"("Grading Notes","Notes Format","Feedback to Learner","Feedback Format")"),
                    HasSubstr(R"("40","","SMART_TEXT","<p>Automatic feedback:)")));
  EXPECT_FALSE(space.has("out/feedback.zip"));
}

TEST_F(Feedbacks, CanvasGetsNoNameThatItTakesForALink) {
  grade({{"exampleann_11_901_twice_linked.c", right}});
  EXPECT_EQ(zipped(), "exampleann_11_901_twice_feedback-linked.c\n");
}

// Each team's number in the download is that of a participant in another team.
TEST_F(Feedbacks, ATeamInMoodleGetsOnePageUnderItsOwnNumber) {
  assign("roster: sheet.csv\nadjust: [{student: 4, problem: twice, add: -1, comment: PERSONAL}]\n");
  std::string sheet =
      "Identifier,Full name,Status,Group,Grade,Maximum Grade,Last modified (submission),Last modified (grade)\n";
  int number = 0;
  for (const char* team : {"Red", "Red", "R&D: A/B", "R&D: A/B", "Default group"})
    sheet += fmt::format("Participant {0},Example {0},Submitted,{1},,100,\"1 March 2026, 10:00\",-\n", ++number, team);
  space.write("sheet.csv", sheet + "Participant 6,Example 6,No submission,Idle,,100,-,-\n");
  grade({{"Red_6_assignsubmission_file/twice.c", right},
         {"Ramp;D AB_1_assignsubmission_file/twice.c", half},
         {"Default group_assignsubmission_file/twice.c", right}});
  EXPECT_EQ(totals(), "1=40 2=40 3=20 4=19 5=40 6=0");
  EXPECT_EQ(zipped(), "Ramp;D AB_1_assignsubmission_file_/feedback.html\nRed_6_assignsubmission_file_/feedback.html\n");
  EXPECT_THAT(space.run({"unzip", "-p", "out/feedback.zip", "Red*"}).out,
              AllOf(HasSubstr("40 of 100"), Not(HasSubstr("may differ")), Not(HasSubstr("Example"))));
  EXPECT_THAT(space.run({"unzip", "-p", "out/feedback.zip", "Ramp*"}).out,
              AllOf(HasSubstr("20 of 40"), HasSubstr("may differ"), Not(HasSubstr("PERSONAL"))));
}

// As the worksheet gives an uploaded comment back.
std::string as_moodles_text(const std::string& html) {
  const std::string text = std::regex_replace(replace_all(html, "</p>", "   "), std::regex("<[^>]*>"), "");
  return replace_all(replace_all(replace_all(text, "&lt;", "<"), "&gt;", ">"), "'", "&apos;");
}

TEST(Comments, WhatAPersonWroteStaysAroundTheNewFeedback) {
  const auto again = [](const std::string& standing, const char* feedback) {
    return with_feedback(standing, Platform::moodle, feedback);
  };
  const std::string first = again("Use vector<int>.", "O'Example: OLD\n1 < 2, 3 ms  75");
  EXPECT_THAT(first, StartsWith("<p>Use vector&lt;int&gt;.</p><p>Automatic feedback:</p>"));
  EXPECT_THAT(again(as_moodles_text(first) + "Come on Friday.", "NEW"),
              AllOf(StartsWith("<p>Use vector&lt;int&gt;.</p>"), HasSubstr("NEW"), Not(HasSubstr("OLD")),
                    testing::EndsWith("<p>Come on Friday.</p>")));
  EXPECT_THAT(again(replace_all(as_moodles_text(first), "OLD", "EDITED"), "NEW"), HasSubstr("EDITED"));
  // With no closing line.
  EXPECT_THAT(again("Automatic feedback:   AC 2 ms  7510 points more.", "AC\n13 ms  75"),
              AllOf(StartsWith("<p>Automatic feedback:</p>"), testing::EndsWith("<p>10 points more.</p>")));
  EXPECT_THAT(again("Automatic feedback:   WA  50See me.", "AC  75"), HasSubstr("50See me."));
  EXPECT_EQ(with_feedback("<b>a</b>" + with_feedback("", Platform::blackboard, "OLD") + "<i>b</i>",
                          Platform::blackboard, "NEW"),
            "<b>a</b><p>Automatic feedback:</p><pre>NEW</pre><i>b</i>");
}

}  // namespace
}  // namespace judge
