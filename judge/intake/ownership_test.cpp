#include "testing/course.h"

namespace judge {
namespace {

const std::string canvas_head = "Student,ID,Section,Homework 3 (42)\nPoints Possible,,,100\n";

class Owners : public Course {
 protected:
  void use_roster(const std::string& roster, const std::string& more = "") const {
    assign("roster: roster.csv\n" + more);
    space.write("roster.csv", roster);
  }
  // Adds the suggestion of the last item about this student to the assignment file.
  void follow_suggestion(const Json& document, const std::string& student) const {
    std::string suggestion;
    for (const Json& item : document.at("attention")) {
      if (item.at("student") == student) suggestion = item.at("suggestion");
    }
    space.write("hw.yaml", space.read("hw.yaml") + suggestion);
  }
  [[nodiscard]] std::string upload_rows() const {
    const std::string text = space.read("out/upload.csv");
    return text.substr(text.find('\n') + 1);
  }
};

TEST_F(Owners, PartOfANameOnlyProposesAndTheSuggestionSettlesIt) {
  use_roster("id,name\nann,Ann Lee\nmsmith,Mary-Ann Smith\n");
  const Json document = grade({{"mary-ann/twice.c", right}, {"Ann Lee/again.c", right}});
  EXPECT_EQ(totals(), "ann=60 msmith=0 mary-ann=40");
  follow_suggestion(document, "mary-ann");
  const Json settled = grade({{"mary-ann/twice.c", right}, {"Ann Lee/again.c", right}});
  EXPECT_EQ(totals(), "ann=60 msmith=40");
  EXPECT_THAT(settled.at("attention"), IsEmpty());
  EXPECT_THAT(each_of(settled.at("files"), "evidence"), Contains(HasSubstr("is their whole name")));
}

TEST_F(Owners, AStudentCannotNameAFileAsAnothersOrAsEarlier) {
  use_roster("Last Name,First Name,Username,Homework 3 [Total Pts: 100 Score] |42\nB,Bob,bob,\nE,Eve,eve,\n",
             "due: 2026-03-01 23:59\nlate: {per_day: 10%}\n");
  grade({{"HW_bob_attempt_2026-03-01-10-00-00_twice.c", right},
         {"HW_eve_attempt_2026-03-03-10-00-00_bob_attempt_2026-03-01-11-00-00_twice.c", half}});
  EXPECT_EQ(totals(), "bob=40 eve=16");
}

TEST_F(Owners, CheckoutsLoseThePrefixThatTheyShare) {
  use_roster("identifier,github_username,github_id,name\ns1,ann-1,11,\ns2,bo-x,12,Bo\ns3,,,\n");
  const Json document = grade({{"cs_2026_3_hw-ann-1/twice.c", right}, {"cs_2026_3_hw-bo-x/again.c", right}});
  EXPECT_EQ(totals(), "ann-1=40 bo-x=60 s3=0");
  EXPECT_THAT(document.at("attention"), IsEmpty());
}

TEST_F(Owners, SeveralBrightspaceZipsAreOneDownloadAndItsIdsDecide) {
  use_roster(
      "OrgDefinedId,Last Name,First Name,Homework 3 Points Grade <Numeric MaxPoints:100>,End-of-Line Indicator\n"
      "#N1,Twin,Toni,,#\n#N2,Twin,Toni,,#\n");
  grade({{"HW Download 1.zip", zip_of({{"55-42 - N1 - Toni Twin - Mar 1, 2026 905 AM/twice.c", right}})},
         {"HW Download 2.zip", zip_of({{"56-42 - N2 - Toni Twin- Mar 1, 2026 905 AM - again.c", right}})}});
  EXPECT_EQ(upload_rows(), "#N1,40,#\n#N2,60,#\n");
}

TEST_F(Owners, AnAnonymousDownloadUploadsNoZero) {
  use_roster(canvas_head + "\"Doe, Jane\",1,A,\n");
  const Json document = grade({{"anon_Ab3dE_501_twice.c", right}});
  EXPECT_THAT(totals(), HasSubstr("anon_Ab3dE=40"));
  EXPECT_THAT(dump(document.at("notices")), HasSubstr("the download is anonymous"));
  EXPECT_FALSE(space.has("out/upload.csv"));
}

TEST_F(Owners, NeitherAbsenceNorAPossibleGroupIsUploaded) {
  use_roster(canvas_head + "\"Doe, Jane\",1,A,\n\"Roe, Ri\",2,A,\n\"Poe, Pat\",3,A,77\n\"Sole, Sam\",4,A,\n");
  const Json document = grade({{"teamone_1_501_twice.c", right}, {"solesam_4_502_again.c", right}});
  EXPECT_THAT(each_of(document.at("attention"), "student"), ElementsAre("1", "2"));
  EXPECT_EQ(upload_rows(), "\"Sole, Sam\",4,A,60\n");
}

TEST_F(Owners, MoodlesDeadlinesAndDraftsHold) {
  use_roster(
      R"(Identifier,Full name,Status,Allow submissions from,Due date,Cut-off date,Grade,Maximum grade,Last modified (submission),Last modified (grade)
Participant 1,Ann A,"Submitted - Extension granted until: 10 March 2026, 11:59 PM",,"1 March 2026, 11:59 PM",,,100,"6 March 2026, 9:00 AM",-
Participant 2,Bo B,Submitted - 9 hours 1 min late,,"5 March 2026, 11:59 PM",,,100,"6 March 2026, 9:00 AM",-
Participant 3,Cy C,Draft (not submitted),,"1 March 2026, 11:59 PM",,,100,"1 March 2026, 9:00 AM",-
)",
      "due: 2026-03-01 23:59\nlate: {per_day: 10%}\n");
  const Json document = grade({{"Ann A_1_assignsubmission_file/twice.c", right},
                               {"Bo B_2_assignsubmission_file/twice.c", right},
                               {"Cy C_3_assignsubmission_file/twice.c", right}});
  EXPECT_EQ(upload_rows(), "Participant 1,Ann A,40,-\nParticipant 2,Bo B,36,-\n");
  EXPECT_THAT(each_of(document.at("attention"), "reason"), ElementsAre(HasSubstr("may be a draft")));
}

TEST_F(Owners, AWorksheetIsKnownInAnyLanguageAndUnderBlindMarking) {
  const std::pair<const char*, const char*> worksheets[] = {
      {"ID,氏名,ステータス,評点,最大評点,最終更新日時 (提出),最終更新日時 (評定)\n参加者7,試験 "
       "花子,提出済み,,100.00,2026年 03月 "
       "2日(月曜日) 08:10,-\n",
       "参加者"},
      {"Идентификатор,Полное имя,Статус,Оценка,Максимальная оценка,Последнее изменение (ответ),Последнее изменение "
       "(оценка)\nУчастник7,Анна Пример,Отправлено,,\"100,00\",\"понедельник, 2 марта 2026, 08:10\",-\n",
       "Анна Пример"},
      {"Identyfikator,Imię i nazwisko,Status,Ocena,Maksymalna ocena,Ostatnia modyfikacja (przesłane zadanie),Ostatnia "
       "modyfikacja (ocena)\nUczestnik7,Ada Muster,Przesłane,,\"100,00\",\"poniedziałek, 2 marca 2026, 08:10\",-\n",
       "Uczestnik"}};
  for (const auto& [worksheet, name] : worksheets) {
    use_roster(worksheet, "due: 2026-03-01 23:59\nlate: {per_day: 10%}\n");
    grade({{std::string(name) + "_7_assignsubmission_file/twice.c", right}});
    EXPECT_THAT(upload_rows(), HasSubstr(",36,-\n")) << name;
  }
}

TEST_F(Owners, ABlackboardExportIsKnownInAnyLanguage) {
  use_roster(
      "Apellidos\tNombre\tNombre de usuario\tHomework 3 [Puntos totales: 100 Puntuación] |5\nMuster\tAda\tada\t\n");
  grade({{"HW_ada_attempt_2026-03-01-10-00-00_twice.c", right}});
  EXPECT_EQ(upload_rows(), "\"Muster\",\"Ada\",\"ada\",\"40\"\n");
}

TEST_F(Owners, ARowAddedToAWorksheetIsNamed) {
  use_roster(
      "Identifier,Full name,Grade,Last modified (submission),Last modified (grade)\nParticipant 1,Ann "
      "A,,-,-\nTotal,,0,,\n");
  space.write("class/Ann A_1_assignsubmission_file/twice.c", right);
  EXPECT_TRUE(ends(space.judge({"grade", "hw.yaml", "class", "--out", "out"}), 2, "roster.csv:3: this row"));
}

TEST_F(Owners, AScaleTakesNoPoints) {
  use_roster(
      "Identifier,Full name,Status,Grade,Scale,Last modified (submission),Last modified (grade)\n"
      "Participant 1,Ann A,Submitted,,\"Fail\nPass\",-,-\n");
  EXPECT_THAT(dump(grade({{"Ann A_1_assignsubmission_file/twice.c", right}}).at("notices")), HasSubstr("on a scale"));
  EXPECT_FALSE(space.has("out/upload.csv"));
}

TEST_F(Owners, ALateMarkWithAnExtensionSaysSo) {
  assign("due: 2026-03-01 23:59\nlate: {per_day: 10%}\nextensions: {105: 2026-03-04 23:59}\n");
  const Json document = grade({{"evanseli_LATE_105_9010_twice.c", right}});
  EXPECT_THAT(each_of(document.at("attention"), "reason"), ElementsAre(HasSubstr("there is an extension")));
  EXPECT_THAT(space.read("out/feedback/105.txt"), HasSubstr("there is an extension"));
}

TEST_F(Owners, AnAttemptThatCannotBeSeenIsAskedAbout) {
  const Json typed =
      grade({{"HW_ann_attempt_2026-03-01-10-00-00_twice.c", half},
             {"HW_ann_attempt_2026-03-01-11-00-00.txt", "Name: Ann A (ann)\nSubmission Field:\nint main"}});
  EXPECT_THAT(each_of(typed.at("attention"), "reason"), ElementsAre(HasSubstr("a later attempt has no files")));

  assign("timezone: UTC\ndue: 2026-03-01\nlate: {max_days: 1}\n");
  const Json replaced = grade({{"submission_metadata.yml",
                                "submission_1:\n  :submitters: [{':sid': '01'}]\n  :created_at: 2026-03-09 10:00:00 Z\n"
                                "  :history: [{':created_at': 2026-03-01 10:00:00 Z}]\n"},
                               {"submission_1/twice.c", right}});
  EXPECT_THAT(each_of(replaced.at("attention"), "reason"), ElementsAre(HasSubstr("lacks their earlier attempts")));
}

TEST_F(Owners, AFileNameThatNoDiskTakesStopsNobodyElse) {
  grade({{"ann_1_1_twice.c", right},
         {"bo_2_2_w.zip", zip_of({{std::string(300, 'x') + "/twice.c", right}})},
         {"cy_3_3_..", ""}});
  EXPECT_THAT(totals(), StartsWith("1=40 2="));
}

}  // namespace
}  // namespace judge
