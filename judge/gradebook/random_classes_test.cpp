// Made-up classes whose true grades are known, filed as each platform files them.

#include "base/formats/csv.h"
#include "base/text/unicode.h"
#include "gradebook/grading.h"
#include "gradebook/upload.h"
#include "grammar/generate/random.h"
#include "testing/archives.h"
#include "testing/workspace.h"

namespace judge {
namespace {

struct MadeUpStudent {
  int number = 0;
  std::string first;
  std::string last;
  std::string team;
  bool hands_in = true;  // False for a team's second member.
  int days_late = 0;
  std::string standing_grade;
  std::vector<NamedFile> files;
  double true_total = 0;
  bool has_work = false;
  bool lacks_work = false;
  bool has_zero = false;
  bool is_unambiguous = true;

  [[nodiscard]] std::string name() const { return first + " " + last; }
  [[nodiscard]] std::string id() const { return std::to_string(number); }
};

class MadeUpClass {
 public:
  MadeUpClass(Platform platform, std::uint64_t seed) : platform_(platform), random_(seed), lists_teams_(one_in(2)) {
    const std::size_t size = 5 + random_.below(6);
    while (students.size() < size) add_student_or_team();
    for (MadeUpStudent& student : students) {
      const bool has_namesake = std::ranges::count(students, folded(student.name()),
                                                   [](const MadeUpStudent& other) { return folded(other.name()); }) > 1;
      const bool is_known_by_name = platform == Platform::brightspace && student.team.empty();
      student.is_unambiguous &= !(has_namesake && is_known_by_name);
      roster += roster_row(student);
      for (const NamedFile& file : student.hands_in ? student.files : std::vector<NamedFile>{})
        download.push_back({prefix_of(student) + file.name, file.content});
      if (student.hands_in && !student.files.empty()) index_ += index_entry(student);
    }
    if (platform == Platform::gradescope) download.push_back({"submission_metadata.yml", index_});
    if (one_in(4)) download.push_back({"seating plan.pdf", "%PDF"});
  }

  std::vector<MadeUpStudent> students;
  std::vector<NamedFile> download;
  std::string roster;

  static std::string roster_head(Platform platform) {
    const std::map<Platform, std::string> heads{
        {Platform::canvas, "Student,ID,Section,Group,HW (7)\nPoints Possible,,,,100\n"},
        {Platform::moodle,
         "Identifier,Full name,Status,Group,Grade,Maximum grade,Last modified (submission),Last modified (grade)\n"},
        {Platform::blackboard, "Last Name,First Name,Username,Group,HW [Total Pts: 100 Score] |7\n"},
        {Platform::brightspace,
         "OrgDefinedId,Last Name,First Name,Group,HW Points Grade <Numeric MaxPoints:100>,End-of-Line Indicator\n"}};
    return heads.contains(platform) ? heads.at(platform) : "id,name,group\n";
  }

 private:
  bool one_in(std::size_t chances) { return random_.below(chances) == 0; }
  std::string any_of(const Strings& choices) { return choices[random_.below(choices.size())]; }

  MadeUpStudent new_person() {
    return {.number = 1001 + static_cast<int>(students.size()),
            .first = any_of({"Ann", "Mary-Ann", "Anna", "Jo", "Zoë", "Mary Ann", "Li"}),
            .last = any_of({"Lee", "Leeson", "Example", "O'Sample", "Muster", "Li"}),
            .standing_grade = one_in(5) ? "77" : ""};
  }

  void add_student_or_team() {
    MadeUpStudent student = new_person();
    student.days_late = platform_ != Platform::plain && one_in(4) ? 1 + static_cast<int>(random_.below(2)) : 0;
    const bool is_absent = !students.empty() && one_in(6);
    for (const int factor : {2, 3}) {
      const bool skips = is_absent || (!students.empty() && one_in(8));
      student.lacks_work |= skips;
      if (!skips) add_solution(student, factor);
    }
    if (student.has_work && one_in(6)) student.files.push_back({any_of({"README.md", "Makefile", ".DS_Store"}), "x"});
    if (student.has_work && student.files.back().name == "Makefile") student.is_unambiguous &= !student.has_zero;
    if (student.has_work && one_in(8)) {
      student.files.push_back({"report.pdf", "%PDF"});
      student.is_unambiguous &= !student.lacks_work;
    }
    if (student.has_work && one_in(6)) student.files = {{"work.zip", zip_of(student.files)}};
    student.is_unambiguous &= student.has_work && (platform_ != Platform::canvas || student.days_late == 0);
    if (student.has_work && one_in(7)) {
      student.team = fmt::format("Team {}", static_cast<char>('A' + students.size()));
      student.is_unambiguous &= lists_teams_ || platform_ == Platform::gradescope;
    }
    add(student);
    if (student.team.empty()) return;
    const MadeUpStudent person = new_person();
    std::tie(student.number, student.first, student.last) = std::tie(person.number, person.first, person.last);
    student.hands_in = false;
    add(student);
  }

