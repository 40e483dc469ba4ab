#include "base/formats/timestamp.h"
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

TEST(Timestamp, ReadsWhatThePlatformsWrite) {
  for (const char* text :
       {"воскресенье, 1 марта 2026, 22:45", "2026年 03月 1日(日曜日) 22:45", "niedziela, 1 marca 2026, 22:45",
        "2026년 3월 1일, 일요일, 오후 10:45", "Chủ Nhật, 1 tháng 3 2026, 10:45 CH", "الأحد، ١ مارس ٢٠٢٦، ١٠:٤٥ م",
        "2026. március 1., vasárnap, 22:45", "domingo, 1 de marzo de 2026, 22:45", "1 March, 2026 1045 PM",
        "1 mrt 2026 2245"}) {
    EXPECT_EQ(DateReader({"-", text}).read(text).text(), "2026-03-01 22:45") << text;
  }
  EXPECT_EQ(parse_timestamp("2026-03-01 22:30:00.000000000 Z").text(), "2026-03-01 22:30:00 +0000");
  EXPECT_EQ(parse_timestamp("2026-03-02T23:59:01.000000-08:00").text(), "2026-03-02 23:59:01 -0800");
}

TEST(Timestamp, NoWordIsDropped) {
  for (const char* text :
       {"2026-03-02 noon", "2026-03-02 midnight", "2026-03-05 CET", "2026-03-02 11:59 PT", "2026-03-02 12:30a",
        "2026-03-02 PM", "before 2026-03-02", "2026-03-02 +01:00", "marți 3 2026"}) {
    EXPECT_THAT(refusal_of([&] { parse_timestamp(text); }), HasSubstr("write it as in")) << text;
  }
  EXPECT_EQ(parse_timestamp("3 februarie 2026, marți").text(), "2026-02-03 00:00");
  EXPECT_EQ(parse_timestamp("2026-03-02 UTC").offset, std::chrono::seconds(0));
  for (const char* text : {"Monday, 1 March 2026", "2026年3月1日(月) 22:45"})
    EXPECT_THAT(refusal_of([&] { parse_timestamp(text); }), HasSubstr("weekday")) << text;
  for (const char* text : {"1 มีนาคม 2569", "1404/12/10"})
    EXPECT_THAT(refusal_of([&] { parse_timestamp(text); }), HasSubstr("Gregorian")) << text;
}

TEST(Timestamp, SamplesOrALocaleSettleTwoReadings) {
  EXPECT_THAT(refusal_of([] { parse_timestamp("1 listopada 2026"); }), HasSubstr("add `locale`"));
  EXPECT_EQ(parse_timestamp("1 listopada 2026", "hr").text(), "2026-10-01 00:00");
  EXPECT_EQ(DateReader({"2 grudnia 2026"}).read("1 listopada 2026").text(), "2026-11-01 00:00");
  EXPECT_EQ(parse_timestamp("03/01/2026", "en-GB").text(), "2026-01-03 00:00");
  EXPECT_EQ(parse_timestamp("1 March 2026", "ru").text(), "2026-03-01 00:00");
  EXPECT_EQ(DateReader({"03/25/2026"}).read("03/01/2026").text(), "2026-03-01 00:00");
  EXPECT_THAT(refusal_of([] {
                return DateReader({"03.25.2026", "25.03.2026"}).read("03.01.2026");
              }),
              HasSubstr("add `locale`"));
  for (const char* name : {"ru", "pt-BR", "en_GB", "zh-TW", "de_de"}) EXPECT_TRUE(is_locale(name)) << name;
  for (const char* name : {"", "russian", "en-UK", "../ru"}) EXPECT_FALSE(is_locale(name)) << name;
}

TEST(Timestamp, InARosterANamedMonthOutweighsTheWeekday) {
  EXPECT_EQ(DateReader({}).read("poniedziałek, 2 kwietnia 2026, 08:10").text(), "2026-04-02 08:10");
}

TEST(Timestamp, FindsTheDateInASentence) {
  const DateReader unguided({});
  EXPECT_EQ(unguided.find_in("2 days late - Extension granted until: Tuesday, 10 March 2026, 11:59 PM").value().text(),
            "2026-03-10 23:59");
  EXPECT_EQ(unguided.find_in("Продлено до вторник, 10 марта 2026, 23:59").value().text(), "2026-03-10 23:59");
  EXPECT_EQ(DateReader({"2026年 03月 1日(日曜日) 22:45"})
                .find_in("提出済み - 2026年 03月 10日(火曜日) 09:00 まで延長")
                .value()
                .text(),
            "2026-03-10 09:00");
  EXPECT_EQ(unguided.find_in("Submitted for grading - 2 days 3 hours late"), std::nullopt);
  EXPECT_THAT(refusal_of([&] { return unguided.find_in("Until: 10 March 2026, noon"); }), HasSubstr("cannot be read"));
  EXPECT_THAT(refusal_of([&] { return unguided.find_in("Until: Monday, 2026-03-10"); }), HasSubstr("weekday"));
}

TEST(Timestamp, FollowsSummerTime) {
  EXPECT_EQ(clock_in(parse_timestamp("2026-07-01 10:00Z"), "Europe/Berlin"), parse_timestamp("2026-07-01 12:00").clock);
}

}  // namespace
}  // namespace judge
