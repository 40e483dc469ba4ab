#include "base/text/encoding.h"
#include "base/text/unicode.h"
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

TEST(Encoding, AGuessIsNamed) {
  const Decoded roster = decode("id,name\n1,\xc0\xed\xed\xe0 \xcf\xf0\xe8\xec\xe5\xf0\xee\xe2\xe0\n");
  EXPECT_EQ(roster.text, "id,name\n1,Анна Примерова\n");
  EXPECT_EQ(roster.guessed, "WINDOWS-1251");
  EXPECT_EQ(decode("Zoë").guessed, "");
}

TEST(Encoding, ANamedEncodingAppliesOnlyToWhatIsNotUnicode) {
  EXPECT_EQ(decode_name("M\x81ller.cpp", "cp850").text, "Müller.cpp");
  EXPECT_EQ(decode_name("M\x81ller.cpp", "cp850").guessed, "");
  EXPECT_EQ(decode_text("Zoë", "windows-1251"), "Zoë\n");
  EXPECT_EQ(decode_text("// \x95\x5c\nputs(\"\\n\");", "shift_jis"), "// 表\nputs(\"\\n\");\n");
  for (const char* name : {"gbk", "latin-1", "euc_kr", "UHC"}) EXPECT_TRUE(is_encoding(name)) << name;
  for (const char* name : {"", "klingon"}) EXPECT_FALSE(is_encoding(name)) << name;
}

TEST(Encoding, BytesThatDoNotFitAreReplaced) {
  EXPECT_EQ(decode_text("a\xff\n\x95", "shift_jis"), "a\uFFFD\n\uFFFD\n");
  EXPECT_EQ(decode_text(std::string("\xff\xfez\0z", 5)), "z\uFFFD\n");
  for (int byte = 0x80; byte <= 0xFF; ++byte)
    EXPECT_TRUE(is_utf8(decode_text(std::string(3, static_cast<char>(byte)))));
}

TEST(Encoding, LinesEndWhereACompilerEndsThem) {
  EXPECT_EQ(decode_text("// a\\\r\r\nint x;\r\n"), "// a\\\n\nint x;\n");
  EXPECT_EQ(decode_text("// a\rb\nc\r"), "// a\rb\nc\n");
  EXPECT_EQ(decode_data("1\r\r\n2\r\r\n"), "1\n2\n");
}

TEST(Encoding, DataKeepsBytesThatAreNotText) {
  for (const char* data : {"\xe9\xff\n", "\xff\xfe\n"}) EXPECT_EQ(decode_data(data), data);
}

TEST(Unicode, PrintableSpellsOutWhatCouldSteerATerminal) {
  EXPECT_EQ(printable("a\x1b[2J\xff\xe2\x80\xae\xe2\x80\xac\né"), "a\\x1b[2J\\xff\\u202e\\u202c\né");
}

TEST(Unicode, ClipsBetweenCharactersAndMeasuresColumns) {
  EXPECT_EQ(clipped("aé", 2), "a...");
  EXPECT_EQ(display_width("李a"), 3);
  EXPECT_EQ(folded("Mu\u0308ller, ZOË"), "müllerzoë");
}

TEST(Unicode, CaseFoldingDropsNothing) {
  EXPECT_EQ(case_folded("O'Straße-Ａ \xff ZOE\u0308"), "o'strasse-a \xff zoë");
  EXPECT_NE(folded("राम"), folded("रम"));
}

}  // namespace
}  // namespace judge