  void add(MadeUpStudent student) {
    student.is_unambiguous &= student.standing_grade.empty() || (!student.lacks_work && student.true_total >= 77);
    students.push_back(std::move(student));
  }

  void add_solution(MadeUpStudent& student, int factor) {
    const std::string problem = factor == 2 ? "twice" : "thrice";
    const int right_below = one_in(8) ? 0 : (one_in(3) ? 9 : 1'000'000);
    const std::string name = any_of({problem + ".c", problem + ".c", "HW3_" + problem + " (1).c", problem + "-1.c",
                                     problem + ".c.txt", "my_" + problem + ".c", fmt::format("upload{}.c", factor)});
    student.files.push_back({name, c_main(fmt::format(R"(int n; scanf("%d", &n); printf("%d\n", n < {} ? {} * n : 0);)",
                                                      right_below, factor))});
    const double share = right_below == 0 ? 0 : (right_below == 9 ? 0.5 : 1);
    student.true_total += factor * 20 * share * (1 - 0.1 * student.days_late);
    student.has_work = true;
    student.has_zero |= right_below == 0;
    // Nothing tells what a wrong program with no name is for, and a zero is doubted beside any file that was left out.
    student.is_unambiguous &= right_below > 0 || !name.starts_with("upload");
  }

  [[nodiscard]] std::string roster_row(const MadeUpStudent& student) const {
    const std::string team = lists_teams_ ? student.team : "";
    const std::string& grade = student.standing_grade;
    const std::string time = student.has_work ? fmt::format("{} March 2026, 9:05 AM", 1 + student.days_late) : "-";
    switch (platform_) {
      case Platform::canvas: return csv_line({student.last + ", " + student.first, student.id(), "A", team, grade});
      case Platform::moodle:
        return csv_line({"Participant " + student.id(), student.name(),
                         student.has_work ? "Submitted" : "No submission", team, grade, "100.00", time, "-"});
      case Platform::blackboard: return csv_line({student.last, student.first, student.id(), team, grade});
      case Platform::brightspace: return csv_line({"#" + student.id(), student.last, student.first, team, grade, "#"});
      default: return csv_line({student.id(), student.name(), team});
    }
  }

  std::string prefix_of(const MadeUpStudent& student) {
    const bool is_team = !student.team.empty();
    const std::string name = is_team ? student.team : student.name();
    const int day = 1 + student.days_late;
    switch (platform_) {
      case Platform::canvas:
        return fmt::format("{}{}_{}_{}_", folded(is_team ? student.team : student.last + student.first),
                           student.days_late > 0 ? "_LATE" : "", student.id(), 5000 + download.size());
      case Platform::moodle:
        return fmt::format("{}_{}_assignsubmission_file/", name, student.number - (is_team ? 1000 : 0));
      case Platform::blackboard:
        return fmt::format("HW_{}_attempt_2026-03-0{}-09-05-00_", is_team ? student.team : student.id(), day);
      case Platform::brightspace:
        return fmt::format("{}-7 - {} - Mar {}, 2026 905 AM/", student.number + 500, name, day);
      case Platform::gradescope: return fmt::format("submission_{}/", student.number);
      default: return fmt::format("{}/", is_team ? student.team : student.id());
    }
  }

  [[nodiscard]] std::string index_entry(const MadeUpStudent& student) const {
    std::string entry = fmt::format("submission_{}:\n  :created_at: 2026-03-0{} 09:05:00 Z\n  :submitters:\n",
                                    student.number, 1 + student.days_late);
    for (const MadeUpStudent& member : students) {
      if (member.number == student.number || (!student.team.empty() && member.team == student.team))
        entry += fmt::format("  - {{':name': \"{}\", ':sid': '{}'}}\n", member.name(), member.id());
    }
    return entry;
  }

