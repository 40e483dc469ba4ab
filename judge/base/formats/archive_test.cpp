#include "base/formats/archive.h"
#include "testing/archives.h"
#include "testing/workspace.h"

namespace judge {
namespace {

Strings refused_from(const Workspace& space, const std::string& zip) {
  space.write("a.zip", zip);
  make_folders(space / "out");
  Strings names;
  for (const Refusal& refusal : unpack(space / "a.zip", space / "out", {kibibytes(64), kibibytes(32), 10}))
    names.push_back(refusal.entry);
  return names;
}

TEST(Archive, RefusesWhatCouldDoHarmAndTakesTheRest) {
  const Workspace space;
  const std::string zip =
      zip_of({{"../up", "x"}, {"link", "-> ../up"}, {"large", std::string(40'000, 'x')}, {"a\\b.c", "good"}});
  EXPECT_THAT(refused_from(space, zip), ElementsAre("../up", "link", "large"));
  EXPECT_EQ(space.read("out/a/b.c"), "good");
  EXPECT_FALSE(space.has("up"));
}

TEST(Archive, ANameThatIsNotUtf8KeepsItsBytes) {
  const Workspace space;
  EXPECT_THAT(refused_from(space, zip_of({{"a\\\x95\x5c.c", "good"}})), ElementsAre());
  EXPECT_EQ(space.read("out/a/\x95\x5c.c"), "good");
}

TEST(Archive, NoNameStopsTheOtherEntries) {
  const Workspace space;
  const std::string too_long(256, 'x');
  const std::string longest(255, '\xe9');
  const std::string zip = zip_of(
      {{too_long, "x"}, {longest, "x"}, {"a/b", "x"}, {"a", "x"}, {"a/b/c/d", "x"}, {".", "x"}, {"\x1b\n", "good"}});
  EXPECT_THAT(refused_from(space, zip), ElementsAre(too_long, "a", "a/b/c/d", "."));
  EXPECT_EQ(space.read("out/\x1b\n"), "good");
}

TEST(Archive, RefusesAsAWholeWhatIsTooLargeOrDamaged) {
  const std::string part(30'000, 'x');
  EXPECT_THAT(refusal_of([&] {
                refused_from({}, zip_of({{"a", part}, {"b", part}, {"c", part}}));
              }),
              HasSubstr("more than 64 KiB"));
  EXPECT_THAT(refusal_of([&] { refused_from({}, "not a zip"); }), HasSubstr("download or pack it again"));
}

}  // namespace
}  // namespace judge
