#include "testing/course.h"

namespace judge {
namespace {

class Uploads : public Course {
 protected:
  // A row of Moodle's worksheet. A student who has a time has handed in half-right work.
  struct Row {
    std::string status = "Submitted for grading";
    std::string submitted = "1 March 2026 10:00";
    std::string grade;
    std::string graded = "-";
    std::string changeable = "Yes";
  };

  // Returns the numbers of the participants who are in the upload.
  std::string uploaded(const std::vector<Row>& rows, const std::string& rules = "") {
    space.write("hw.yaml", "problems: [{path: twice, points: 100}]\nroster: sheet.csv\ntimezone: UTC\n" + rules);
    std::string sheet =
        "Identifier,Full name,Status,Grade,Maximum Grade,Grade can be changed,Last modified (submission),"
        "Last modified (grade)\n";
    std::vector<NamedFile> download;
    int number = 0;
    for (const Row& row : rows) {
      sheet += fmt::format("Participant {0},Example {0},{1},{2},100,{3},{4},{5}\n", ++number, row.status, row.grade,
                           row.changeable, row.submitted, row.graded);
      if (row.submitted != "-")
        download.push_back({fmt::format("Example {0}_{0}_assignsubmission_file/a.c", number), half});
    }
    space.write("sheet.csv", sheet);
    grade(download);
    std::string numbers;
    for (const CsvRow& row : parse_csv(space.read("out/upload.csv"), ',', "upload.csv"))
      numbers += row.line > 1 ? row.cell(0).substr(row.cell(0).size() - 1) : "";
    return numbers;
  }
};

TEST_F(Uploads, AGradeThatWasGivenForThisWorkFallsOnlyOnTheTeachersWord) {
  const std::vector<Row> rows{{.grade = "95", .graded = "2 March 2026 10:00"},
                              {.grade = "95", .graded = "28 February 2026 10:00"},
                              {.grade = "10", .graded = "2 March 2026 10:00"}};
  EXPECT_EQ(uploaded(rows), "23");
  EXPECT_THAT(space.read("out/report.html"), HasSubstr("the gradebook has 95"));
  EXPECT_EQ(uploaded(rows, "adjust: [{student: 1, problem: twice, points: 50}]\n"), "123");
  EXPECT_EQ(uploaded(rows, "overwrite: true\n"), "123");
}

TEST_F(Uploads, TheJudgesOwnEarlierGradeMayFallAndAPersonsCommentStays) {
  space.write("hw.yaml", "problems: [{path: twice, points: 100}]\nroster: sheet.csv\ncomments: true\n");
  space.write(
      "sheet.csv",
      "Identifier,Full name,Grade,Maximum Grade,Last modified (submission),Last modified (grade),Feedback comments\n"
      "Participant 1,Example 1,75.00,100,-,-,Automatic feedback: Lab: 75 of 100 points See me.\n"
      "Participant 2,Example 2,95.00,100,-,-,Automatic feedback: Lab: 75 of 100 points\n");
  grade({{"Example 1_1_assignsubmission_file/a.c", half}, {"Example 2_2_assignsubmission_file/a.c", half}});
  EXPECT_THAT(space.read("out/upload.csv"),
              AllOf(HasSubstr("Example 1,50"), HasSubstr("See me."), Not(HasSubstr("Example 2"))));
}

TEST_F(Uploads, ALockedGradeAndARunningExtensionAreLeftOut) {
  const std::string extended = "No submission - Extension granted until: 15 January ";
  EXPECT_EQ(uploaded({{},
                      {.changeable = "No"},
                      {extended + "2099 23:59", "-"},
                      {extended + "2026 23:59", "-"},
                      {"No submission", "-"}},
                     "due: 2026-01-01\nextensions: {5: 2099-01-01}\n"),
            "14");
  EXPECT_THAT(space.read("out/grades.csv"), AllOf(HasSubstr("locked"), HasSubstr("extension runs until 2099-01-15")));
  EXPECT_THAT(space.run({"unzip", "-Z1", "out/feedback.zip"}).out, AllOf(HasSubstr("_1_"), Not(HasSubstr("_2_"))));
  EXPECT_TRUE(
      ends(space.judge({"grade", "hw.yaml", "download.zip", "--out", "out"}), 0, "before feedback.zip, and tick"));
}

TEST_F(Uploads, LatenessThatMoodleContradictsIsAQuestion) {
  const std::string rules = "due: 2026-03-01 23:59\nlate: {per_day: 10%}\n";
  const std::string late = "Submitted for grading - 1 hour late";
  EXPECT_EQ(uploaded({{},
                      {.submitted = "2 March 2026 04:30"},
                      {late, "2 March 2026 00:59"},
                      {late, "1 March 2026 20:00"},
                      {late, "3 March 2026 02:00"},
                      {"Submitted for grading - 1 day 2 hours late", "3 March 2026 02:00"}},
                     rules),
            "136");
  // With no deadline of its own, Moodle calls nobody late.
  EXPECT_EQ(uploaded({{}, {.submitted = "2 March 2026 04:30"}}, rules), "12");
}

}  // namespace
}  // namespace judge
