#include "lms/roster.h"
#include "gradebook/gradebook.h"
#include "testing/workspace.h"

namespace judge {
namespace {

std::string roster_in(const std::string& saved) {
  const Workspace space;
  space.write("roster.csv", saved);
  std::string students;
  const std::string refusal = refusal_of([&] {
    for (const RosterEntry& entry : Roster::read(Sheet::load(space / "roster.csv", ""), {}).entries)
      students += entry.id + " " + entry.name + "|";
  });
  return students.empty() ? refusal : students;
}

TEST(Roster, EverySavedFormGivesTheSameStudents) {
  const std::string clean = "id,name\n007,Zoë Müller\n8,\"Doe, Jane\"\n";
  std::vector<NamedFile> forms = saved_forms(clean);
  append(
      forms,
      {{"semicolons", "ID;Name;\n007;Zoë Müller;\n8;Doe, Jane;\n"},
       {"ids as floats", "id,name\n007,Zoë Müller\n8.0,\"Doe, Jane\"\n"},
       {"Canvas, rearranged", "Section,ID,Student\n,,Points Possible\nA,007,Zoë Müller\nA,8,\"Doe, Jane\"\n"},
       {"Moodle, rearranged",
        "Full name,Identifier,Last modified（grade）\nZoë Müller,Participant 007,-\n\"Doe, Jane\",Participant 8,-\n"},
       {"Excel's hint", "sep=;\nid;name\n007;Zoë Müller\n8;Doe, Jane\n"},
       {"title and empty rows", "Class list,\n,\n\n NAME , Student ID \nZoë Müller,=\"007\"\n,\n\"Doe, Jane\",8\n\n"},
       {"Windows-1252", "id\tname\n007\tZo\xeb M\xfcller\n8\tDoe, Jane\n"}});
  for (const auto& [how, saved] : forms) EXPECT_EQ(roster_in(saved), "007 Zoë Müller|8 Doe, Jane|") << how;
}

TEST(Roster, WhatIsAmbiguousGetsItsCause) {
  const std::pair<const char*, const char*> rows[] = {
      {"id,name\n1,A\n1,B\n", "roster.csv:3: the id \"1\" is on line 2 too"},
      {"id,name\n1.2E+11,A\n", "a spreadsheet has turned an id"},
      {"id,name\n1,Doe, Jane\n", "more cells than the header"},
      {"id,name\n1,\"A\n", "a quote is never closed"},
      {"a,b\n1,2\n", "no header row"},
      {"PK\x03\x04", "save it as CSV"},
      {"id,name\n,A\n", "has no id"}};
  for (const auto& [saved, cause] : rows) EXPECT_THAT(roster_in(saved), HasSubstr(cause));
}

TEST(Points, AreRoundedHalfUpToTwoDecimals) {
  EXPECT_EQ(points_text(1.005), "1.01");
  EXPECT_EQ(points_text(100.0 / 3), "33.33");
}

}  // namespace
}  // namespace judge
