#include "testing/course.h"
#include "testing/workspace.h"

namespace judge {
namespace {

TEST_F(Course, Canvas) {
  assign("roster: roster.csv\ndue: 2026-03-01 23:59\nlate: {per_day: 10%}\n");
  space.write(
      "roster.csv",
      "Student,ID,SIS User ID,SIS Login ID,Section,Homework 2 (41),Homework 3 (42),Current Score\n"
      "    Points Possible,,,,,10,100,(read only)\n\"Doe, Jane\",1001,007,jd,A,9,,9\n\"Doe, "
      "Jane\",1002,008,jd2,A,8,,8\n"
      "\"Müller, Zoë\",1003,009,zm,A,7,,7\n\"Absent, Al\",1004,010,aa,A,6,,6\n\"Paper, Pat\",1005,011,pp,A,5,,5\n");
  const Json document =
      grade({{"doejane_1001_501_twice-1.c", right},
             {"doejane_1001_502_again.c.txt", right},
             {"doejane_1002_503_work.zip",
              zip_of({{"hw/Twice.c", half}, {"hw/.idea/a.xml", ""}, {"__MACOSX/hw/._Twice.c", "\1"}})},
             {"müllerzoë_LATE_1003_504_my_12_again.c", right},
             {"müllerzoë_LATE_1003_505_upload (3).c", right},
             {"paperpat_1005_506_twice.pdf", "%PDF"},
             {"guestgil_1999_507_twice.c", right},
             {"__MACOSX/._junk", "\1"}});
  EXPECT_EQ(totals(), "1001=100 1002=20 1003=100 1004=0 1005=0 1999=40");
  EXPECT_THAT(each_of(document.at("attention"), "student"), testing::UnorderedElementsAre("1003", "1005", "1999"));
  EXPECT_THAT(space.read("out/grades.csv"), HasSubstr("1004,\"Absent, Al\",0,0,0,\"twice: missing; again: missing\""));
  EXPECT_THAT(
      space.read("out/upload.csv"),
      StartsWith("Student,ID,SIS User ID,SIS Login ID,Section,Homework 3 (42)\n\"Doe, Jane\",1001,007,jd,A,100\n"));

  assign(
      "roster: roster.csv\ndue: 2026-03-01\nlate: {per_day: 10%}\nadjust: [{student: 1003, days_late: 1}, {student: "
      "1005, "
      "problem: twice, points: 35}]\n");
  EXPECT_TRUE(
      ends(space.judge({"grade", "hw.yaml", "download.zip", "--out", "out"}), 0, "1003: 100 -> 90\n  1005: 0 -> 35\n"));
}

TEST_F(Course, AdjustingSettlesAFileOrALateMarkAndAnExcusedStudentIsNotUploaded) {
  assign(
      "roster: roster.csv\ndue: 2026-03-01\nlate: {per_day: 10%}\nadjust:\n  - {student: 1, days_late: 2}\n  - "
      "{student: 2, problem: again, points: 600}\n");
  space.write("roster.csv", "Student,ID,Section,Homework 3 (1)\nann,1,A,\nbo,2,A,\ncy,3,A,EX\n");
  const Json document = grade({{"ann_LATE_1_1_twice.c", half},
                               {"ann_LATE_1_2_again.c", right},
                               {"bo_2_3_twice.c", right},
                               {"bo_2_4_again.pdf", ""}});
  EXPECT_THAT(document.at("attention"), IsEmpty());
  EXPECT_THAT(dump(document.at("notices")), HasSubstr("gets 600 points on a problem that is worth 60"));
  EXPECT_EQ(space.read("out/upload.csv"), "Student,ID,Section,Homework 3 (1)\nann,1,A,64\nbo,2,A,640\n");
  EXPECT_THAT(space.read("out/feedback/1.txt"), AllOf(HasSubstr("2 days late (-20%)"), Not(HasSubstr("no penalty"))));
}

TEST_F(Course, AFilesOwnNameOutranksItsArchives) {
  const Json document =
      grade({{"ann/twice_work.zip", zip_of({{"twice.c", right}, {"game.c", wrong}})}, {"bo/twice.c", right}});
  EXPECT_EQ(totals(), "ann=40 bo=40");
  EXPECT_THAT(each_of(document.at("attention"), "file"), ElementsAre("ann/twice_work.zip/game.c"));
}

TEST_F(Course, Moodle) {
  assign("roster: roster.csv\ndue: 2026-03-01 23:59\nlate: {per_day: 10%}\n");
  space.write("roster.csv",
              "Identifier,Full name,Email address,Status,Group,Grade,Maximum grade,Last modified (submission),Last "
              "modified (grade),Feedback comments\n"
              "Participant 7001,Zoë Müller,z@example.org,Submitted,,,100.00,\"Monday, 2 March 2026, 11:59 PM\",-,keep\n"
              "Participant 7002,李 明,l@example.org,Submitted,,,100.00,\"Sunday, 1 March 2026, 9:05 AM\",-,\n"
              "Participant 7003,Tam One,t@example.org,Submitted,Team A,,100.00,-,-,\nParticipant 7004,Tam "
              "Two,u@example.org,Submitted,Team A,,100.00,-,-,\n");
  grade({{"Zoë Müller_7001_assignsubmission_file/src/twice.c", right},
         {"Zoë Müller_7001_assignsubmission_file/src/a.out", "\177ELF"},
         {"李 明_7002_assignsubmission_file_again.c", right},
         {"李 明_7002_assignsubmission_onlinetext/onlinetext.html", "<p>hello"},
         {"Team A_12_assignsubmission_file/twice.c", half}});
  EXPECT_EQ(totals(), "7001=36 7002=60 7003=20 7004=20");
  EXPECT_THAT(space.read("out/upload.csv"),
              StartsWith("Identifier,Full name,Grade,Last modified (grade)\nParticipant 7001,Zoë Müller,36,-\n"));
}

TEST_F(Course, Blackboard) {
  assign(
      "roster: roster.xls\ndue: 2026-03-01 23:59\nlate: {per_day: 10%, max_days: 3}\nextensions: {a_lee: 2026-03-04 "
      "23:59}\n");
  space.write("roster.xls", saved_forms("Last Name\tFirst Name\tUsername\tHomework 3 [Total Pts: 100 Score] "
                                        "|42\nDoe\tJane\tjdoe\t\nLee\tAn\ta_lee\t\nSlow\tSam\tss\t\n")[3]
                                .content);
  grade({{"HW_3_jdoe_attempt_2026-03-01-10-00-00_twice.c", wrong},
         {"HW_3_jdoe_attempt_2026-03-03-00-00-01_twice.c", right},
         {"HW_3_jdoe_attempt_2026-03-09-10-00-00_twice.c", half},
         {"HW_3_a_lee_attempt_2026-03-04-23-00-00.txt",
          "Name: An Lee (a_lee)\nFiles:\n\tOriginal filename: again.c\n\tFilename: "
          "HW_3_a_lee_attempt_2026-03-04-23-00-00_x1.c\n"},
         {"HW_3_a_lee_attempt_2026-03-04-23-00-00_x1.c", right},
         {"HW_3_ss_attempt_2026-03-05-00-00-00_twice.c", right}});
  EXPECT_EQ(totals(), "jdoe=32 a_lee=60 ss=0");
  EXPECT_THAT(space.read("out/upload.csv"), HasSubstr("|42\"\n\"Doe\",\"Jane\",\"jdoe\",\"32\"\n"));
}

TEST_F(Course, Brightspace) {
  assign("roster: roster.csv\ndue: 2026-03-01 23:59\nlate: {per_day: 10%}\n");
  space.write(
      "roster.csv",
      "OrgDefinedId,Last Name,First Name,Homework 3 Points Grade <Numeric MaxPoints:100>,End-of-Line Indicator\n"
      "#001,Doe,Jane,,#\n#002,Twin,Toni,,#\n#003,Twin,Toni,,#\n#004,Lee,An,,#\n");
  const Json document = grade({{"index.html", "<p>"},
                               {"55-42 - Jane Doe - Mar 2, 2026 905 AM/twice.c", right},
                               {"55-42 - Jane Doe - Mar 1, 2026 1159 PM/twice.c", wrong},
                               {"55-42 - Jane Doe - Mar 1, 2026 1159 PM/again.c", right},
                               {"57-42 - An Lee - Mar 1, 2026 100 PM - again.c", right},
                               {"56-42 - Toni Twin - Mar 1, 2026 100 PM - twice.c", right}});
  EXPECT_EQ(totals(), "001=96 002=0 003=0 004=60 56=40");
  EXPECT_THAT(each_of(document.at("attention"), "reason"), Contains(HasSubstr("of 002 (Toni Twin) or 003")));
  EXPECT_EQ(space.read("out/upload.csv"),
            "OrgDefinedId,Homework 3 Points Grade,End-of-Line Indicator\n#001,96,#\n#004,60,#\n");
}

TEST_F(Course, Gradescope) {
  assign("timezone: Europe/Berlin\ndue: 2026-03-01 23:59\nlate: {per_day: 10%}\n");
  grade({{"assignment_1_export/submission_metadata.yml",
          "submission_1:\n  :submitters:\n  - {':name': Jane Doe, ':sid': '01'}\n  - {':name': An Lee, ':sid': '02'}\n "
          " :created_at: 2026-03-01 22:30:00.000000000 Z\n"
          "submission_2:\n  :submitters:\n  - {':name': Sam Slow, ':sid': '03'}\n  :created_at: 2026-03-01 "
          "15:30:00.000000000 -08:00\n"},
         {"assignment_1_export/submission_1/twice.c", right},
         {"assignment_1_export/submission_1/.DS_Store", "\1"},
         {"assignment_1_export/submission_2/again/main.c", right}});
  EXPECT_EQ(totals(), "01=40 02=40 03=54");
}

TEST_F(Course, PlainFoldersAndGitCheckouts) {
  assign("roster: roster.csv\ndue: 2026-03-01\n");
  space.write("roster.csv", "id,name\nann,Ann A\nbo,Bo B\ncy,Müller\n");
  const Json document = grade({{"hw3-ann/twice.c", right},
                               {"hw3-ann/.git/HEAD", "ref"},
                               {"hw3-bo/twice.c", right},
                               {"hw3-bo/twice_old.c", wrong},
                               {"hw3-bo/.git/HEAD", "ref"},
                               {"cy.zip", zip_of({{"M\x81ller again.c", right}})},
                               {"README.md", "notes"}});
  EXPECT_EQ(totals(), "ann=40 bo=40 cy=60");
  EXPECT_THAT(each_of(document.at("attention"), "file"),
              testing::UnorderedElementsAre("README.md", "hw3-bo/twice_old.c"));
  EXPECT_THAT(dump(document.at("notices")), HasSubstr("records no submission time"));
  EXPECT_FALSE(space.has("out/upload.csv"));
}

TEST_F(Course, AHarmfulArchiveIsRefusedAndTheRestGoOn) {
  const Json document = grade({{"ann/twice.c", right},
                               {"bo/w.zip", zip_of({{"../../twice.c", right}, {"again.c", "-> ../ann/twice.c"}})},
                               {"cy/w.zip", zip_of({{"twice.c", std::string(mebibytes(65).size(), ' ')}})},
                               {"di/w.zip", "PK broken"}});
  EXPECT_EQ(totals(), "ann=40 bo=0 cy=0 di=0");
  EXPECT_THAT(each_of(document.at("attention"), "reason"),
              testing::UnorderedElementsAre(HasSubstr("outside the archive"), HasSubstr("a link"),
                                            HasSubstr("larger than 64 MiB"), HasSubstr("cannot unpack")));
}

}  // namespace
}  // namespace judge
