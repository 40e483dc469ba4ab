#include "base/encoding.h"
#include "base/unicode.h"
#include "testing/workspace.h"

namespace judge {
namespace {

TEST(Encoding, EverySavedFormGivesTheCleanText) {
  const std::string text = "name: Zoë 李\nlimits: {}\n";
  for (const auto& [how, saved] : saved_forms(text)) {
    EXPECT_EQ(decode_text(saved), text) << how;
    EXPECT_EQ(plain_data(Fd::in_memory(saved)).content(), text) << how;
  }
}

TEST(Encoding, LegacyCodePagesBecomeUtf8) {
  EXPECT_EQ(decode_text("// caf\xe9 au lait\n"), "// café au lait\n");
  EXPECT_EQ(decode_name("M\x81ller.cpp"), "Müller.cpp");
}

TEST(Encoding, ACharacterThatEndsInTheByteOfABackslashContinuesNoComment) {
  EXPECT_THAT(decode_text("// \xd5\x5c\nint x;\n"), Not(HasSubstr("\\")));
}

TEST(Encoding, DataKeepsBytesThatAreNotText) { EXPECT_EQ(decode_data("\xe9\xff\n"), "\xe9\xff\n"); }

TEST(Unicode, PrintableSpellsOutWhatCouldSteerATerminal) {
  EXPECT_EQ(printable("a\x1b[2J\xff\xe2\x80\xae\xe2\x80\xac\né"), "a\\x1b[2J\\xff\\u202e\\u202c\né");
}

TEST(Unicode, ClipsBetweenCharactersAndMeasuresColumns) {
  EXPECT_EQ(clipped("aé", 2), "a...");
  EXPECT_EQ(display_width("李a"), 3);
  EXPECT_EQ(folded("Mu\u0308ller, ZOË"), "müllerzoë");
}

}  // namespace
}  // namespace judge
