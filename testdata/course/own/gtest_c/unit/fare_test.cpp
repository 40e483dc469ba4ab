#include <gtest/gtest.h>

extern "C" int fare(int age);

TEST(Fare, Children) { EXPECT_EQ(fare(5), 5); }
TEST(Fare, CANARY) { EXPECT_EQ(fare(271828), 10) << "CANARY"; }
TEST(FareDeathTest, TheUnborn) { EXPECT_DEATH(fare(-1), ""); }
