#include "base/formats/csv.h"
#include "testing/archives.h"
#include "testing/hosted.h"
#include "testing/visitor.h"

namespace judge {
namespace {

TEST_F(Hosted, ATeacherGoesFromNothingToAGradedStudentInEachOfThreeWays) {
  SKIP_UNLESS(is_installed("chromium"), "chromium is not installed");
  Visitor lecturer(url);
  lecturer.checks_accessibility = true;
  const auto go = [&](const std::string& button, const std::string& then) {
    lecturer.press(button);
    return lecturer.shows(then);
  };
  const auto add_assignment = [&](const std::string& name) {
    lecturer.fill("#new [name=name]", name);
    return go("Add an assignment", "it has no problem yet");
  };
  const auto publish_it = [&] {
    EXPECT_TRUE(lecturer.shows("This would change nobody's points"));
    return go("Publish", "The next term");
  };
  lecturer.sign_in(teacher);
  ASSERT_TRUE(lecturer.shows("Your courses"));
  lecturer.fill("#new [name=name]", "Algorithms");
  ASSERT_TRUE(go("Create the course", "Add an assignment"));
  ASSERT_TRUE(go("Import a roster", "Preview"));
  lecturer.choose_file("[name=file]", space / "roster.csv");
  ASSERT_TRUE(go("Preview", "2 joined: Sample One (one); Sample Two (two)."));
  ASSERT_TRUE(go("Import it", "The course has a roster"));

  ASSERT_TRUE(add_assignment("Typed"));
  ASSERT_TRUE(go("Type one", "Preview"));
  lecturer.fill("[name=name]", "Double");
  lecturer.fill("[name=statement]", "Print **twice** $n$.");
  EXPECT_TRUE(eventually([&] {
    return lecturer.holds("document.querySelector('#preview strong') && document.querySelector('#preview .katex')");
  }));
  lecturer.choose("[name=language]", "python");
  lecturer.fill("[name=solution]", "n = int(input())\nprint(2 * n)");
  lecturer.fill("[name='input.0']", "3");
  lecturer.fill("[name='input.1']", "100");
  ASSERT_TRUE(go("Save and check", "Generate more tests"));
  ASSERT_TRUE(lecturer.shows("1 of 1 problem passed"));
  ASSERT_TRUE(go("Generate more tests", "Generating tests"));
  ASSERT_TRUE(lecturer.shows("1 of 1 problem passed"));
  ASSERT_TRUE(publish_it());

  ASSERT_TRUE(add_assignment("Uploaded"));
  space.write({package()});
  lecturer.choose_file("#upload [name=file]", space / "twice.zip");
  ASSERT_TRUE(go("Upload", "Verifying"));
  ASSERT_TRUE(publish_it());

  ASSERT_TRUE(add_assignment("Picked"));
  ASSERT_TRUE(go("Copy it", "1 of 1 problem passed"));
  ASSERT_TRUE(publish_it());

  make_folders(space / "saved");
  lecturer.call("Page.setDownloadBehavior", {{"behavior", "allow"}, {"downloadPath", space / "saved"}});
  lecturer.press("Make the missing links");
  ASSERT_TRUE(eventually([&] { return space.has("saved/links.csv"); }));
  Visitor student(url);
  student.sign_in(parse_csv(space.read("saved/links.csv"), ',', "links").at(1).cell(2));
  for (const auto& [assignment, problem] : Headers{{"typed", "Double"}, {"uploaded", "twice"}, {"picked", "Double"}}) {
    ASSERT_TRUE(student.shows("Picked"));
    student.press(problem, "#" + assignment);
    ASSERT_TRUE(student.shows("Your solution"));
    student.choose("select", "solution.py");
    student.write_code("print(2 * int(input()))");
    student.press("Submit");
    EXPECT_TRUE(student.shows("100 / 100"));
    student.press("judge");
  }
  EXPECT_THAT(get("/api" + course + "/grades.csv", teacher).body, HasSubstr("one,Sample One,,100,100,100,100"));
  EXPECT_TRUE(student.is_accessible());
  student.press("Grades for the term");
  EXPECT_TRUE(student.shows("100%") && student.is_accessible());
  ASSERT_TRUE(go("View as a student", "You see this as a student would"));
  EXPECT_TRUE(go("Back to your own view", "The next term"));
  EXPECT_TRUE(go("Administration", "Signing key"));
  lecturer.open(url + course);
  EXPECT_TRUE(lecturer.shows("Sample One"));
}

TEST_F(Hosted, AnEditIsADraftUntilItIsPublishedAndSaysWhoseGradeItChanges) {
  set_up_course();
  import_roster();
  const auto links = new_links();
  judged(links.at("one"), right);
  judged(links.at("two"), half);
  edit_draft({{"problems/0/points", "40"}, {"name", "A secret name"}});
  space.write("twice/data/secret/hidden-name.ans", "987654\n");
  const std::string stale = field_in(checked_draft(), "signature");
  change(draft + "?do=upload", {{"problem", "twice"}}, {package()});
  server->stop(SIGKILL);
  start_hosting();
  EXPECT_THAT(checked_draft(),
              AllOf(HasSubstr("Sample One</span><span>100 → 20"), HasSubstr("Sample Two</span><span>50 → 40")));
  EXPECT_EQ(live_totals(), "one=100 two=50");
  EXPECT_THAT(get("/", links.at("one")).body, Not(HasSubstr("secret")));
  EXPECT_EQ(post(draft, teacher, {{"do", "publish"}, {"signature", stale}}).code(), 409);
  EXPECT_EQ(post(draft, teacher, {{"do", "save"}, {"seen", "older"}}).code(), 409);
  const Answer refused =
      post(draft, teacher, {{"do", "save"}, {"seen", field_in(get(draft, teacher).body, "seen")}, {"due", "soonish"}});
  EXPECT_EQ(refused.code(), 400);
  EXPECT_THAT(refused.body, AllOf(HasSubstr("value=\"soonish\""), Not(HasSubstr("trial.yaml"))));
  publish();
  EXPECT_TRUE(eventually([&] { return live_totals() == "one=20 two=40"; }));

  space.write("files.zip", get(course + "/files.zip", teacher).body);
  ASSERT_TRUE(ends(space.run({"unzip", "files.zip", "-d", "files"}), 0));
  ASSERT_TRUE(ends(space.judge({"backup", "data", "--out", "copy"}), 0));
  for (const char* file : {"files/algorithms.yaml", "copy/courses/algorithms/algorithms.yaml"}) {
    EXPECT_TRUE(ends(space.judge({"grade", file, "copy", "--out", "out"}), 0));
    EXPECT_EQ(totals("out/hw"), "one=20 two=40");
  }
}

TEST_F(Hosted, ACopyHasTheDatesMovedAndNoStudents) {
  set_up_course({{"opens", "2020-02-20"},
                 {"due", "2020-03-01 12:00"},
                 {"late/per_day", "10%"},
                 {"teams", "2"},
                 {"items.0.0", "style"},
                 {"items.0.1", "5"}});
  import_roster();
  course = "/courses/next-year";
  EXPECT_EQ(change("/courses/algorithms/setup", {{"do", "copy"}, {"name", "Next year"}, {"days", "364"}}),
            course + "/setup");
  draft = course + "/drafts/hw-2";
  EXPECT_THAT(get(draft, teacher).body,
              AllOf(HasSubstr("2021-02-18 00:00"), HasSubstr("2021-02-28 12:00"), HasSubstr("value=\"10%\""),
                    HasSubstr("value=\"2\" selected"), HasSubstr("value=\"style\"")));
  publish();
  EXPECT_EQ(get("/api/assignments/hw-2/grades.csv", teacher).body,
            csv_line({"student", "name", "twice", "style", "total", "notes"}));
}

TEST_F(Hosted, OneCoursesTeacherReachesNothingOfAnothers) {
  set_up_course();
  import_roster();
  const std::int64_t work = submit(new_links().at("one"), right);
  edit_draft({});
  const std::string owner = teacher;
  change("/courses", {{"name", "Other"}, {"timezone", "UTC"}});
  const std::string page =
      post("/courses/other/setup", owner, {{"do", "staff"}, {"name", "rival"}, {"role", "teacher"}}).body;
  teacher = page.substr(page.find("signin#") + 7, owner.size());
  for (const std::string& path : {course + "/setup", course + "/files.zip", course + "/as", draft,
                                  std::string("/courses/other/drafts/..%2F..%2Falgorithms%2Fdrafts%2Fhw")})
    EXPECT_EQ(get(path, teacher).code(), 404) << path;
  EXPECT_EQ(get(get(course + "/as?student=one", owner).header("location"), teacher).code(), 404);

  course = "/courses/other";
  draft = change(course + "/setup", {{"do", "new"}, {"name", "HW"}});
  EXPECT_EQ(post(draft, teacher, {{"do", "pick"}, {"which", "hw/twice"}}).code(), 404);
  change(draft + "?do=upload", {}, {package()});
  publish();
  import_roster();
  const std::string link = new_links().at("one");
  EXPECT_EQ(get("/assignments/hw-2/problems/twice", link).code(), 200);
  for (const std::string& path :
       {std::string("/assignments/hw/problems/twice"), fmt::format("/api/submissions/{}", work)})
    EXPECT_EQ(get(path, link).code(), 404);
  EXPECT_EQ(get(get(course + "/as?student=one", teacher).header("location") + "submissions/1", teacher).code(), 404);
  change(course + "/setup", {{"do", "staff"}, {"name", "administrator"}, {"role", "teacher"}});  // It gives no link.
  EXPECT_EQ(get("/admin", owner).code(), 200);
}

TEST_F(Hosted, AnUploadReadsNothingOutsideItselfAndHasALimit) {
  set_up_course();
  edit_draft({});
  const auto upload_of = [&](const std::vector<NamedFile>& files) {
    return post(draft + "?do=upload", teacher, {{"problem", "twice"}}, files);
  };
  fs::create_symlink(space / "roster.csv", space / "twice/data/sample/2.in");
  ASSERT_TRUE(ends(space.run(words_of("zip -ry linked.zip twice")), 0));
  fs::remove(space / "twice/data/sample/2.in");
  EXPECT_THAT(upload_of({{"linked.zip", space.read("linked.zip")}}).body,
              HasSubstr("2.in is refused, as it is a link"));
  EXPECT_EQ(upload_of({{"a/../../b", ""}}).code(), 400);
  EXPECT_EQ(upload_of({{"big.zip", std::string(mebibytes(65).size(), ' ')}}).code(), 413);

  const std::string outside = (space / "roster.csv").string();
  space.write({{"twice/judge.yaml", fmt::format("autograder: {{files: [{}], run: cat roster.csv}}\n", outside)},
               {"twice/padding", std::string(mebibytes(5).size(), ' ')}});
  std::vector<NamedFile> folder;
  for (const fs::path& file : files_below(space / "twice"))
    folder.push_back({"twice" / file, space.read("twice" / file)});
  EXPECT_EQ(upload_of(folder).code(), 303);
  EXPECT_THAT(checked_draft(), AllOf(HasSubstr("It cannot be published"), Not(HasSubstr("Sample One"))));
}

TEST_F(Hosted, ATeachersOwnTestsBecomeAProblem) {
  change("/courses", {{"name", "Algorithms"}, {"timezone", "UTC"}});
  change(course + "/setup", {{"do", "new"}, {"name", "HW"}});
  change(draft + "?do=upload", {},
         {{"twice/twice_test.py", "from twice import twice\ndef test_it():\n    assert twice(2) == 4\n"},
          {"twice/solution/twice.py", "def twice(n):\n    return 2 * n\n"}});
  publish();
  EXPECT_EQ(
      result_of(upload(teacher, {{"twice.py", "twice = lambda n: n + n\n"}}).json().at("id"), teacher).at("verdict"),
      "AC");
}

TEST_F(Hosted, ARosterThatGivesAnIdToSomebodyElseSaysSo) {
  set_up_course();
  import_roster();
  change(course + "/roster", {}, {{"class.csv", "id,name\none,Sample Two\ntwo,\"One, Sample\"\n"}});
  EXPECT_THAT(get(course + "/roster", teacher).body,
              AllOf(HasSubstr("2 changed name"), HasSubstr("Sample One (one) to Sample Two")));
}

TEST_F(Hosted, ATypedProblemMayHaveATolerance) {
  set_up_course();
  import_roster();
  edit_draft({});
  change(draft + "/problem", {{"seen", field_in(get(draft + "/problem", teacher).body, "seen")},
                              {"name", "Third"},
                              {"statement", "Divide by 3."},
                              {"language", "c"},
                              {"solution", c_main(R"(int n; scanf("%d", &n); printf("%.12f\n", n / 3.0);)")},
                              {"seconds", "1"},
                              {"tolerance", "1e-4"},
                              {"input.0", "10"},
                              {"input.1", "20"}});
  publish();
  const std::string link = new_links().at("one");
  const Answer sent =
      post("/api/assignments/hw/problems/third/submissions", link, {}, {{"a.py", "print(round(int(input()) / 3, 5))"}});
  EXPECT_EQ(result_of(sent.json().at("id"), link).at("verdict"), "AC");
}

}  // namespace
}  // namespace judge