  Platform platform_;
  Random random_;
  bool lists_teams_;
  std::string index_;
};

class RandomClasses : public testing::TestWithParam<Platform> {
 protected:
  RandomClasses() {
    for (const auto& [problem, factor] : {std::pair<std::string, int>{"twice", 2}, {"thrice", 3}}) {
      space.write(problem + "/problem.yaml", "limits: {time_limit: 2, memory: 32}\n");
      for (const auto& [test, n] : {std::pair{"sample/1", 1}, {"secret/small", 2}, {"secret/large", 99}}) {
        space.write({{fmt::format("{}/data/{}.in", problem, test), fmt::format("{}\n", n)},
                     {fmt::format("{}/data/{}.ans", problem, test), fmt::format("{}\n", factor * n)}});
      }
    }
    space.write("hw.yaml",
                "name: HW\nproblems: [{path: twice, points: 40}, {path: thrice, points: 60}]\nroster: roster.csv\n"
                "timezone: UTC\ndue: 2026-03-01 23:59\nlate: {per_day: 10%}\n");
    space.write("roster.csv", "");
  }

  // The grade of each row of upload.csv, by the number in the row. With no upload, those that nothing is asked about.
  static std::map<std::string, std::string> sure_grades(const Gradebook& book) {
    std::map<std::string, std::string> grades;
    if (book.upload.head.empty()) {
      for (const StudentRow& row : book.students) {
        if (row.attention.empty() && (row.marks[0].has_work() || row.marks[1].has_work()))
          grades[row.id] = points_text(row.total());
      }
      return grades;
    }
    for (const CsvRow& row : parse_csv(upload_csv(book), ',', "upload.csv")) {
      const std::string cells = join(row.cells, ",");
      if (row.line > 1) grades[cells.substr(cells.find("10"), 4)] = row.cell(book.upload.grade_column);
    }
    return grades;
  }

  void check(const MadeUpClass& made, const Gradebook& book) {
    const std::map<std::string, std::string> grades = sure_grades(book);
    const bool is_upload_withheld = contains(join(book.notices, " "), "there is no upload.csv");
    const bool has_upload = !has(std::vector{Platform::plain, Platform::gradescope}, GetParam());
    for (const MadeUpStudent& student : made.students) {
      const auto row = std::ranges::find(book.students, student.id(), &StudentRow::id);
      ASSERT_NE(row, book.students.end()) << student.id() << " is left out";
      unambiguous += static_cast<int>(student.is_unambiguous);
      undisturbed += static_cast<int>(student.is_unambiguous && row->attention.empty());
      if (grades.contains(student.id())) {
        ++graded;
        EXPECT_EQ(grades.at(student.id()), points_text(student.true_total)) << student.id();
        EXPECT_TRUE(student.has_work || student.standing_grade.empty()) << student.id() << "'s grade is erased";
      } else if (row->attention.empty()) {
        const bool is_told_of = !book.all_attention().empty();
        const bool is_left_alone = has_upload && !is_upload_withheld
                                       ? !row->standing_grade.empty() && contains(join(row->notes, ""), "not in upload")
                                       : !student.has_work || is_told_of;
        EXPECT_TRUE(is_left_alone) << student.id() << " has neither a row nor a question";
      }
    }
  }

  Workspace space;
  int graded = 0;
  int unambiguous = 0;
  int undisturbed = 0;
};

TEST_P(RandomClasses, EveryUploadedGradeIsTrueAndFewAreAskedAbout) {
  constexpr std::uint64_t classes = 334;  // Of each of six platforms.
  space.share_cache_with_this_process();
  Engine engine({});
  const Assignment assignment = Assignment::load(space / "hw.yaml");
  Grader grader(engine, assignment, {});
  for (std::uint64_t seed = 0; seed < classes && !HasFailure(); ++seed) {
    const MadeUpClass made(GetParam(), seed);
    Strings names;
    for (const NamedFile& file : made.download) names.push_back(file.name);
    SCOPED_TRACE(fmt::format("seed {}\n{}{}", seed, made.roster, join(names, "\n")));
    const TempDir download;
    write_files(download.path(), made.download);
    space.write("roster.csv", MadeUpClass::roster_head(GetParam()) + made.roster);
    const Ownership ownership(assignment, Download::read(download.path(), assignment));
    Gradebook book = grader.open_book(ownership);
    grader.grade(book);
    check(made, book);
  }
  fmt::print("{} grades; {} of {} unambiguous students needed no attention\n", graded, undisturbed, unambiguous);
  EXPECT_GE(unambiguous, 1000);
  EXPECT_GE(undisturbed, 0.95 * unambiguous);
}

INSTANTIATE_TEST_SUITE_P(On, RandomClasses,
                         testing::Values(Platform::plain, Platform::canvas, Platform::moodle, Platform::blackboard,
                                         Platform::brightspace, Platform::gradescope),
                         [](const auto& platform) { return folded(name_of(platform.param)); });

}  // namespace
}  // namespace judge
