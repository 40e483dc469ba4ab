#include "base/store/store.h"
#include "testing/workspace.h"

namespace judge {
namespace {

TEST(Store, ADamagedEntryReadsAsAbsent) {
  const TempDir folder;
  const Store store(folder.path());
  store.put("kind", "key", "value");
  ASSERT_EQ(store.get("kind", "key"), "value");
  const std::string whole = read_file(store.path_of("kind", "key"));
  for (const std::string& damaged : {whole.substr(0, 7), "V" + whole.substr(1), std::string()}) {
    write_file(store.path_of("kind", "key"), damaged);
    EXPECT_EQ(store.get("kind", "key"), std::nullopt);
  }
}

TEST(AtomicFile, LeavesNothingUnlessCommitted) {
  const TempDir folder;
  AtomicFile(folder / "file").write("half");
  EXPECT_THAT(entries_of(folder.path()), IsEmpty());
}

TEST(Hasher, IsSha256OverDelimitedFields) {
  EXPECT_THAT(digest_of("abc"), StartsWith("ba7816bf8f01cfea414140de5dae2223"));
  EXPECT_NE(Hasher().add("ab").add("c").digest(), Hasher().add("a").add("bc").digest());
}

}  // namespace
}  // namespace judge
