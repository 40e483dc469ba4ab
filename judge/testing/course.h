#pragma once

#include <map>

#include "base/formats/csv.h"
#include "testing/archives.h"
#include "testing/workspace.h"

namespace judge {

// An assignment of two problems that both double a number: "twice" for 40 points and "again" for 60. All its students
// are made up.
class Course : public testing::Test {
 protected:
  Course() {
    for (const std::string problem : {"twice", "again"}) {
      space.write({{problem + "/problem.yaml", "limits: {time_limit: 2, memory: 32}\n"},
                   {problem + "/data/sample/1.in", "1\n"},
                   {problem + "/data/sample/1.ans", "2\n"},
                   {problem + "/data/secret/small.in", "2\n"},
                   {problem + "/data/secret/small.ans", "4\n"},
                   {problem + "/data/secret/hidden-name.in", "987654\n"},
                   {problem + "/data/secret/hidden-name.ans", "1975308\n"}});
    }
    assign("");
  }

  void assign(const std::string& more) const {
    space.write("hw.yaml",
                "name: Homework 3\nproblems:\n  - {path: twice, points: 40}\n  - {path: again, points: 60}\n" + more);
  }

  // Grades a zip of these files into out/, and checks that each of them is accounted for.
  Json grade(const std::vector<NamedFile>& download, int exit_code = 0) const {  // NOLINT(modernize-use-nodiscard)
    space.write("download.zip", zip_of(download));
    const Ran ran = space.judge({"grade", "hw.yaml", "download.zip", "--out", "out", "--json"});
    EXPECT_TRUE(ends(ran, exit_code));
    const Strings listed = each_of(ran.json().at("files"), "file");
    for (const NamedFile& file : download) {
      const auto covers = [&](const std::string& name) {
        return name.starts_with(file.name) || file.name.starts_with(name + "/");
      };
      EXPECT_TRUE(std::ranges::any_of(listed, covers)) << file.name << " is not accounted for";
    }
    return ran.json();
  }

  // "id=total" for each row of grades.csv.
  [[nodiscard]] std::string totals(const std::string& folder = "out") const {
    Strings rows;
    for (const CsvRow& row : parse_csv(space.read(folder + "/grades.csv"), ',', "grades.csv")) {
      if (row.line > 1) rows.push_back(row.cell(0) + "=" + row.cell(row.cells.size() - 2));
    }
    return join(rows, " ");
  }

  // A folder "class" of students, each with a source of their own.
  void enrol_students(int count) const {
    for (int n = 0; n < count; ++n)
      space.write(fmt::format("class/s{}/twice.c", n), fmt::format("{}// {}\n", n % 3 == 0 ? half : right, n));
  }

  const std::string right = doubler;
  const std::string half =
      c_main(R"(long n; scanf("%ld", &n); fprintf(stderr, "saw %ld", n); printf("%ld\n", n < 9 ? 2 * n : n);)");
  const std::string wrong = c_main("");
  Workspace space;
};

}  // namespace judge
