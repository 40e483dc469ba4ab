#include "base/timestamp.h"
#include "testing/workspace.h"

namespace judge {
namespace {

TEST(Timestamp, EverySpellingGivesTheSameTime) {
  for (const char* text : {"2026-03-01 23:59", "2026-03-01T23:59", "2026/3/1 11:59 pm", "1.3.2026 23:59 Uhr",
                           "Mar 1, 2026 1159 PM", "Sunday, 1 March 2026, 11:59 PM", "dimanche 1 mars 2026, 23h59"}) {
    EXPECT_EQ(parse_timestamp(text).text(), "2026-03-01 23:59") << text;
  }
  EXPECT_THAT(refusal_of([] { parse_timestamp("03/01/2026 23:59"); }), HasSubstr("the day or the month first"));
  EXPECT_THAT(refusal_of([] { parse_timestamp("2026-02-30"); }), HasSubstr("not a date"));
}

TEST(Timestamp, FollowsSummerTime) {
  EXPECT_EQ(clock_in(parse_timestamp("2026-07-01 10:00Z"), "Europe/Berlin"), parse_timestamp("2026-07-01 12:00").clock);
}

}  // namespace
}  // namespace judge
